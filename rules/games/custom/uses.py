"""What a sheet remembers: its uses of each limited rule, its rolls, and the renames it has followed."""

from typing import Annotated, TypeVar

from rules.engine.house_rules import BaseRenaming
from rules.engine.model import Model
from rules.engine.names import normalize_name
from rules.engine.numbers import LARGEST, Count, WholeNumber

T = TypeVar("T")

MOVES = ("raise", "lower")


def use_key(step: str, name: str) -> str:
    """Return the key for one type of step on a group, a stat or an option."""
    return f"{step} {normalize_name(name)}"


class RuleUses(Model):
    # What the limit's `per` came to at the rule's last use.
    per: Annotated[int, WholeNumber(-LARGEST, LARGEST)] = 0
    # By the `use_key` of each stat, or of the option.
    counts: dict[str, Count] = {}


class Used(Model):
    # How many of the game's `renamed` the sheet has followed. One written by hand has no count.
    renames: Count | None = None
    # Tells those from another campaign's renames: see `Game.lineage`.
    lineage: str | None = None
    # By the `use_key` of the rule's group or option.
    limits: dict[str, RuleUses] = {}
    # How many rolls stand, by the `use_key` of each stat or option.
    rolls: dict[str, Count] = {}

    def after(self, rename: BaseRenaming) -> "Used":
        steps = {"group": MOVES, "stat": MOVES, "option": ("choose",)}.get(rename.kind, ())
        new_keys = {use_key(step, rename.old): use_key(step, rename.new) for step in steps}

        def renamed(counts: dict[str, T]) -> dict[str, T]:
            """Return them with new keys, in place of any left by something that had the new name before."""
            moved = {new: counts[old] for old, new in new_keys.items() if old in counts}
            return (
                {key: each for key, each in counts.items() if key not in new_keys} | moved
                if moved
                else counts
            )

        limits = {key: uses.replace(counts=renamed(uses.counts)) for key, uses in self.limits.items()}
        return self.replace(limits=renamed(limits), rolls=renamed(self.rolls))
