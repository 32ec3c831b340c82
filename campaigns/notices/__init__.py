"""Notices on the site, by email and on Discord, and the polling behind live pages."""
