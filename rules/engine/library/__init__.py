"""A campaign's library, and what it says of a pick. Replay and undo never read it."""
