"""What a goal comes to in pips, ranks, powers and talents, in each of the ways that it could be met."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.engine.names import find_name, normalize_name
from rules.engine.planning import Impossible
from rules.games.ron_d6.dice import PIPS_PER_DIE, DieCode
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.planner.goals import Derived
from rules.games.ron_d6.ranks import RANKS
from rules.games.ron_d6.sheet import MAX_RANKS, Sheet, Skill, Trait
from rules.games.ron_d6.traits import Drawback, GainTalent

# The largest lifting modifier that one trait can have, in pips.
MAX_LIFTING = 1000


class Track(NamedTuple):
    """A skill, or one specialization of it, that must rise."""

    skill: str
    specialization: str | None
    attribute: str
    have: int
    want: int

    def is_capped(self, house: HouseRules) -> bool:
        return self.specialization is None or house.cap_specializations


@dataclass(frozen=True)
class Needs:
    advancements: int
    # The total pips that each attribute must come to.
    pips: Mapping[str, int]
    tracks: tuple[Track, ...]
    powers: tuple[str, ...]
    talents: tuple[GainTalent, ...]

    def with_pips(self, attribute: str, pips: int) -> "Needs":
        return replace(self, pips={**self.pips, attribute: max(pips, self.pips[attribute])})

    def with_tracks(self, tracks: Iterable[Track], house: HouseRules) -> "Needs":
        """These too, in place of any of the same name, and the dice that their caps call for."""
        rising = {track[:2]: track for track in (*self.tracks, *tracks) if track.want > track.have}
        pips = dict(self.pips)
        for track in rising.values():
            if track.is_capped(house):
                pips[track.attribute] = max(pips[track.attribute], track.want * PIPS_PER_DIE)
        return replace(self, pips=pips, tracks=tuple(rising.values()))


def placeholders(kind: str, taken: Iterable[str]) -> Iterator[str]:
    """Unused names for what the player is free to name."""
    folded = set(map(normalize_name, taken))
    names = (f"{kind} of your choice {number}" for number in itertools.count(1))
    return (name for name in names if normalize_name(name) not in folded)


@dataclass(frozen=True)
class Wish:
    """A goal, with the sheet and the house rules that it starts from."""

    start: Sheet
    wanted: Sheet
    derived: Derived
    house: HouseRules

    def plain_needs(self) -> Needs:
        """What every way has in common."""
        return Needs(
            advancements=RANKS.index(self.wanted.rank) - RANKS.index(self.start.rank),
            pips={name: code.total_pips for name, code in self.wanted.attributes.items()},
            tracks=(),
            powers=self.wanted.powers[len(self.start.powers) :],
            talents=tuple(self._talents()),
        ).with_tracks(self._tracks(), self.house)

    def ways(self, plain: Needs) -> Iterator[Needs]:
        """Every way worth trying, with those that a player would rather take first."""
        for strong in self._with_strength_damage(plain):
            for skilled in self._with_bare_skills(strong):
                yield from map(self._with_toughness, self._with_class_die(skilled))

    def talent_names(self) -> Iterator[str]:
        return placeholders("Talent", [*self.wanted.talents, *self.house.creation_only_talents])

    def bare_skills(self, needs: Needs) -> dict[str, Skill]:
        """New skills that the goal only names."""
        there = {*self.start.skills, *(track.skill for track in needs.tracks)}
        return {name: skill for name, skill in self.wanted.skills.items() if name not in there}

    def _tracks(self) -> Iterator[Track]:
        for name, skill in self.wanted.skills.items():
            yield self._track(name, None, skill, skill.ranks)
            known = self.start.skills[name].specializations if name in self.start.skills else {}
            for part, ranks in skill.specializations.items():
                yield self._track(name, part, skill, ranks if part in known else max(ranks, 1))

    def _track(self, name: str, part: str | None, skill: Skill, want: int) -> Track:
        known = self.start.skills.get(name)
        have = 0 if known is None else known.specializations.get(part, 0) if part else known.ranks
        return Track(name, part, skill.attribute, have, want)

    def _talents(self) -> Iterator[GainTalent]:
        """Each drawback comes with a talent. Pairing the largest of each saves the most points."""
        talents = _largest_first(self.start.talents, self.wanted.talents)
        drawbacks = _largest_first(self.start.drawbacks, self.wanted.drawbacks)
        names = self.talent_names()
        for talent, drawback in itertools.zip_longest(talents, drawbacks):
            name, trait = talent or (next(names), Trait(points=1))
            step = GainTalent(name=name, points=max(trait.points, 1), lifting=trait.lifting)
            if drawback:
                name, trait = drawback
                taken = Drawback(name=name, points=max(trait.points, 1), lifting=trait.lifting)
                step = step.replace(points=max(step.points, taken.points), drawback=taken)
            yield step

    def _with_strength_damage(self, needs: Needs) -> Iterator[Needs]:
        """By training, or else by lifting modifiers on as few more talents as will do."""
        short = self._lifting_short(needs)
        if short <= 0 or not self.derived.strength_damage.total_pips:
            yield needs
            return
        yield from self._with_training(needs, short)
        talents = list(needs.talents)
        for index, talent in enumerate(talents):
            lifting = min(talent.lifting + short, MAX_LIFTING)
            talents[index], short = talent.replace(lifting=lifting), short - (lifting - talent.lifting)
        names = (name for name in self.talent_names() if name not in {talent.name for talent in talents})
        while short > MAX_LIFTING and len(talents) < len(RANKS):
            talents.append(GainTalent(name=next(names), lifting=MAX_LIFTING))
            short -= MAX_LIFTING
        if talents:
            yield from self._with_training(replace(needs, talents=tuple(talents)), short)
        if 0 < short <= MAX_LIFTING:
            yield replace(needs, talents=(*talents, GainTalent(name=next(names), lifting=short)))

    def _lifting_short(self, needs: Needs) -> int:
        """In pips. Strength Damage is half the dice of lifting, rounded up."""
        damage = self.derived.strength_damage.plus(pips=PIPS_PER_DIE - 1).dice
        ranks = sum(track.want for track in self._lifting_tracks(needs))
        traits = sum(
            trait.lifting for trait in (*self.wanted.talents.values(), *self.wanted.drawbacks.values())
        )
        return (2 * damage - 1 - ranks) * PIPS_PER_DIE - needs.pips["Strength"] - traits

    def _lifting_tracks(self, needs: Needs) -> list[Track]:
        name = find_name("Athletics", self.wanted.skills) or "Athletics"
        skill = self.wanted.skills.get(name) or Skill(attribute="Strength")
        part = find_name("Lifting", skill.specializations) or "Lifting"
        rising = {track[:2]: track for track in needs.tracks}
        still = (self._track(name, which, skill, 0) for which in (None, part))
        return [rising.get(track[:2], track._replace(want=track.have)) for track in still]

    def _with_training(self, needs: Needs, short: int) -> Iterator[Needs]:
        """Each split between Athletics, Lifting and Strength. Lifting is cheapest, so most of it first."""
        athletics, lifting = self._lifting_tracks(needs)
        dice = DieCode(short).plus(pips=PIPS_PER_DIE - 1).dice
        for ranks in range(min(dice, max(MAX_RANKS - athletics.want, 0)) + 1):
            for parts in range(min(dice - ranks, max(MAX_RANKS - lifting.want, 0)), -1, -1):
                more = (
                    athletics._replace(want=athletics.want + ranks),
                    lifting._replace(want=lifting.want + parts),
                )
                strength = needs.pips["Strength"] + short - (ranks + parts) * PIPS_PER_DIE
                yield needs.with_tracks(more, self.house).with_pips("Strength", strength)

    def _with_bare_skills(self, needs: Needs) -> Iterator[Needs]:
        """A skill that need only be there comes with a rank, or for less with any specialization."""
        bare = self.bare_skills(needs)
        if not bare:
            yield needs
            return
        for part in (None, next(placeholders("Specialization", ()))):
            yield needs.with_tracks((self._track(name, part, bare[name], 1) for name in bare), self.house)

    def _with_class_die(self, needs: Needs) -> Iterator[Needs]:
        """Class Skill ranks must be used, and if specializations are capped, 0D has no room for any."""
        yield needs
        attribute, house = self.start.class_attribute, self.house
        is_needed = house.class_skill_ranks and house.cap_specializations
        if attribute and is_needed and needs.pips[attribute] < PIPS_PER_DIE:
            yield needs.with_pips(attribute, PIPS_PER_DIE)

    def _with_toughness(self, needs: Needs) -> Needs:
        """Last of all, since under some house rules completing a die lowers Toughness."""
        house, least = self.house, self.derived.toughness
        # So many dice still fall short, and one more with two pips is enough.
        above = least - house.toughness_base - PIPS_PER_DIE
        dice = above // house.toughness_per_die if house.toughness_per_die else 0
        first = max(needs.pips["Strength"], dice * PIPS_PER_DIE)
        for pips in range(first, first + 2 * PIPS_PER_DIE):
            if self.start.replace(attributes={"Strength": DieCode(pips)}).toughness(house) >= least:
                return needs.with_pips("Strength", pips)
        raise Impossible(f"Toughness can't reach {least}: by house rule, dice of Strength add nothing to it.")


def _largest_first(known: Mapping[str, Trait], wanted: Mapping[str, Trait]) -> list[tuple[str, Trait]]:
    return sorted((item for item in wanted.items() if item[0] not in known), key=lambda item: -item[1].points)
