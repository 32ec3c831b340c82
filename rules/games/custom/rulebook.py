"""A definition with the ways to look up what it names."""

from functools import cached_property

from pydantic import Field

from rules.engine.names import normalize_name
from rules.engine.refusals import Path
from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.rule import Rule
from rules.games.custom.definition import Definition

Named = Balance | Group | Stat | Derived


class Rulebook(Definition):
    # For each part that is worked out: all that it needs, in an order that works, and then itself.
    work_order: dict[Construct, list[Construct]] = Field(default={}, exclude=True)

    @cached_property
    def paths(self) -> dict[Construct, Path]:
        """Every part, with where the definition has it."""
        return {
            part: construct.path_of(part.name, place)
            for construct in CONSTRUCTS
            for place, part in enumerate(construct.parts_of(self))
        }

    @cached_property
    def stats(self) -> dict[str, Stat]:
        """The listed stats of every group, by name."""
        return {stat.name: stat for group in self.groups.values() for stat in group.stats}

    @cached_property
    def by_key(self) -> dict[str, Named]:
        """All that a formula can name, by its normalized name."""
        named: dict[str, Named] = {**self.points, **self.groups, **self.stats, **self.derived}
        return {normalize_name(name): thing for name, thing in named.items()}

    def find(self, name: str) -> Named | None:
        """Return what has this name, however it is spelled. A group that is one stat gives the stat."""
        return self.by_key.get(normalize_name(name))

    def find_group(self, name: str) -> Group | None:
        found = self.find(name)
        if isinstance(found, Stat) and found.group.is_single:
            return found.group
        return found if isinstance(found, Group) else None

    def group_of(self, stat: str, added_to: str | None) -> Group | None:
        """Return the group that lists a stat, or else the one that it is added to."""
        listed = self.find(stat)
        return listed.group if isinstance(listed, Stat) else self.find_group(added_to or "")

    def amount(self, name: str, number: int, sign: str = "+") -> str:
        """Return such as "2 XP" for a balance, or "+1 Refresh" for a stat. `sign` is a format's option."""
        return self.points[name].amount(number) if name in self.points else f"{number:{sign}} {name}"

    @cached_property
    def rules(self) -> list[Rule]:
        """Every rule for raising, for lowering, and of an option."""
        moves = (rule for group in self.groups.values() for rule in (group.raise_rule, group.lower_rule))
        own = (stat.raise_rule for stat in self.stats.values())
        return [rule for rule in (*moves, *own, *self.options.values()) if rule]

    @cached_property
    def has_dice(self) -> bool:
        return any(rule.has_dice for rule in self.rules)
