"""The Library tab, where the party browses and a GM edits rows that sheets and proposals may name."""
