"""Reading the log of points that a table kept in a spreadsheet before Levelbook."""
