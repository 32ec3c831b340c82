"""Changing a sheet: level-ups, rolls, awards, close-outs, corrections and undo."""
