"""Importing the log of points that a group kept in a spreadsheet before Levelbook."""
