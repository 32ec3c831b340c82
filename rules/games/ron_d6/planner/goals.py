"""How a Ron D6 goal is read, and the parts of one that no step can give."""

from collections.abc import Iterator

from rules.engine.die_codes import NO_DICE, WrittenDieCode, read_die_code
from rules.engine.goals import GoalRules, same_name
from rules.engine.model import Json, Model
from rules.engine.names import find_name
from rules.engine.numbers import Count
from rules.engine.refusals import Path
from rules.games.ron_d6.house_rules import HouseRules
from rules.games.ron_d6.ranks import RANKS
from rules.games.ron_d6.sheet import MAX_RANKS, MAX_TALENT_POINTS, Sheet, Skill, Trait
from rules.games.ron_d6.suggestions import LISTED_SKILLS, is_listed


class DerivedGoal(Model):
    strength_damage: WrittenDieCode = NO_DICE
    toughness: Count = 0


def _fill_defaults(start: Sheet, goal: Json) -> Json:
    goal = dict(goal)
    for key, known in (("talents", start.talents), ("drawbacks", start.drawbacks)):
        for name, trait in _new_items(goal.get(key), known):
            goal[key] = goal[key] | {name: {"points": 1} | trait}
    for name, skill in _new_items(goal.get("skills"), start.skills):
        if "attribute" not in skill:
            attribute = _attribute_for(name, start)
            goal["skills"] = goal["skills"] | {name: skill | {"attribute": attribute}}
            # A goal that needs Magic on a sheet without it is impossible, not malformed.
            asked = goal.get("attributes", {})
            if isinstance(asked, dict) and not find_name(attribute, [*start.attributes, *asked]):
                goal["attributes"] = asked | {attribute: str(NO_DICE)}
    return goal


def _new_items(given: object, known: Json) -> list[tuple[str, Json]]:
    items = given.items() if isinstance(given, dict) else ()
    return [(name, item) for name, item in items if isinstance(item, dict) and not find_name(name, known)]


def _attribute_for(skill: str, start: Sheet) -> str:
    listed = next((attribute for attribute in LISTED_SKILLS if is_listed(skill, attribute)), None)
    return listed or max(start.attributes, key=lambda name: start.attributes[name].total_pips)


def _covers(path: Path, have: str, want: str) -> bool:
    if path[0] == "rank":
        return RANKS.index(have) >= RANKS.index(want)
    if path[0] in ("attributes", "strength_damage"):
        return _pips(have) >= _pips(want)
    return same_name(path, have, want)


def _pips(code: str) -> int:
    return (read_die_code(code) or NO_DICE).total_pips


GOALS = GoalRules(complete=_fill_defaults, covers=_covers)


def obstacles(start: Sheet, wanted: Sheet, house: HouseRules) -> Iterator[str]:
    """Yield each reason why no number of advancements could reach the goal."""
    for name in wanted.attributes:
        if name not in start.attributes:
            yield f"The sheet has no {name} attribute, and only a correction by the GM can add one."
    if wanted.class_attribute != start.class_attribute:
        yield f"Only a correction by the GM can make {wanted.class_attribute} the class attribute."
    if len(wanted.powers) > len(start.powers) and not house.powers_per_advancement:
        yield f"This campaign has no powers option, so {wanted.powers[-1]} can't be learned."
    yield from _skill_obstacles(start, wanted)
    yield from _trait_obstacles("talent", start.talents, wanted.talents)
    yield from _trait_obstacles("drawback", start.drawbacks, wanted.drawbacks)
    for name in wanted.talents:
        if name not in start.talents and find_name(name, house.creation_only_talents):
            yield f"By house rule, only a new character can have {name}."


def _skill_obstacles(start: Sheet, wanted: Sheet) -> Iterator[str]:
    for name, skill in wanted.skills.items():
        known = start.skills.get(name) or Skill(attribute=skill.attribute)
        if known.attribute != skill.attribute:
            yield f"{name} belongs to {known.attribute}, and no step moves it to {skill.attribute}."
        if skill.ranks > max(known.ranks, MAX_RANKS):
            yield f"{name} can't reach {skill.ranks} ranks: nothing rises past {MAX_RANKS}."
        for specialization, ranks in skill.specializations.items():
            if ranks > max(known.specializations.get(specialization, 0), MAX_RANKS):
                yield f"{name} ({specialization}) can't reach {ranks} ranks: nothing rises past {MAX_RANKS}."


def _trait_obstacles(kind: str, known: dict[str, Trait], wanted: dict[str, Trait]) -> Iterator[str]:
    for name, trait in wanted.items():
        if name in known and trait != known[name]:
            yield f"The sheet already has the {kind} {name}, and no step raises its points or its lifting."
        if name not in known and trait.points > MAX_TALENT_POINTS:
            yield (
                f"{name} can't have {trait.points} points: "
                f"a {kind} gained in an advancement has at most {MAX_TALENT_POINTS}."
            )
