"""Turn a scheduled advancement into steps, with filler for whatever the goal leaves unused."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, repeat

from rules.engine.names import find_name
from rules.engine.planning import RouteEntry
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.words import join_words
from rules.games.ron_d6.advancement import AddPip, Advance, LearnPower
from rules.games.ron_d6.options import OPTIONS_PER_ADVANCEMENT, SKILL_RANK_COST, Option
from rules.games.ron_d6.planner.requirements import GoalAnalysis, RankGoal, Requirements, placeholders
from rules.games.ron_d6.planner.scheduler import ScheduledAdvancement
from rules.games.ron_d6.sheet import Sheet
from rules.games.ron_d6.skills import rank_step
from rules.games.ron_d6.suggestions import unlearned_skills
from rules.games.ron_d6.traits import GainTalent

# How many of a sheet's own skills are tried as filler, before new ones.
KNOWN_SKILLS_TRIED = 20


class EntryBuilder:
    """Builds the route entry for one advancement, applying each step as it goes."""

    def __init__(self, sheet: Sheet, analysis: GoalAnalysis, required: Requirements) -> None:
        self.sheet, self.analysis, self.required, self.house = sheet, analysis, required, analysis.house
        self.steps: list[AnyStep] = []
        self.filler: set[int] = set()

    def build(
        self, scheduled: ScheduledAdvancement, powers: Sequence[str], talent: GainTalent | None
    ) -> RouteEntry:
        self._add_step(Advance())
        for attribute in scheduled.pips:
            self._add_step(AddPip(attribute=attribute))
        # Whole ranks first, so that the Class Skill ranks have no remainder too small to use.
        for rank_goal in sorted(scheduled.ranks, key=lambda rank_goal: rank_goal.specialization is not None):
            self._raise_rank(rank_goal)
        for name in powers:
            self._add_step(LearnPower(name=name))
        if talent:
            self._add_step(talent)
        free_choice = join_words(self.sheet.left_to_pick(self.house))
        for option in self._options():
            self._fill(option)
        self._fill_ranks(class_skill=True)
        entry = RouteEntry(self.steps, frozenset(self.filler), free_choice)
        if talent and talent.name not in self.analysis.wanted.talents:
            return entry._replace(
                obstacle="The next step takes a talent. Add the one that you want to your goal."
            )
        return entry

    def _add_step(self, step: AnyStep) -> None:
        self.sheet = step.apply(self.sheet, self.house)
        self.steps.append(step)

    def _raise_rank(self, rank_goal: RankGoal) -> None:
        is_class_skill = rank_goal.attribute == self.sheet.class_attribute
        class_skill = is_class_skill and bool(self.sheet.open_advancement().class_skill_left)
        self._add_step(rank_step(rank_goal.skill, rank_goal.specialization, rank_goal.attribute, class_skill))

    def _options(self) -> list[Option]:
        """Return the options to fill: those taken, then the first usable. Talent is last, as it is gated."""
        taken = list(self.sheet.open_advancement().left)
        has_room = not self.house.cap_specializations or any(
            code.dice for code in self.sheet.attributes.values()
        )
        others = [
            option
            for option in Option
            if option not in taken
            and option.allowance(self.house)
            and (has_room or option is not Option.SKILLS)
        ]
        return [*taken, *others][:OPTIONS_PER_ADVANCEMENT]

    def _left(self, option: Option) -> int:
        return self.sheet.open_advancement().left.get(option, option.allowance(self.house))

    def _fill(self, option: Option) -> None:
        sheet, wanted = self.sheet, self.analysis.wanted
        steps: Iterator[AnyStep]
        if option is Option.SKILLS:
            self._fill_ranks(class_skill=False)
            return
        if option is Option.ATTRIBUTES:
            # Not Strength, since under some house rules a pip lowers Toughness.
            others = (name for name in sheet.attributes if name != "Strength")
            steps = repeat(AddPip(attribute=min(others, key=lambda name: sheet.attributes[name].total_pips)))
        elif option is Option.POWERS:
            steps = (LearnPower(name=name) for name in placeholders("Power", [*sheet.powers, *wanted.powers]))
        else:
            taken = {*sheet.talents, *(talent.name for talent in self.required.talents)}
            steps = (GainTalent(name=name) for name in self.analysis.talent_names() if name not in taken)
        for step in islice(steps, self._left(option)):
            self._add_filler(step)

    def _add_filler(self, step: AnyStep) -> None:
        self._add_step(step)
        self.filler.add(len(self.steps) - 1)

    def _fill_ranks(self, *, class_skill: bool) -> None:
        """Add filler ranks: skill ranks while they fit, then new specializations, which always do."""

        def left() -> int:
            return (
                self.sheet.open_advancement().class_skill_left if class_skill else self._left(Option.SKILLS)
            )

        if not left():
            return
        planned = {each.skill for each in self.required.rank_goals}
        reserved = [each.specialization for each in self.required.rank_goals if each.specialization]
        ungated, placeholder = self._filler_skills(class_skill)
        for skill, attribute in ungated:
            if skill not in planned and left() >= SKILL_RANK_COST:
                self._repeat_as_filler(rank_step(skill, None, attribute, class_skill))
        for skill, attribute in (*ungated, placeholder):
            known = self.sheet.skills[skill].specializations if skill in self.sheet.skills else {}
            for name in placeholders("Specialization", [*known, *reserved]):
                if not left():
                    return
                if not self._repeat_as_filler(rank_step(skill, name, attribute, class_skill)):
                    break

    def _filler_skills(self, class_skill: bool) -> tuple[list[tuple[str, str]], tuple[str, str]]:
        """Return (skill, attribute) pairs for filler: the ungated ones, and a gated last resort."""
        sheet = self.sheet
        attributes = [name for name in sheet.attributes if not class_skill or name == sheet.class_attribute]
        known = [
            (name, skill.attribute) for name, skill in sheet.skills.items() if skill.attribute in attributes
        ]
        listed = [
            (name, attribute)
            for attribute in attributes
            for name in unlearned_skills(attribute, sheet)
            if not find_name(name, self.analysis.wanted.skills)
        ]
        placeholder = next(placeholders("Skill", [*sheet.skills, *self.analysis.wanted.skills]))
        best = max(attributes, key=lambda name: sheet.attributes[name].dice)
        return [*known[:KNOWN_SKILLS_TRIED], *listed], (placeholder, best)

    def _repeat_as_filler(self, step: AnyStep) -> bool:
        """Add a step as filler until the rules refuse it, and return whether it applied at all."""
        before = len(self.steps)
        with suppress(Refusal):
            while True:
                self._add_filler(step)
        return len(self.steps) > before
