"""The pages on which a character goes through a game's `creation`. They need only a draft."""
