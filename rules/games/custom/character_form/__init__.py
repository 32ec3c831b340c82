"""The form in which a whole sheet is typed or pasted, as for a character from paper."""
