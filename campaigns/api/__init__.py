"""JSON over the same functions that the pages call."""
