"""A game of the table's own that is far larger than any starter."""

from typing import Any

from harness.large_sheets import SPEND_XP

STATS = 300
DERIVED = 30


def large_game() -> dict[str, Any]:
    """Return Spend XP with skills added up to 300 stats, and 30 derived numbers that build on each other."""
    groups = SPEND_XP["groups"]
    attributes, listed = (
        groups["Attributes"]["names"],
        sum(len(each.get("names", ())) for each in groups.values()),
    )
    added = {f"Skill {n}": attributes[n % len(attributes)] for n in range(6, 6 + STATS - listed)}
    skills = groups["Skills"] | {"names": groups["Skills"]["names"] | added}
    derived = {
        f"Rating {n}": f"[Rating {n - 1}] + [Skill {n + 6}] + FLOOR(SUM(Skills) / 9)"
        for n in range(2, DERIVED)
    }
    return SPEND_XP | {
        "groups": groups | {"Skills": skills},
        "derived": SPEND_XP["derived"] | {"Rating 1": "Defence"} | derived,
    }
