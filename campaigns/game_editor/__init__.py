"""The editor in which a GM defines a game. It is the one app that knows that game's format."""
