"""The sample character, on which a GM tries the game. It lives in the page, and is never stored."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from django.http import QueryDict

from campaigns.advancement.dice import fair_die
from campaigns.advancement.pick_boxes import PickBoxes
from campaigns.common.json_checks import check_json
from campaigns.game_editor.sample_creation import SampleCreation
from rules.engine.draft import Draft, Offer, steps_to_reach, without_latest
from rules.engine.play_state import PlayState
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Ruleset
from rules.engine.step import AnyStep
from rules.engine.step_lines import describe_steps
from rules.games.custom import CUSTOM
from rules.games.custom.game import Game
from rules.games.custom.level_up.choice_picker import ChoicePicker
from rules.games.custom.level_up.level_up_pages import Page, level_up_layout
from rules.games.custom.level_up.offers import OfferLine, Section, offer_line
from rules.games.custom.level_up.pickers import Picker
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import Raise
from rules.games.custom.steps.creation_steps import Finish
from rules.games.custom.steps.gm_steps import Award, EndSession
from rules.games.custom.steps.rule_step import RuleStep

MAX_STEPS = 150
# What it has of each balance that would start empty in a game without creation, and what the buttons add.
POCKET_MONEY = 20
TOP_UPS = (10, 1000)


class SamplePage(NamedTuple):
    """One page of the level-up form. If it is open, it has a picker or else lines."""

    key: str
    title: str
    is_open: bool
    picker: Picker | None = None
    lines: Sequence[OfferLine] = ()


class Sample:
    def __init__(self, game: Game, data: QueryDict | None) -> None:
        self.game, self.system = game, CUSTOM.for_house_rules(game)
        data = QueryDict() if data is None or "start_again" in data else data
        self.focus = data.get("focus", data.get("focus_shown", ""))
        self.pick_boxes = PickBoxes(self.system, data)
        # The steps that made it, if it has been through creation. The draft has those since.
        self.made: list[AnyStep] = []
        self.draft = self._resumed(self._read(data.get("tried", "[]")))
        self._take_picks(data)
        self.creation = None
        if self.draft.start.is_creating:
            self.creation = SampleCreation(self.draft, self._read(data.get("sample_dice", "[]")), data)
            self.draft = self.creation.draft
            if "finish" in data and not self.creation.obstacle:
                self.draft, self.creation = self._resumed(self.creation.finished.steps), None

    def _read(self, text: str) -> list[AnyStep]:
        with suppress(ValueError, RecursionError, Refusal):
            check_json(steps := json.loads(text), "The steps")
            return self.system.read_steps(steps)[:MAX_STEPS]
        return []

    def _resumed(self, steps: Sequence[AnyStep]) -> Draft[Sheet, Game]:
        """Return the draft after creation or, if the game as it is now doesn't let that finish, within it."""
        ruleset, start = (
            Ruleset(self.system.rules, self.game),
            Sheet.for_new_character(self.game).fitted_to(self.game),
        )
        if not start.is_creating:
            points = {name: held or POCKET_MONEY for name, held in start.points.items()}
            return Draft(ruleset, start.replace(points=points), steps)
        making = list(takewhile(lambda step: not isinstance(step, Finish), steps))
        if steps[len(making) :]:
            made = Draft(ruleset, start, [*making, Finish()])
            if not made.sheet.is_creating:
                with suppress(Refusal):
                    sheet, self.made = made.sheet.finish_entry(self.game), list(made.steps)
                    return Draft(ruleset, sheet, steps[len(made.steps) :])
        return Draft(ruleset, start, making)

    def _take_picks(self, data: QueryDict) -> None:
        steps = list(self.draft.steps)
        try:
            added, removed = steps_to_reach(steps, self.pick_boxes.counts)
        except Refusal as refusal:
            self.pick_boxes.refuse(refusal)
            return
        steps = without_latest(steps, removed)
        steps += [*added, *map(self._with_dice, self._read(f"[{data.get('try', '')}]"))]
        if added or removed or "try" in data:
            self.draft = self.draft.with_steps(steps[: MAX_STEPS - len(self.made)])

    def _with_dice(self, step: AnyStep) -> AnyStep:
        if isinstance(step, RuleStep):
            with suppress(Refusal):
                return step.with_dice(self.draft.sheet, self.game, lambda die: fair_die(die.sides))
        return step

    @property
    def tried_json(self) -> str:
        return json.dumps([step.to_json() for step in (*self.made, *self.draft.steps)])

    @property
    def play_state(self) -> PlayState:
        """Has the sheet draw its buttons and its texts, so that the GM sees where they are."""
        return PlayState(texts=dict.fromkeys(self.game.texts, "What the player writes."), can_play=True)

    @property
    def is_full(self) -> bool:
        return len(self.made) + len(self.draft.steps) >= MAX_STEPS

    @property
    def lines(self) -> list[str]:
        return describe_steps(self.draft.allowed_steps, self.game)

    @property
    def broken_check(self) -> str:
        try:
            self.draft.sheet.finish_entry(self.game)
        except Refusal as refusal:
            return str(refusal)
        return ""

    @property
    def balances(self) -> list[str]:
        return [each.amount(self.draft.sheet.points[name]) for name, each in self.game.points.items()]

    @property
    def pages(self) -> list[SamplePage]:
        """The level-up form's pages, with an offer of a made-up name where a group takes others."""
        if self.creation:
            pages, swaps = self.creation.page.offers(), []
        else:
            layout = level_up_layout(self.draft, self.focus)
            pages, swaps = [*layout.pages, *layout.idle_pages], list(layout.swaps)
        return [*map(self._shown, pages), *(SamplePage(*each, is_open=False) for each in swaps)]

    def _shown(self, page: Page) -> SamplePage:
        if section := page.section:
            has_last = not self.focus and any(map(page.has_step, self.draft.steps[-1:]))
            is_open = not page.is_one_of_many or page.key == self.focus or has_last
            lines = [*page.lines, *self._write_in(section)] if is_open else []
            return SamplePage(page.key, page.title, is_open, lines=lines)
        is_open = isinstance(page.picker, ChoicePicker) or page.has_picks or page.key == self.focus
        return SamplePage(page.key, page.title, is_open, page.picker)

    def _write_in(self, section: Section) -> Iterator[OfferLine]:
        group, values = section.group, self.draft.sheet.values(self.game)
        if group and group.is_open and group.raise_rule:
            label = self.system.rules.catalog.by_key[group.name].label
            name = f"New {label[:60]} {len(values.members(group)) - len(group.stats) + 1}"
            parents = values.members(self.game.groups[group.under]) if group.under else []
            yield offer_line(
                self.draft, Raise(name=name, group=group.name, under=parents[0].name if parents else None)
            )

    @property
    def gm_offers(self) -> list[tuple[str, Offer]]:
        steps = [
            *(Award(name=name, times=times) for name in self.game.points for times in TOP_UPS),
            *(Award(name=name) for name in self.game.awards),
            EndSession(),
        ]
        return [(step.describe_with_rules(self.game), Offer(step, {})) for step in steps]
