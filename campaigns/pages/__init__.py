"""The pages that draw on several apps: home, party, sheet, journal and settings."""
