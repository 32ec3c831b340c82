"""What one sheet stores, read with its game: its stats, their own values and its picks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from rules.engine.model import Model
from rules.engine.names import Name, find_name, normalize_name
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.rulebook import Rulebook


class Added(Model):
    """Where a stat that the game doesn't list belongs."""

    group: Name
    under: Name | None = None


@dataclass(eq=False)
class StoredSheet:
    """The maps are those of a sheet that is fitted to the rulebook. `stats` has the own values."""

    book: Rulebook
    points: Mapping[str, int]
    sessions: int
    stats: Mapping[str, int]
    added: Mapping[str, Added]
    picks: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    ticks: Sequence[str] = ()
    is_creating: bool = False
    assigned_stages: Sequence[str] = ()
    _added_stats: dict[str, Stat | None] = field(default_factory=dict)

    @classmethod
    def at_start(cls, book: Rulebook) -> Self:
        points = {name: each.start for name, each in book.points.items()}
        return cls(book, points, 0, {name: each.start for name, each in book.always_stored.items()}, {})

    @cached_property
    def _added_names(self) -> dict[str, str]:
        return {normalize_name(name): name for name in self.added}

    def _added_stat(self, name: str) -> Stat | None:
        """Return an added stat, unless the game no longer has its group."""
        if name not in self._added_stats:
            place = self.added[name]
            group = self.book.groups.get(place.group)
            self._added_stats[name] = (
                group.new_stat(name, place.under or "") if group and not group.is_single else None
            )
        return self._added_stats[name]

    def find_stat(self, name: str) -> Stat | None:
        listed = self.book.stats.get(name) or self.book.find(name)
        if isinstance(listed, Stat):
            return listed
        added = self._added_names.get(normalize_name(name))
        return self._added_stat(added) if added else None

    def members(self, group: Group) -> list[Stat]:
        """Return a group's listed stats, and then those that the character added."""
        return [*group.stats, *self.added_to(group)]

    def added_to(self, group: Group) -> list[Stat]:
        added = (self._added_stat(name) for name, place in self.added.items() if place.group == group.name)
        return list(filter(None, added))

    def own_value(self, stat: Stat) -> int:
        """Return what the sheet stores for a stat, or its start if it is yet to be added."""
        return self.stats.get(stat.name, stat.start)

    def has(self, stat: Stat) -> bool:
        """Return False for a stat that is yet to be added."""
        return stat.is_listed or stat.name in self.stats

    def parent_of(self, stat: Stat) -> Stat | None:
        parent = self.find_stat(stat.under) if stat.under else None
        return parent if parent and parent.group.name == stat.group.under else None

    @cached_property
    def left_over(self) -> dict[str, int]:
        """The stats that the game no longer has."""
        unlisted = (name for name in self.stats if name not in self.book.stats)
        return {name: self.stats[name] for name in unlisted if not self.find_stat(name)}

    @property
    def left_over_points(self) -> dict[str, int]:
        return {name: held for name, held in self.points.items() if name not in self.book.points}

    def choice_picks(self, choice: Choice) -> Sequence[str | None]:
        """Return the names picked in a choice, in order. None stands for a pick made before Levelbook."""
        return self.picks.get(choice.name, ())

    @cached_property
    def choices_by_pick(self) -> dict[str, list[Choice]]:
        """The choices in which each stat has been picked, by its name."""
        found: dict[str, list[Choice]] = {}
        for name, choice in self.book.choices.items():
            for picked in filter(None, dict.fromkeys(self.picks.get(name, ()))):
                found.setdefault(picked, []).append(choice)
        return found

    @property
    def unassigned_stages(self) -> list[Stage]:
        """The stages that have yet to set their stats, in order. There are none once creation is over."""
        stages = self.book.stage_stats if self.is_creating else ()
        return [stage for stage in stages if not find_name(stage.title, self.assigned_stages)]
