"""Spreadsheet-style formulas with dice: parsing and evaluating them."""
