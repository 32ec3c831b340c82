"""Putting a route in an order that the campaign's library allows.

A game's planner knows nothing of the library. So it is asked for a route to the goal without the things whose
requirements aren't met yet, that route is followed until one of them is met, and the planner is asked again.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules.engine.catalog import Item, ItemKey, item_key
from rules.engine.goals import Goal
from rules.engine.library.requirement_checks import Requirement, Status
from rules.engine.library.requirements import Term
from rules.engine.name_paths import without_name
from rules.engine.planning import Impossible, Planner, Route, RouteEntry
from rules.engine.ruleset import AnyRuleset
from rules.engine.spelling import find_match, match_key
from rules.engine.step import AnySheet, AnyStep
from rules.engine.words import join_words

# How often the planner may be asked. A route that isn't proved cheapest took a long search, and counts more.
MAX_PLANS = 150
PLANS_PER_LONG_SEARCH = 15


class _Trial(NamedTuple):
    """A route's entries as far as the library allows them, the sheet after each, and why it stops there."""

    entries: list[RouteEntry]
    sheets: list[AnySheet]
    refusal: str = ""

    def first(self, count: int) -> "_Trial":
        return _Trial(self.entries[:count], self.sheets[:count])

    def without_last_awards(self) -> "_Trial":
        taken = (count for count, entry in enumerate(self.entries, 1) if not entry.is_award)
        return self.first(max(taken, default=0))

    def then(self, later: "_Trial") -> "_Trial":
        return _Trial(self.entries + later.entries, self.sheets + later.sheets)


