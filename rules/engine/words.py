"""Numbers and lists as a sentence says them."""

from collections.abc import Iterable


def count(number: int, one: str, many: str = "") -> str:
    """1 rank, 2 ranks."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    """A, B and C."""
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last
