"""Changing a seat's role or a character's player. Both affect several apps."""
