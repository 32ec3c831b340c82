"""The games' rules, in pure Python. Only the names in `__all__` are public."""

from rules.character_file import plan, replay

__all__ = ["plan", "replay"]
