"""Notices on the site, by email and on Discord, and the decorator that makes a page live."""
