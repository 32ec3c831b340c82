"""The pages that combine several apps: home, party, sheet, journal and settings."""
