"""The picker of one choice: what can be picked in it, and what can be given back."""

from dataclasses import replace
from functools import cached_property

from rules.engine.draft import Draft, Offer, without_latest
from rules.engine.forms import field_key
from rules.engine.names import normalize_name
from rules.engine.picker_rows import Box
from rules.engine.step import AnyStep
from rules.engine.words import pluralize
from rules.games.custom.choices import (
    offered_stats,
    stats_behind_nulls,
    stats_not_offered_yet,
    write_in_groups,
)
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Stat
from rules.games.custom.gains import is_level
from rules.games.custom.game import Game
from rules.games.custom.level_up.pickers import Picker, step_name
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.bounds import is_full
from rules.games.custom.steps.choice_steps import (
    UNNAMED_PICK,
    ChoiceDrop,
    ChoicePick,
    ChoiceStep,
    recorded_names,
)
from rules.games.custom.steps.step_specs import write_in_key
from rules.games.custom.values import SheetValues

# In a list of up to this many, the things that meet the choice's requirement come first.
MAX_SORTED_BY_REQUIREMENT = 200


def choice_key(choice: str) -> str:
    return f"choice-{field_key(choice)}"


class ChoicePicker(Picker):
    def __init__(self, draft: Draft[Sheet, Game], choice: Choice) -> None:
        super().__init__(draft, choice_key(choice.name), choice.name)
        self.choice = choice

    def owns(self, step: AnyStep) -> bool:
        return isinstance(step, ChoiceStep) and normalize_name(step.choice) == normalize_name(self.title)

    @cached_property
    def left(self) -> int:
        """The picks left, less those that waiting proposals use. It is below 0 if there are too many."""
        left = self.values.picks_left(self.choice)
        if_approved = self._values_of(self.draft.sheet_after_proposals).picks_left(self.choice)
        return min(left, max(if_approved, 0))

    def _values_of(self, sheet: Sheet) -> SheetValues:
        return sheet.values(self.game)

    @cached_property
    def picked(self) -> list[ChoicePick]:
        """The draft's picks in this choice."""
        return [pick.step for pick in self.picks if isinstance(pick.step, ChoicePick)]

    @property
    def is_open(self) -> bool:
        return bool(self.left or self.picks)

    @cached_property
    def _recorded(self) -> list[str | None]:
        """The picks from before this draft, if any of them may be given back."""
        before = self._values_of(self.sheet_before)
        may_drop = self.choice.swap is not None or before.picks_left(self.choice) < 0
        return list(before.choice_picks(self.choice)) if may_drop else []

    @property
    def is_single(self) -> bool:
        if self._recorded[1:] or None in self._recorded or any(pick.refusal for pick in self.picks):
            return False
        if self._recorded and write_in_groups(self.values, self.choice):
            # To write a name in, a player must first be able to untick the old one.
            return False
        given_back = len(self.picks) - len(self.picked)
        return self.left + len(self.picked) + len(self._recorded) - given_back == 1

    @property
    def status(self) -> str:
        if self.left < 0:
            return f"You have {pluralize(-self.left, 'pick')} too many. Untick what you give back."
        if self.write_in_keys and self.has_only_write_ins:
            more = " more" if self.picked else ""
            return f"Write {self.left}{more}, one at a time." if self.left > 1 else f"Write one{more}."
        if self.is_single and self._recorded:
            return "Choose one, in place of what you had."
        if self.is_single:
            is_written = self.picked and self.has_only_write_ins
            return "To write another in its place, tick None yet." if is_written else "Choose one."
        if self.left:
            again = " You can take the same one again." if self.left > 1 and self._can_repeat else ""
            return f"Choose {self.left}{' more' if self.picked else ''}.{again}"
        if not (self.picked or self._recorded):
            return "You have no pick left here."
        return "That is all of them. Untick one to choose another."

    @property
    def _can_repeat(self) -> bool:
        return self.choice.each > 1 and any(stat.has_ratings for stat in self.things)

    @property
    def write_in_keys(self) -> list[str]:
        """The keys of the forms that add a name of the player's own."""
        groups = write_in_groups(self.values, self.choice) if self.left > 0 else []
        return [write_in_key(self.choice, group) for group in groups]

    @cached_property
    def has_only_write_ins(self) -> bool:
        """Whether neither the game nor the library lists anything to pick, as with a character's aspects."""
        if any(stat.name in self.game.stats for stat in self.things):
            return False
        return not any(
            list(self.library_things(group)) for group in write_in_groups(self.values, self.choice)
        )

    def listed_things(self) -> list[Stat]:
        """Return what can be given back, then one's own classes, what may be picked, and what can't."""
        before, choice = self._values_of(self.sheet_before), self.choice
        offered = offered_stats(before, choice)
        if self.picks and self.picks[-1].after is not self.draft.sheet:
            # A later pick, such as a level, may have opened more.
            offered = list(
                {stat.name: stat for stat in offered + offered_stats(self.values, choice)}.values()
            )
        names = {stat.name for stat in offered}
        for group in write_in_groups(self.values, choice):
            offered += [stat for stat in self.library_things(group) if stat.name not in names]
        if not self._recorded:
            # Nothing here can be given back to make room, as for a second class in a game that allows one.
            sheets = before, self.values, self._values_of(self.draft.sheet_after_proposals)
            groups = {stat.group for stat in offered if stat.group.max_count}
            full = {group for group in groups if all(is_full(each, group) for each in sheets)}
            offered = [stat for stat in offered if stat.group not in full or self.values.value(stat) > 0]
        kept = dict.fromkeys([*filter(None, map(self._recorded_stat, self._recorded)), *self._null_stats])
        kept_names, held, picked = (
            {stat.name for stat in kept},
            before.all_values,
            before.choice_picks(choice),
        )
        requires = choice.requires if len(offered) <= MAX_SORTED_BY_REQUIREMENT else None

        def is_ruled_out(stat: Stat) -> bool:
            old = held.get(stat.name, 0)
            is_had = old > 0 and not (stat.has_ratings or choice.record)
            if is_had or (old and picked.count(stat.name) >= choice.each):
                return True
            new = old if choice.record else stat.group.value_above(old) or old
            return bool(requires and not before.work_out(requires, stat, old=old, new=new))

        def place(stat: Stat) -> tuple[bool, bool]:
            return is_ruled_out(stat), not (stat.name in held and stat.group.is_list and is_level(stat))

        return [*kept, *sorted((stat for stat in offered if stat.name not in kept_names), key=place)]

    def things_found_only_by_search(self) -> list[Stat]:
        shown = {stat.name for stat in self.things}
        return [stat for stat in stats_not_offered_yet(self.values, self.choice) if stat.name not in shown]

    def tags_of(self, stat: Stat) -> list[str]:
        return [tag for tag in stat.effects.tags if normalize_name(tag) not in self._unsaid_tags]

    @cached_property
    def _unsaid_tags(self) -> set[str]:
        """A tag that everything here has, and those by which other choices find things, such as classes."""
        others = {key for each in self.game.choices.values() for key in each.tag_keys}
        return others - self.choice.tag_keys if self.choice.tag[1:] else others

    def _recorded_stat(self, name: str | None) -> Stat | None:
        """Return the stat of a recorded pick. One that has left the game still needs a row."""
        if name is None:
            return None
        group = self.game.pool_group(next(iter(self.choice.pools)))
        return self._values_of(self.sheet_before).find_stat(name) or group.new_stat(name)

    @cached_property
    def _null_stats(self) -> list[Stat]:
        """The things that the picks from before Levelbook may stand for. A record has one row for all."""
        if self._unnamed:
            return [self._unnamed]
        return stats_behind_nulls(self._values_of(self.sheet_before), self.choice) if self._recorded else []

    @cached_property
    def _names(self) -> list[str]:
        """The names by which the earlier picks are given back."""
        return recorded_names(self.choice, self._recorded)

    @cached_property
    def _unnamed(self) -> Stat | None:
        """The thing in the row for a record's nulls, if it has any that may be given back."""
        return self._recorded_stat(UNNAMED_PICK.capitalize()) if UNNAMED_PICK in self._names else None

    def _stat_of(self, step: AnyStep) -> Stat | None:
        return self._unnamed if step_name(step) == UNNAMED_PICK else super()._stat_of(step)

    def step_for(self, stat: Stat) -> AnyStep:
        if self._values_of(self._trial.sheet).has(stat):
            return ChoicePick.model_construct(choice=self.title, name=stat.name)
        group, under = stat.group.name, stat.under or None
        return ChoicePick.model_construct(choice=self.title, name=stat.name, group=group, under=under)

    @cached_property
    def _trial(self) -> Draft[Sheet, Game]:
        """The draft that rows are tried on. If the choice is full, it has room for one more."""
        draft = self.draft
        if self.left > 0 or not (self.picked or self._recorded):
            return draft
        if self.picked:
            return draft.with_steps(without_latest(draft.steps, self.picked[-1:]))
        fewer = draft.sheet.picks.get(self.title, ())[: max(0, self.values.choice_count(self.choice) - 1)]
        sheet = draft.sheet.replace(picks=draft.sheet.picks | {self.title: fewer}).known_to_fit(self.game)
        return Draft(draft.ruleset, sheet, by_gm=draft.by_gm)

    def boxes(self, stat: Stat) -> list[Box]:
        if stat is self._unnamed:
            return self._kept_boxes(stat)
        picks = self.picks_of(stat)
        kept = self._kept_boxes(stat)
        boxes = [*kept, *(self.box_of(pick, stat) for pick in picks if isinstance(pick.step, ChoicePick))]
        if not boxes:
            return [self.box_of(self._trial.offer(self.step_for(stat)), stat)]
        if self.left > 0 and (self.choice.each > 1 or not picks) and stat.has_ratings:
            again = self.draft.offer(self.step_for(stat))
            boxes += [self.box_of(again, stat)] * again.enabled
        return boxes

    def _kept_boxes(self, stat: Stat) -> list[Box]:
        """Return a box for each pick of the stat that can be given back. It is unticked if it has been."""
        name = UNNAMED_PICK if stat is self._unnamed else stat.name
        if not (count := self._names.count(name) or int(stat in self._null_stats)):
            return []
        drops = [pick for pick in self.picks_of(stat) if isinstance(pick.step, ChoiceDrop)]
        step = drops[0].step if drops else ChoiceDrop.model_construct(choice=self.title, name=name)
        boxes = [replace(self.box_of(pick, stat), is_checked=False, kept=count) for pick in drops]
        if count > len(drops):
            offer = self.draft.offer(step)
            boxes[:0] = [self._kept_box(offer, count)] * (count - len(drops))
        return boxes

    def _kept_box(self, offer: Offer, count: int) -> Box:
        price = offer.price_in_words
        return Box(offer.step, True, kept=count, price=price, is_gated=offer.gated, refusal=offer.refusal)


def open_pickers(draft: Draft[Sheet, Game]) -> list[ChoicePicker]:
    """Return the picker of each choice that has picks left, too many, or some in the draft."""
    game, values = draft.house, draft.sheet.values(draft.house)
    in_draft = (game.find_choice(step.choice) for step in draft.steps if isinstance(step, ChoiceStep))
    names = {*values.choice_counts, *values.excess_picks, *(each.name for each in in_draft if each)}
    pickers = (ChoicePicker(draft, choice) for name, choice in game.choices.items() if name in names)
    return [picker for picker in pickers if picker.is_open]
