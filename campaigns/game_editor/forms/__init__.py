"""A form for each part of a game. What is typed goes into the draft as it is, mistakes and all."""
