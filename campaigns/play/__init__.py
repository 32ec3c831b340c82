"""What changes during play and isn't recorded in the ledger: a sheet's marks and texts."""
