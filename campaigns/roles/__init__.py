"""Changing who runs a campaign and who plays a character. Both reach into several apps."""
