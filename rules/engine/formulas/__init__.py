"""Formulas as a spreadsheet has them, with dice: their grammar, and what each part comes to."""
