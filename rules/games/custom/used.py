"""What a sheet remembers of its past: its uses of limited rules, its rolls, its stages and its renames."""

from collections.abc import Mapping
from typing import Annotated, TypeVar

from rules.engine.house_rules import BaseRenaming
from rules.engine.model import Model
from rules.engine.names import Name, normalize_name, without
from rules.engine.numbers import LARGEST, Count, WholeNumber
from rules.engine.renames import name_after

T = TypeVar("T")

MOVES = ("raise", "lower")
# By kind of name: the types of step that are taken on such a thing, and those whose rules it holds.
STEPS_ON = {"group": MOVES, "stat": (*MOVES, "drop"), "option": ("choose",)}
RULES_OF = {"group": MOVES, "stat": MOVES, "option": ("choose",), "choice": ("drop",)}


def use_key(step: str, name: str) -> str:
    """Return the key for one type of step on a group, a stat, a choice or an option."""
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
    # By the `use_key` of the rule's group, choice or option.
    limits: dict[str, RuleUses] = {}
    # How many rolls stand, by the `use_key` of each stat or option.
    rolls: dict[str, Count] = {}
    # While the character is being made: the stages whose stats have been assigned.
    stages: tuple[Name, ...] | None = None

    def after(self, rename: BaseRenaming) -> "Used":
        def renamed(counts: dict[str, T], steps_by_kind: Mapping[str, tuple[str, ...]]) -> dict[str, T]:
            """Return them with new keys, in place of any left by something that had the new name before."""
            steps = steps_by_kind.get(rename.kind, ())
            new_keys = {use_key(step, rename.old): use_key(step, rename.new) for step in steps}
            moved = {new: counts[old] for old, new in new_keys.items() if old in counts}
            return without(counts, *new_keys) | moved if moved else counts

        limits = {
            key: uses.replace(counts=renamed(uses.counts, STEPS_ON)) for key, uses in self.limits.items()
        }
        return self.replace(
            limits=renamed(limits, RULES_OF),
            rolls=renamed(self.rolls, STEPS_ON),
            stages=self.stages and tuple(name_after([rename], "stage", each) for each in self.stages),
        )