class LibraryPlanner:
    """Plans one route as a player would take it, so that no secret row affects it or its words."""

    def __init__(
        self,
        planner: Planner[Any, Any],
        ruleset: AnyRuleset,
        start: AnySheet,
        goal: Goal[Any],
        accepted_sheet: AnySheet,
    ) -> None:
        """`accepted_sheet` is the character's own, without the waiting proposals that `start` may have."""
        self.planner, self.ruleset, self.house = planner, ruleset, ruleset.house
        self.start, self.goal, self.accepted_sheet = start, goal, accepted_sheet
        self.catalog = ruleset.rules.catalog
        self.plans_left = MAX_PLANS
        self.items = [each._replace(value=None) for each in self.catalog.library_items_on(goal.wanted)]
        # For each new thing, the things that one step adds along with it, as a drawback comes with a talent.
        self.companions: dict[ItemKey, set[ItemKey]] = {}
        # For each new thing, those that can't be taken once the sheet has it.
        self.spoils: dict[ItemKey, set[ItemKey]] = {}

    def route(self) -> Route:
        """Return a route that the library allows at every step, or raise Impossible."""
        whole = self.planner.plan(self.start, self.goal, self.house)
        if self.ruleset.library.is_empty:
            return whole
        trial = self._try(self.start, whole.entries)
        if not trial.refusal and trial.entries == list(whole.entries):
            return whole
        left_out: list[str] = []
        if trial.refusal:
            self._study_steps(whole)
            self._study_requirements(whole)
            trial, left_out = self._in_stages(trial.refusal)
        entries = [entry.without_filler() for entry in trial.entries]
        route = self.planner.summarize(self.start, self.goal, self.house, entries)
        is_cheapest = whole.is_cheapest and route.cost == whole.cost and not left_out
        return replace(route, is_cheapest=is_cheapest, notes=[*left_out, *route.notes])

    def _in_stages(self, refusal: str) -> tuple[_Trial, list[str]]:
        """Return the route, and a sentence for each thing that it leaves out until the dice allow it."""
        done, sheet = _Trial([], []), self.start
        while self.plans_left > 0:
            if not (rest := self._plan(sheet, without=())).refusal:
                return done.then(rest), []
            waiting = self._waiting(sheet)
            stage = self._plan(sheet, without=waiting)
            freeing = (place for place, after in enumerate(stage.sheets) if waiting - self._waiting(after))
            if (place := next(freeing, None)) is not None:
                done = done.then(self._with_what_is_freed(sheet, stage.first(place + 1), waiting))
            elif stage.refusal and stage.without_last_awards().entries:
                # An earlier step of the stage has blocked a later one, which must now wait too.
                done = done.then(stage.without_last_awards())
            elif not stage.refusal and (notes := self._left_to_dice([sheet, *stage.sheets][-1])):
                return done.then(stage), notes
            else:
                refusal = rest.refusal
                break
            sheet = done.sheets[-1]
        raise Impossible(f"No order of its steps was found that the library allows. {refusal}")

    def _with_what_is_freed(self, start: AnySheet, stage: _Trial, waiting: set[Item]) -> _Trial:
        """Return the stage. Plan its last entry again, since that may have room for the things it frees."""
        still_waiting = self._waiting(stage.sheets[-1])
        freed = waiting - still_waiting
        kept = stage.first(len(stage.entries) - 1).without_last_awards()
        ending = self._plan([start, *kept.sheets][-1], without=still_waiting)
        for count, after in enumerate(ending.sheets, 1):
            lacking = self._lacking(after)
            spoiled = {key for item in freed - lacking for key in self.spoils.get(item.key, ())}
            if freed - lacking and not any(item.key in spoiled for item in lacking):
                return kept.then(ending.first(count))
        return stage

    def _plan(self, sheet: AnySheet, without: Collection[Item]) -> _Trial:
        """Plan from the sheet to the goal less these things, and try the route on the library."""
        asked = {key: value for key, value in self.goal.wanted.to_json().items() if key in self.goal.keys}
        for item in without:
            asked = without_name(asked, self.catalog.by_key[item.kind].path, item.name, item.within)
        self.plans_left -= 1
        try:
            goal = replace(self.planner.goals.read(sheet, asked | self.goal.derived), hoped=self.goal.hoped)
            route = self.planner.plan(sheet, goal, self.house)
        except Impossible:
            self.plans_left -= PLANS_PER_LONG_SEARCH
            return _Trial([], [], "Waiting for the requirements leaves no room for the rest.")
        self.plans_left -= 0 if route.is_cheapest else PLANS_PER_LONG_SEARCH
        return self._try(sheet, route.entries)

    def _try(self, sheet: AnySheet, entries: Sequence[RouteEntry]) -> _Trial:
        """Take the entries in turn, each with its steps in an order that the library allows."""
        trial = _Trial([], [])
        for entry in entries:
            left, ordered, partway = list(entry.sure_steps), [], sheet
            while left:
                allowed = (step for step in left if not self._refusal(entry, step, partway))
                if (
                    step := next((each for each in allowed if each.try_on(partway, self.house)), None)
                ) is None:
                    refusals = (self._refusal(entry, each, partway) for each in left)
                    return trial._replace(
                        refusal=next(filter(None, refusals), "A step depends on a free choice.")
                    )
                left.remove(step)
                ordered.append(step)
                partway = step.apply(partway, self.house)
            if ordered != entry.sure_steps:
                entry = entry.without_filler()._replace(steps=ordered)
            sheet = entry.sure_sheet(sheet, self.house)
            trial.entries.append(entry)
            trial.sheets.append(sheet)
        return trial

    def _refusal(self, entry: RouteEntry, step: AnyStep, sheet: AnySheet) -> str:
        if step.gm_only:
            return ""
        if entry.required_steps:
            return self.ruleset.judge(step, sheet, self.accepted_sheet).refusal
        # In a free choice, the names that the goal doesn't have are only placeholders.
        keys = {item.key for item in self.items}
        findings = self.ruleset.findings(step, sheet, self.accepted_sheet)
        return next((each.refusal for each in findings if each.refusal and each.item.key in keys), "")

    def _study_steps(self, whole: Route) -> None:
        """Note which things come together. Raise Impossible if one is refused whatever the sheet has."""
        sheet, keys = self.start, {item.key for item in self.items}
        for entry in whole.entries:
            partway = sheet
            for step in entry.sure_steps:
                findings = self.ruleset.findings(step, partway, self.accepted_sheet)
                for finding in findings:
                    if finding.objection and (entry.required_steps or finding.item.key in keys):
                        raise Impossible(f"{finding.item.name}: {finding.objection}")
                    if not any(each.item.within for each in findings):
                        self.companions[finding.item.key] = {each.item.key for each in findings}
                partway = step.apply(partway, self.house)
            sheet = entry.sure_sheet(sheet, self.house)

    def _study_requirements(self, whole: Route) -> None:
        """Note which things rule others out. Raise Impossible if the goal itself falls short of a need."""
        sheet, unreached = self.start, []
        for entry in whole.entries:
            sheet = entry.sure_sheet(sheet, self.house)
        for item in sorted(self._lacking(self.start), key=self.items.index):
            unmet_at_start = [term for term, _ in self._unmet(item, self.start)]
            for term, requirement in self._unmet(item, self._with_luck(sheet)):
                for key in _keys_in(term, is_negated=True):
                    self.spoils.setdefault(key, set()).add(item.key)
                if term in unmet_at_start and not any(each.is_negated for each in term):
                    unreached.append(f"{item.name} needs {requirement.text}.")
        if unreached:
            raise Impossible(f"{' '.join(unreached)} Add what is needed to the goal.")

    def _lacking(self, sheet: AnySheet) -> set[Item]:
        """Return the goal's things that the sheet hasn't got."""
        held = {(each.key, match_key(each.within)) for each in self.catalog.library_items_on(sheet)}
        return {item for item in self.items if (item.key, match_key(item.within)) not in held}

    def _waiting(self, sheet: AnySheet) -> set[Item]:
        """Return the things that can't be taken on this sheet, or that must come after another."""
        lacking = self._lacking(sheet)
        keys = {item.key for item in lacking}
        blocked = {
            item.key
            for item in lacking
            if self._unmet(item, sheet) or keys & self.spoils.get(item.key, set()) - self._along_with(item)
        }
        return {item for item in lacking if blocked & self.companions.get(item.key, {item.key})}

    def _along_with(self, item: Item) -> set[ItemKey]:
        """Return the things that are sure to be on the sheet once this one is, such as its container."""
        containers = {each.key for each in self.items if find_match(item.within, [each.name])}
        return {item.key, *containers, *self.companions.get(item.key, ())}

    def _unmet(self, item: Item, sheet: AnySheet) -> list[tuple[Term, Requirement]]:
        """Return the thing's requirements that neither the sheet nor taking the thing would meet."""
        library = self.ruleset.library
        if (row := library.find(item.key, with_secrets=False)) is None:
            return []
        checks = self.ruleset.requirement_checks(sheet, for_gm=False, accepted_sheet=self.accepted_sheet)
        return [
            (term, requirement)
            for term, requirement in zip(library.terms(row), checks.of(row), strict=True)
            if requirement.status is Status.UNMET
            and self._along_with(item).isdisjoint(
                _keys_in([each for each in term if not library.names_a_secret(each)], is_negated=False)
            )
        ]

    def _with_luck(self, sheet: AnySheet) -> AnySheet:
        """Return the sheet with the scores that the goal hopes to get from dice."""
        hoped = self.goal.hoped or sheet
        return sheet.replace(**{key: getattr(hoped, key) for key in self.planner.by_chance})

    def _left_to_dice(self, sheet: AnySheet) -> list[str]:
        """Return a sentence for each thing that still waits, or none if luck would free nothing."""
        waiting = self._waiting(sheet)
        if not waiting - self._waiting(self._with_luck(sheet)):
            return []
        return [
            f"The route leaves out {item.name} until the dice allow it"
            + (
                f": it needs {needs}."
                if (needs := join_words(each.text for _, each in self._unmet(item, sheet)))
                else "."
            )
            for item in self.items
            if item in waiting
        ]


def _keys_in(term: Term, *, is_negated: bool) -> Iterator[ItemKey]:
    """Yield the things that a term asks the sheet to have, or else not to have."""
    for alternative in term:
        if alternative.is_negated == is_negated:
            subjects = (wanted.subject for wanted in alternative.meanings)
            yield from (item_key(each.kind.key, each.name) for each in subjects if each.kind)
