"""One package for each game. They build on the engine, and not on each other."""
