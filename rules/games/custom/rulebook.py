"""A definition with the ways to look up what it names."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import Field

from rules.engine.formulas.nodes import Reference
from rules.engine.formulas.parsing import Formula
from rules.engine.marks import Counter, Mark
from rules.engine.names import find_name, normalize_name
from rules.engine.refusals import Path
from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.base import Construct
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.item import Item
from rules.games.custom.constructs.keys import formulas_in
from rules.games.custom.constructs.roll import Roll, RollUse
from rules.games.custom.constructs.rule import Rule
from rules.games.custom.constructs.section import Section, SectionItem
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.constructs.track import Track
from rules.games.custom.definition import Definition

Named = Balance | Group | Stat | Derived

# In a game that lists more stats than this, a sheet leaves out a list's things that are at 0.
MAX_STATS_ALL_STORED = 500


class Quantity(NamedTuple):
    """A derived number, or a stat's value or score. For a group, it is those of all its stats."""

    name: str
    is_score: bool = False


class EffectInputs(NamedTuple):
    """The parts of a sheet that any of the game's effects can depend on, however indirectly."""

    # Of stats, and of groups for the stats that a character adds.
    names: set[str]
    balances: list[str]
    choices: list[str]
    has_sessions: bool


class Placement(NamedTuple):
    """An item of a section."""

    section: Section
    item: SectionItem

    @property
    def is_always_shown(self) -> bool:
        """Whether no `show_if` can hide it."""
        return not (self.section.show_if or self.item.show_if)


