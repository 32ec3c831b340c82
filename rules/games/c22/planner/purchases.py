"""The minimum purchases for each part of a goal, in the order in which to make them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.engine.model import Json
from rules.engine.planning import Impossible
from rules.engine.words import join_words, pluralize
from rules.games.c22.house_rules import HouseRules
from rules.games.c22.levels import RaisePotentials
from rules.games.c22.sheet import C22Step, Effect, Sheet, Skill
from rules.games.c22.skills import RaiseSkill, RaiseSpecific, specific_max
from rules.games.c22.styles import (
    MAX_DURATION,
    MAX_INFLUENCE,
    LearnEffect,
    LearnStyle,
    RaiseDuration,
    RaiseInfluence,
    duration_price,
    influence_price,
)
from rules.games.c22.suggestions import unlearned_specifics


class Purchase(NamedTuple):
    step: C22Step
    price: int = 1
    balance: str = "skill_points"
    # For a General rank: its Potential, and the minimum score that this must have.
    min_potential: tuple[str, int] | None = None
    # For a filler step: describes what the player may pick instead.
    free_choice: str = ""
    # For a filler step: the fields that the goal does need.
    begun: Json | None = None
    # For a filler step: the numbers that it raises only by example.
    spare: Sequence[tuple[str, str]] = ()

    def is_available(self, sheet: Sheet) -> bool:
        if getattr(sheet, self.balance) < self.price:
            return False
        return self.min_potential is None or sheet.potentials[self.min_potential[0]] >= self.min_potential[1]


def for_potentials(start: Sheet, wanted: Mapping[str, int], house: HouseRules) -> Iterator[Purchase]:
    """Yield the fewest raises, by always raising the Potentials that have furthest to go."""
    shortfall = {name: wanted[name] - value for name, value in start.potentials.items()}
    while any(gap > 0 for gap in shortfall.values()):
        names = sorted(shortfall, key=lambda name: -shortfall[name])[: house.potentials_per_raise]
        needed = [name for name in names if shortfall[name] > 0]
        free_choice = ""
        if len(needed) < len(names) < len(shortfall):
            free_choice = join_words(
                [*needed, f"any {pluralize(len(names) - len(needed), 'other Potential')}"]
            )
        step = RaisePotentials(names=tuple(names))
        begun = {"step": step.step, "names": needed}
        spare = [("potentials", name) for name in names if free_choice and name not in needed]
        yield Purchase(step, 1, "potential_raises", free_choice=free_choice, begun=begun, spare=spare)
        for name in names:
            shortfall[name] -= 1


def for_skill(start: Sheet, name: str, wanted: Skill, house: HouseRules) -> Iterator[Purchase]:
    """Yield a skill's purchases. Each Specific rank brings a General one, so only the rest are paid for."""
    potential = wanted.potential
    skill = start.skills.get(name, Skill(potential=potential))
    if skill.potential != potential:
        raise Impossible(f"{name} belongs to {skill.potential}, and no step moves it to {potential}.")
    specifics = sorted(_specific_ranks(name, skill, wanted, house), key=lambda pair: pair[1])
    cap = start.potentials[potential]
    if name not in start.skills and not specifics and not wanted.ranks:
        yield _cheapest_first_rank(start, name, potential)
        return

    ranks = skill.ranks
    while wanted.ranks - ranks > len(specifics):
        ranks += 1
        yield Purchase(RaiseSkill(name=name, potential=potential), min_potential=(potential, ranks))
    for bought, (specific, rank) in enumerate(specifics):
        # At the cap, wait for the Potential to rise only if the goal needs the free General rank.
        with_general = ranks < cap or wanted.ranks - ranks >= len(specifics) - bought
        ranks += with_general
        step = RaiseSpecific(skill=name, name=specific, potential=potential, with_general=with_general)
        yield Purchase(step, price=rank, min_potential=(potential, ranks) if with_general else None)


def _specific_ranks(
    general: str, skill: Skill, wanted: Skill, house: HouseRules
) -> Iterator[tuple[str, int]]:
    most = specific_max(general, house)
    for name, ranks in wanted.specifics.items():
        held = skill.specifics.get(name, 0)
        if ranks > max(held, most):
            raise Impossible(
                f"{name} can't reach {ranks} ranks: Specific Skills of {general} stop at {most}."
            )
        # Only its first rank puts a name on the sheet.
        last = ranks if name in skill.specifics else max(ranks, 1)
        yield from ((name, rank) for rank in range(held + 1, last + 1))


def _cheapest_first_rank(start: Sheet, name: str, potential: str) -> Purchase:
    """Return the cheapest purchase that adds the skill. A Potential of 0 allows no General rank."""
    if start.potentials[potential]:
        return Purchase(RaiseSkill(name=name, potential=potential))
    specific = next(iter(unlearned_specifics(name, start)), "Basics")
    step = RaiseSpecific(skill=name, name=specific, potential=potential)
    begun = {"step": step.step, "skill": name, "potential": potential}
    return Purchase(step, free_choice=f"any Specific Skill of {name}", begun=begun)


def for_style(start: Sheet, style: str, wanted: Mapping[str, Effect]) -> Iterator[Purchase]:
    known = start.styles.get(style, {})
    new = [name for name in wanted if name not in known]
    if style not in start.styles:
        if new:
            yield Purchase(LearnStyle(name=style, effect=new.pop(0)))
        else:
            step = LearnStyle(name=style, effect="First Effect")
            yield Purchase(
                step, free_choice=f"any Effect of {style}", begun={"step": step.step, "name": style}
            )
    yield from (Purchase(LearnEffect(style=style, name=name)) for name in new)
    enhancements = (
        purchase
        for name, effect in wanted.items()
        for purchase in _for_effect(style, name, known.get(name, Effect()), effect)
    )
    yield from sorted(enhancements, key=lambda purchase: purchase.price)


def _for_effect(style: str, name: str, effect: Effect, wanted: Effect) -> Iterator[Purchase]:
    if wanted.influence > max(effect.influence, MAX_INFLUENCE):
        raise Impossible(f"{name} can't reach Influence +{wanted.influence}: +{MAX_INFLUENCE} is the most.")
    if wanted.duration > max(effect.duration, MAX_DURATION):
        raise Impossible(f"{name} can't last {wanted.duration} turns: {MAX_DURATION} is the most.")
    for influence in range(effect.influence + 1, wanted.influence + 1):
        yield Purchase(RaiseInfluence(style=style, effect=name), influence_price(influence))
    for turns in range(effect.duration + 1, wanted.duration + 1):
        yield Purchase(RaiseDuration(style=style, effect=name), duration_price(turns))
