"""Joining and leaving a campaign, and changing a seat's role or a character's player."""
