"""Campaigns, seats, invitations and house rules: who may see and do what."""
