"""What changes at the table, and stays outside the ledger."""
