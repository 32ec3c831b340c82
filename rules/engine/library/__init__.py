"""A campaign's library, and the checks that it puts on a pick. Replay and undo never read it."""
