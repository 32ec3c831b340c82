"""Reading a character from its text: a stat block, or two columns of a spreadsheet."""
