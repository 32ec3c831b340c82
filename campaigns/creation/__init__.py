"""The pages on which a new character is made, a stage at a time."""
