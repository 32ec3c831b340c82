"""Exporting personal data, archiving a campaign, and deleting an account, a campaign or a character."""
