"""Marks: the counters on a sheet that change during play and aren't recorded in the ledger."""
