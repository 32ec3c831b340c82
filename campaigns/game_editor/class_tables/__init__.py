"""A class as a table of levels: reading one that is pasted, and writing it into a game. No row is touched."""
