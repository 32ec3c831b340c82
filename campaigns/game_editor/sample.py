"""The sample character, on which a GM tries a level-up. Its steps live in the page, and are never stored."""

import json
from collections.abc import Iterator
from contextlib import suppress

from django.http import QueryDict

from campaigns.advancement.dice import fair_die
from campaigns.common.json_checks import check_json
from rules.engine.draft import Draft, Offer
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Ruleset
from rules.engine.step import AnyStep
from rules.engine.step_lines import describe_steps
from rules.games.custom import CUSTOM
from rules.games.custom.game import Game
from rules.games.custom.gm_steps import Award, EndSession
from rules.games.custom.offers import OfferLine, Section, offer_line, sections_of
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps import Raise, RuleStep

MAX_STEPS = 60
# What it has of each balance that would start empty, and what the buttons add.
POCKET_MONEY = 20
TOP_UPS = (10, 1000)


class Sample:
    def __init__(self, game: Game, data: QueryDict | None) -> None:
        self.game, self.system, self.data = game, CUSTOM.for_house_rules(game), data or QueryDict()
        self.focus = self.data.get("focus", self.data.get("focus_shown", ""))
        self.steps = [] if "start_again" in self.data else self._read(self.data.get("tried", "[]"))
        for step in self._read(f"[{self.data.get('try', '')}]") if len(self.steps) < MAX_STEPS else ():
            self.steps = [*self.steps, self._with_dice(step)]
        self.draft = self._try()

    def _read(self, text: str) -> list[AnyStep]:
        with suppress(ValueError, RecursionError, Refusal):
            check_json(steps := json.loads(text), "The steps")
            return self.system.read_steps(steps)[:MAX_STEPS]
        return []

    def _with_dice(self, step: AnyStep) -> AnyStep:
        if isinstance(step, RuleStep):
            with suppress(Refusal):
                return step.with_dice(self._try().sheet, self.game, lambda die: fair_die(die.sides))
        return step

    def _try(self) -> Draft[Sheet, Game]:
        blank = Sheet().fitted_to(self.game)
        start = blank.replace(points={name: held or POCKET_MONEY for name, held in blank.points.items()})
        return Draft(Ruleset(self.system.rules, self.game), start, self.steps)

    @property
    def tried_json(self) -> str:
        return json.dumps([step.to_json() for step in self.steps])

    @property
    def lines(self) -> list[str]:
        return describe_steps((pick.step for pick in self.draft.picks if not pick.refusal), self.game)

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
    def sections(self) -> list[tuple[Section, list[OfferLine]]]:
        """The level-up form's offers, with one for a made-up name where a group takes others."""
        sections = sections_of(self.draft, self.focus)
        return [(each, [*each.lines, *self._write_in(each)]) for each in sections]

    def _write_in(self, section: Section) -> Iterator[OfferLine]:
        group, values = section.group, self.draft.sheet.values(self.game)
        if group and group.is_open and group.raise_rule and section.is_open:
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
