"""Joining, leaving, and changing a name, a seat's role or a character's player. Each affects several apps."""
