"""A picker: things with a box each, whose tick adds a step to a draft. Only the rows drawn are tried.

choice_picker.py has the picker of a choice.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from rules.engine.catalog import item_key
from rules.engine.draft import Draft, Offer, Pick
from rules.engine.forms import field_key
from rules.engine.library.rows import RowValues
from rules.engine.picker_rows import Box, PickerRow
from rules.engine.ruleset import price_between
from rules.engine.spelling import match_key, plain_words, search_by_words
from rules.engine.step import AnyStep
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.gains import features_gained, gains_between
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import Raise, Tick
from rules.games.custom.steps.bounds import is_full
from rules.games.custom.values import SheetValues

# Up to this many things are shown at once, with no search.
FEW_THINGS = 12


class Picker(ABC):
    def __init__(self, draft: Draft[Sheet, Game], key: str, title: str) -> None:
        self.draft, self.key, self.title = draft, key, title
        self.game, self.values = draft.house, draft.sheet.values(draft.house)

    @abstractmethod
    def owns(self, step: AnyStep) -> bool:
        """Return whether a step is one that this picker's boxes add."""

    @abstractmethod
    def listed_things(self) -> list[Stat]:
        """Return what it offers, in an order that its own picks don't change."""

    @abstractmethod
    def step_for(self, stat: Stat) -> AnyStep: ...

    @property
    def is_single(self) -> bool:
        """Whether there is room for one pick only, so that a tick replaces the one before."""
        return False

    @property
    def status(self) -> str:
        """The line above the rows."""
        return ""

    @cached_property
    def picks(self) -> list[Pick]:
        return [pick for pick in self.draft.picks if self.owns(pick.step)]

    @cached_property
    def picked_things(self) -> list[Stat]:
        return self.things_in(pick.step for pick in self.picks)

    def things_in(self, steps: Iterable[AnyStep]) -> list[Stat]:
        """Return the things that its own among these steps are about."""
        stats = (self._stat_of(step) for step in steps if self.owns(step))
        return list({stat.name: stat for stat in stats if stat}.values())

    def _stat_of(self, step: AnyStep) -> Stat | None:
        name, group = step_name(step), self.game.find_group(getattr(step, "group", None) or "")
        return self.values.find_stat(name) or (group.new_stat(name) if group else None)

    @cached_property
    def sheet_before(self) -> Sheet:
        """The sheet before this picker's first pick."""
        sheet: Sheet = self.picks[0].before if self.picks else self.draft.sheet
        return sheet

    @cached_property
    def things(self) -> list[Stat]:
        listed = self.listed_things()
        names = {stat.name for stat in listed} if self.picks else set()
        return [*listed, *(stat for stat in self.picked_things if stat.name not in names)]

    @property
    def is_long(self) -> bool:
        return len(self.things) > FEW_THINGS

    @property
    def has_cards(self) -> bool:
        """Whether there are only a few things, with something to say about them."""
        return not self.is_long and any(
            stat.effects.does_something or self._library_row(stat) for stat in self.things
        )

    def search(self, text: str) -> list[Stat]:
        """Return the things of a group that the text names, then those with every word of it.

        The words may be in a name, tags or a description. Names come first.
        """
        if not (words := plain_words(text)):
            return self.things
        things = [*self.things, *self.things_found_only_by_search()]
        # Only whole words in their order name a group, or "level 3" would find level 1's "30 feet".
        groups = {stat.group.name for stat in things}
        named = {name for name in groups if f" {' '.join(words)} " in f" {' '.join(plain_words(name))} "}
        in_named = [stat for stat in things if stat.group.name in named] if len(groups) > 1 else []
        found = search_by_words(things, text, lambda stat: stat.name, self._search_text)
        return list({stat.name: stat for stat in (*in_named, *found)}.values())

    def _search_text(self, stat: Stat) -> str:
        key = item_key(stat.group.name, stat.name)
        described = self.draft.ruleset.library.search_text(key, with_secrets=self.draft.by_gm)
        return " ".join([*map(match_key, stat.effects.tags), described])

    def things_found_only_by_search(self) -> list[Stat]:
        return []

    def library_things(self, group: Group) -> Iterator[Stat]:
        """Yield a stat for each library row that could be added to an open group."""
        before = self.sheet_before.values(self.game)
        for row in self.draft.ruleset.library.rows(group.name, with_secrets=self.draft.by_gm):
            if not before.find_stat(row.name):
                yield self.values.find_stat(row.name) or group.new_stat(row.name, row.under)

    def row(self, stat: Stat) -> PickerRow:
        boxes = [replace(box, number=number) for number, box in enumerate(self.boxes(stat))]
        group = [stat.group.name] if self._has_several_groups and not stat.group.is_single else []
        tags = list(dict.fromkeys([*group, *self.tags_of(stat)]))
        row, library = self._library_row(stat), self.draft.ruleset.library
        ruling = library.reading(row, with_secrets=self.draft.by_gm).left_to_gm if row else ""
        return PickerRow(stat.name, boxes, tags, row, ruling)

    @cached_property
    def _has_several_groups(self) -> bool:
        return len({stat.group.name for stat in self.things}) > 1

    def tags_of(self, stat: Stat) -> Sequence[str]:
        return stat.effects.tags

    def _library_row(self, stat: Stat) -> RowValues | None:
        key = item_key(stat.group.name, stat.name)
        return self.draft.ruleset.library.find(key, with_secrets=self.draft.by_gm)

    def picks_of(self, stat: Stat) -> list[Pick]:
        return [pick for pick in self.picks if match_key(step_name(pick.step)) == match_key(stat.name)]

    def boxes(self, stat: Stat) -> list[Box]:
        picked = [self.box_of(pick, stat) for pick in self.picks_of(stat)]
        return picked or [self.box_of(self.draft.offer(self.step_for(stat)), stat)]

    def box_of(self, tried: Pick | Offer, stat: Stat) -> Box:
        is_pick = isinstance(tried, Pick)
        box = Box(tried.step, is_pick, is_gated=tried.gated, refusal=tried.refusal, is_in_draft=is_pick)
        if tried.refusal:
            return box
        before, after = tried.before.values(self.game), tried.after.values(self.game)
        old, new = before.value(stat), after.value(stat)
        is_rated = stat.has_ratings and old != new and not (stat.group.is_list and (old, new) == (0, 1))
        # A score may read stats that a stage has yet to set.
        is_known = not (stat.score and after.unassigned_stages)
        # Working out every derived number is slow, and most things in a long list, such as spells, move none.
        find_gains = gains_between if stat.has_ratings or before.points != after.points else features_gained
        return replace(
            box,
            change=f"{before.rating(stat, old)} → {after.rating(stat, new)}" if is_rated and is_known else "",
            gives=find_gains(before, after, [stat]).in_brief,
            price=self.draft.ruleset.price_in_words(price_between(tried.before, tried.after)),
        )


