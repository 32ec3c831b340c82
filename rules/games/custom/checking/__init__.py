"""Checking a game's definition as a whole: its names, its circles, and how much work it takes."""
