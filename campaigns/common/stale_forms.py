"""Refusing a request whose sender hasn't seen what they are acting on."""

from typing import Any

from rules.engine.refusals import Refusal


class Stale(Refusal):
    """Something changed after the sender saw it. `present` is that thing as it is now, for a view to show."""

    def __init__(self, message: str, present: Any = None) -> None:
        super().__init__(message)
        self.present = present


def require_unchanged(seen: object, present: object, message: str) -> None:
    """Raise Stale unless the version, revision or fingerprint that a form sent back is the present one."""
    if seen != present:
        raise Stale(message)