def step_name(step: AnyStep) -> str:
    """Return the name of the stat or option that a player's step is about, or ""."""
    return str(getattr(step, "name", ""))


def why_list_is_full(draft: Draft[Sheet, Game], group: Group) -> str:
    """Return a line for a list that has no room, with or without the waiting proposals, or else ""."""
    game = draft.house
    if not all(is_full(sheet.values(game), group) for sheet in (draft.sheet, draft.sheet_after_proposals)):
        return ""
    if not draft.sheet.values(game).count(group):
        return "You can't have any of these yet."
    if group.lower_rule:
        return "You have as many as you can. Give one up to take another."
    return "You have as many as you can."


class ListPicker(Picker):
    """The things of a long list that the character lacks, and that the list's rule for raising sells."""

    def __init__(self, draft: Draft[Sheet, Game], group: Group) -> None:
        super().__init__(draft, f"list-{field_key(group.name)}", group.name)
        self.group = group

    def owns(self, step: AnyStep) -> bool:
        return (
            isinstance(step, Raise) and step.group == self.group.name and step.to == self.group.value_above(0)
        )

    @cached_property
    def why_full(self) -> str:
        """Why nothing is listed, or "". A list that its own ticks have filled stays as it was."""
        return "" if self.picks else why_list_is_full(self.draft, self.group)

    def listed_things(self) -> list[Stat]:
        """Return them with the favoured ones first, such as a playbook's own abilities."""
        if self.why_full:
            return []
        before = self.sheet_before.values(self.game)
        held = set(before.held(self.group))
        lacked = (stat for stat in self.group.stats if stat not in held)
        return sorted(lacked, key=lambda stat: stat.name not in before.effects.favoured)

    def step_for(self, stat: Stat) -> AnyStep:
        return take_step(stat)


def take_step(stat: Stat) -> Raise:
    """Return the step that buys a thing of a list at its lowest rating."""
    return Raise.model_construct(name=stat.name, group=stat.group.name, to=stat.group.value_above(0))


def tickable_stats(values: SheetValues) -> list[Stat]:
    groups = (group for group in values.book.groups.values() if group.ticks)
    return [stat for group in groups for stat in (values.held if group.is_list else values.members)(group)]


class TickPicker(Picker):
    """The stats that can be ticked, as a skill is when it is used well."""

    def __init__(self, draft: Draft[Sheet, Game]) -> None:
        super().__init__(draft, "ticks", "Ticks")

    def owns(self, step: AnyStep) -> bool:
        return isinstance(step, Tick)

    @property
    def status(self) -> str:
        return (
            "A tick says that you used something well in play, which is what lets it improve. "
            f"Tick only what you have earned, as with real dice. The {self.game.gm_title} sees each tick."
        )

    def listed_things(self) -> list[Stat]:
        return tickable_stats(self.values)

    def step_for(self, stat: Stat) -> AnyStep:
        return Tick.model_construct(name=stat.name)
