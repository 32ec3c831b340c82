"""Turning a scheduled advancement into steps, with filler for whatever the goal leaves unused."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, repeat

from rules.engine.names import find_name
from rules.engine.planning import RouteEntry
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.words import join_words
from rules.games.ron_d6.advancement import AddPip, Advance, LearnPower
from rules.games.ron_d6.options import OPTIONS_PER_ADVANCEMENT, SKILL_RANK, Option
from rules.games.ron_d6.planner.requirements import Needs, Track, Wish, placeholders
from rules.games.ron_d6.planner.scheduler import Turn
from rules.games.ron_d6.sheet import Sheet
from rules.games.ron_d6.skills import RaiseSkill, RaiseSpecialization
from rules.games.ron_d6.suggestions import unlearned
from rules.games.ron_d6.traits import GainTalent

# How many of a sheet's own skills are tried as filler, before new ones.
KNOWN_SKILLS_TRIED = 20


class LegWriter:
    """Writes one advancement, trying each step as it goes."""

    def __init__(self, sheet: Sheet, wish: Wish, needs: Needs) -> None:
        self.sheet, self.wish, self.needs, self.house = sheet, wish, needs, wish.house
        self.steps: list[AnyStep] = []
        self.filler: set[int] = set()

    def write(self, turn: Turn, powers: Sequence[str], talent: GainTalent | None) -> RouteEntry:
        self._take(Advance())
        for attribute in turn.pips:
            self._take(AddPip(attribute=attribute))
        # Whole ranks first, so that the Class Skill ranks have no remainder too small to use.
        for track in sorted(turn.ranks, key=lambda track: track.specialization is not None):
            self._raise(track)
        for name in powers:
            self._take(LearnPower(name=name))
        if talent:
            self._take(talent)
        free_choice = join_words(self.sheet.left_to_pick(self.house))
        for option in self._options():
            self._fill(option)
        self._fill_ranks(class_skill=True)
        return RouteEntry(self.steps, frozenset(self.filler), free_choice)

    def _take(self, step: AnyStep) -> None:
        self.sheet = step.apply(self.sheet, self.house)
        self.steps.append(step)

    def _raise(self, track: Track) -> None:
        is_ours = track.attribute == self.sheet.class_attribute
        class_skill = is_ours and bool(self.sheet.open_advancement().class_skill_left)
        self._take(_rank(track.skill, track.specialization, track.attribute, class_skill))

    def _options(self) -> list[Option]:
        """Those taken, and then the first that can be filled. The gated talent comes last."""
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
        sheet, wanted = self.sheet, self.wish.wanted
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
            taken = {*sheet.talents, *(talent.name for talent in self.needs.talents)}
            steps = (GainTalent(name=name) for name in self.wish.talent_names() if name not in taken)
        for step in islice(steps, self._left(option)):
            self._take_filler(step)

    def _take_filler(self, step: AnyStep) -> None:
        self._take(step)
        self.filler.add(len(self.steps) - 1)

    def _fill_ranks(self, *, class_skill: bool) -> None:
        """Whole ranks while they fit, then new specializations, which always do."""

        def left() -> int:
            return (
                self.sheet.open_advancement().class_skill_left if class_skill else self._left(Option.SKILLS)
            )

        if not left():
            return
        planned = {track.skill for track in self.needs.tracks}
        reserved = [track.specialization for track in self.needs.tracks if track.specialization]
        usual, invented = self._hosts(class_skill)
        for skill, attribute in usual:
            if skill not in planned and left() >= SKILL_RANK:
                self._repeat(_rank(skill, None, attribute, class_skill))
        for skill, attribute in (*usual, invented):
            known = self.sheet.skills[skill].specializations if skill in self.sheet.skills else {}
            for name in placeholders("Specialization", [*known, *reserved]):
                if not left():
                    return
                if not self._repeat(_rank(skill, name, attribute, class_skill)):
                    break

    def _hosts(self, class_skill: bool) -> tuple[list[tuple[str, str]], tuple[str, str]]:
        """Skills for filler, with their attributes: those that aren't gated, and a last resort that is."""
        sheet = self.sheet
        attributes = [name for name in sheet.attributes if not class_skill or name == sheet.class_attribute]
        known = [
            (name, skill.attribute) for name, skill in sheet.skills.items() if skill.attribute in attributes
        ]
        listed = [
            (name, attribute)
            for attribute in attributes
            for name in unlearned(attribute, sheet)
            if not find_name(name, self.wish.wanted.skills)
        ]
        invented = next(placeholders("Skill", [*sheet.skills, *self.wish.wanted.skills]))
        best = max(attributes, key=lambda name: sheet.attributes[name].dice)
        return [*known[:KNOWN_SKILLS_TRIED], *listed], (invented, best)

    def _repeat(self, step: AnyStep) -> bool:
        """Take a step as filler until the rules refuse it, and say whether they allowed it at all."""
        before = len(self.steps)
        with suppress(Refusal):
            while True:
                self._take_filler(step)
        return len(self.steps) > before


def _rank(skill: str, specialization: str | None, attribute: str, class_skill: bool) -> AnyStep:
    if specialization:
        return RaiseSpecialization(
            skill=skill, name=specialization, attribute=attribute, class_skill=class_skill
        )
    return RaiseSkill(name=skill, attribute=attribute, class_skill=class_skill)
