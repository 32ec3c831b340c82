"""What happens at the table and stays out of the ledger: rolls, marks, gear, notes and texts."""
