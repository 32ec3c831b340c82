"""A game in a player's words: its formulas, its refusals, its rules page and the story of each change."""
