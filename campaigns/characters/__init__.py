"""Characters and their ledgers."""