class Rulebook(Definition):
    # For each quantity that is worked out: those that it needs. Each comes after all that it needs.
    dependencies: dict[Quantity, list[Quantity]] = Field(default={}, exclude=True)
    # The game of each shared sheet, by its name.
    shared_games: dict[str, "Rulebook"] = Field(default={}, exclude=True)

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
    def placements(self) -> dict[tuple[str | None, str], list[Placement]]:
        """Where the sections have each thing, in order, by its item's kind and name."""
        found: dict[tuple[str | None, str], list[Placement]] = {}
        for section in self.sections:
            for item in section.item_tables:
                found.setdefault((item.kind, item.name), []).append(Placement(section, item))
        return found

    def notation_of(self, number: Balance | Derived) -> str:
        """Return the first notation that a section's item gives a balance or a derived number."""
        placements = self.placements.get((number.kind, number.name), ())
        return next((item.show for _, item in placements if item.show), "number")

    @cached_property
    def track_marks(self) -> dict[str, Mark]:
        """Each track's mark, by its name, with a maximum of 0, as other classes' tracks have on a sheet."""
        return {name: self._mark_of(track) for name, track in self.tracks.items()}

    def _mark_of(self, track: Track) -> Mark:
        """Return a track's mark, in the first style that an item gives it.

        It is called what the first item that no `show_if` can hide calls it.
        """
        placements = self.placements.get((Track.kind, track.name), ())
        show = next((item.show for _, item in placements if item.show), track.show)
        label = next((each.item.label for each in placements if each.is_always_shown), None)
        return replace(
            Counter(track.name, show, 0, track.harm).mark(prefix=""),
            label=label or track.name,
            aliases=(track.name, *(item.label for _, item in placements if item.label)),
            used_up=track.used_up or "",
            has_copies=track.many,
            has_own_place=True,
        )

    @cached_property
    def track_maximums(self) -> set[Named]:
        """The numbers that are by themselves the maximum of some track."""
        roots = (track.max.root for track in self.tracks.values() if track.max)
        return {
            self.by_key[each.key] for each in roots if isinstance(each, Reference) and each.key in self.by_key
        }

    @cached_property
    def workings(self) -> set[Derived]:
        """The derived numbers that only formulas read: no section, card or track's maximum has them."""
        placed = {*self.placements, *((item.kind, item.name) for item in self.card if isinstance(item, Item))}
        unplaced = {each for name, each in self.derived.items() if (Derived.kind, name) not in placed}
        return unplaced - self.track_maximums if self.sections else set()

    @property
    def listed_count(self) -> int:
        """How many names its groups list. A group that is one stat lists none."""
        return sum(len(group.names or ()) for group in self.groups.values())

    @cached_property
    def always_stored(self) -> dict[str, Stat]:
        """The listed stats that a sheet has in `stats` even at 0."""
        if self.listed_count <= MAX_STATS_ALL_STORED:
            return self.stats
        return {name: stat for name, stat in self.stats.items() if not stat.group.is_list}

    def is_stored_at_zero(self, name: str) -> bool:
        return name in self.always_stored or name not in self.stats

    @cached_property
    def ranks(self) -> dict[Quantity, int]:
        """Each quantity's place in `dependencies`."""
        return {quantity: rank for rank, quantity in enumerate(self.dependencies)}

    @cached_property
    def effect_ranks(self) -> dict[str, int]:
        """The rank of each stat that has effects, and of all that they grant or add to, by its name."""
        sources = (stat for stat in self.stats.values() if stat.effects.does_something)
        names = (name for stat in sources for name in (stat.name, *stat.effects.targets))
        return {name: self.ranks[Quantity(name)] for name in names}

    @cached_property
    def effect_inputs(self) -> EffectInputs:
        sources = [stat for stat in self.stats.values() if stat.effects.does_something]
        formulas = [each for stat in sources for each in stat.effects.effect_formulas if each]
        needed = {quantity for formula in formulas for quantity in self.read_by(formula)}
        for quantity in reversed(self.dependencies):
            needed.update(self.dependencies[quantity] if quantity in needed else ())
        names = {quantity.name for quantity in needed}
        formulas += [each.formula for name, each in self.derived.items() if name in names]
        scored: list[Stat | Group] = [*self.stats.values(), *self.groups.values()]
        formulas += [each.score for each in scored if each.score and each.name in names]
        read = {(each.kind, each.key) for formula in formulas for each in formula.names}
        return EffectInputs(
            names | {stat.name for stat in sources},
            [name for name in self.points if ("", normalize_name(name)) in read],
            [name for name in self.choices if (Choice.kind, normalize_name(name)) in read],
            ("", "sessions") in read,
        )

    @cached_property
    def kept_effects(self) -> dict[Hashable, Any]:
        """The effects that were last collected, by each sheet's `effects_key`."""
        return {}

    @cached_property
    def _quantities_read(self) -> dict[Formula, list[Quantity]]:
        return {}

    def read_by(self, formula: Formula | None) -> list[Quantity]:
        """Return the quantities that a formula names."""
        if formula and formula not in self._quantities_read:
            named = {each.key: self.by_key.get(each.key) for each in formula.references}
            self._quantities_read[formula] = [
                Quantity(each.name, not (isinstance(each, Derived) or key in formula.counted_groups))
                for key, each in named.items()
                if isinstance(each, Group | Stat | Derived)
            ]
        return self._quantities_read[formula] if formula else []

    @cached_property
    def _rolls_as_used(self) -> dict[Hashable, Roll]:
        return {}

    def roll_for(self, use: RollUse) -> Roll:
        """Return a named roll as something uses it."""
        if (key := (use.use, *use.dice.items())) not in self._rolls_as_used:
            self._rolls_as_used[key] = self.rolls[use.use].as_used(use)
        return self._rolls_as_used[key]

    @cached_property
    def _choices_by_key(self) -> dict[str, Choice]:
        return {normalize_name(name): choice for name, choice in self.choices.items()}

    def find_choice(self, name: str) -> Choice | None:
        return self._choices_by_key.get(normalize_name(name))

    @cached_property
    def picks_for_picks(self) -> dict[str, list[tuple[Stat, Choice]]]:
        """For each choice: the things that are taken only for its picks, each with a choice that has it."""
        found: dict[str, list[tuple[Stat, Choice]]] = {}
        for stat in self.stats.values():
            if len(stat.effects.picks) == 1 and not stat.effects.targets and stat.has_ratings:
                listing = (
                    each for each in self.choices.values() if {stat.name, stat.group.name} & {*each.pools}
                )
                found.setdefault(next(iter(stat.effects.picks)), []).extend((stat, each) for each in listing)
        return found

    def find_stage(self, title: str) -> Stage | None:
        return next((stage for stage in self.creation if find_name(title, [stage.title])), None)

    @cached_property
    def choices_in_formulas(self) -> set[Choice]:
        """The choices of which some formula asks whether a particular stat was picked."""
        parts = [part for part in self.paths if part.section != "shared"]
        calls = (
            call for formula in formulas_in(parts) for call in formula.calls if call.function.name == "PICKED"
        )
        names = (call.arguments[0] for call in calls if call.arguments[1:])
        return {self._choices_by_key[name.key] for name in names if isinstance(name, Reference)}

    @cached_property
    def stage_stats(self) -> dict[Stage, dict[str, Stat]]:
        """The stages that set stats, in order, each with those stats by name."""
        stages = (stage for stage in self.creation if stage.stats)
        return {stage: {stat.name: stat for stat in stage.listed_stats(self)} for stage in stages}

    @cached_property
    def by_key(self) -> dict[str, Named]:
        """All that a formula can name, by its normalized name."""
        named: dict[str, Named] = {**self.points, **self.groups, **self.stats, **self.derived}
        return {normalize_name(name): thing for name, thing in named.items()}

    @cached_property
    def derived_from_one_group(self) -> dict[Group, list[Derived]]:
        """The derived numbers whose formulas name one group and nothing else, by that group."""
        found: dict[Group, list[Derived]] = {}
        for derived in self.derived.values():
            named = [self.by_key.get(each.key) for each in derived.formula.references]
            if len(named) == 1 and isinstance(named[0], Group):
                found.setdefault(named[0], []).append(derived)
        return found

    def find(self, name: str) -> Named | None:
        """Return what has this name, however it is spelled. A group that is one stat gives the stat."""
        return self.by_key.get(normalize_name(name))

    def find_group(self, name: str) -> Group | None:
        found = self.find(name)
        if isinstance(found, Stat) and found.group.is_single:
            return found.group
        return found if isinstance(found, Group) else None

    def rating_without_sheet(self, stat: str, added_to: str | None, value: int) -> str:
        """Return a stat's rating at a value, or "" if it is a score, which depends on the sheet."""
        listed, group = self.find(stat), self.group_of(stat, added_to)
        if group is None:
            return str(value)
        has_score = listed.score if isinstance(listed, Stat) else group.score
        return "" if has_score else group.write_rating(value)

    def group_of(self, stat: str, added_to: str | None) -> Group | None:
        """Return the group that lists a stat, or else the one that it is added to."""
        listed = self.find(stat)
        return listed.group if isinstance(listed, Stat) else self.find_group(added_to or "")

    def pool_group(self, pool: str) -> Group:
        """Return the group that a name in a choice's `from` is, or is listed in."""
        return self.groups.get(pool) or self.stats[pool].group

    def pool_stats(self, pool: str, *, with_write_in: bool = False) -> list[Stat]:
        """Return the listed stats that such a name stands for. A nameless one stands for any write-in."""
        if (group := self.groups.get(pool)) is None:
            return [self.stats[pool]]
        return [*group.stats, group.new_stat("")] if with_write_in and group.is_open else list(group.stats)

    def amount(self, name: str, number: int, sign: str = "+") -> str:
        """Return such as "2 XP" for a balance, or "+1 Refresh" for a stat. `sign` is a format's option."""
        return self.points[name].amount(number) if name in self.points else f"{number:{sign}} {name}"

    @cached_property
    def rules(self) -> list[Rule]:
        """Every rule for raising, for lowering, for giving a choice pick back, and of an option."""
        moves = (rule for group in self.groups.values() for rule in (group.raise_rule, group.lower_rule))
        own = (stat.raise_rule for stat in self.stats.values())
        swaps = (choice.swap for choice in self.choices.values())
        rules = (*moves, *own, *swaps, *self.options.values())
        return list({id(rule): rule for rule in rules if rule}.values())

    @cached_property
    def has_dice(self) -> bool:
        return any(rule.has_dice for rule in self.rules)
