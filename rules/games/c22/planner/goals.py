"""How a C22 goal is read: the deck is exact, and a new skill may leave out its Potential."""

from rules.engine.goals import GoalRules
from rules.engine.model import Json
from rules.engine.names import normalize_name
from rules.games.c22.sheet import POTENTIALS, Sheet
from rules.games.c22.suggestions import listed_skill


def _fill_defaults(start: Sheet, goal: Json) -> Json:
    """Return the goal with a Potential for each new skill: the highest of those that the game lists."""
    skills = goal.get("skills")
    if not isinstance(skills, dict):
        return goal
    known = set(map(normalize_name, start.skills))
    choices = {
        name: listed_skill(name).potentials or POTENTIALS
        for name, skill in skills.items()
        if isinstance(skill, dict) and "potential" not in skill and normalize_name(name) not in known
    }
    needed = start.potentials
    if undecided := {name for name, potentials in choices.items() if len(potentials) > 1}:
        decided = {name: skill for name, skill in skills.items() if name not in undecided}
        needed = potentials_needed(start, GOALS.read(start, goal | {"skills": decided}).wanted)
    chosen = {
        name: skills[name] | {"potential": max(among, key=lambda one: (start.potentials[one], needed[one]))}
        for name, among in choices.items()
    }
    return goal | {"skills": skills | chosen}


def potentials_needed(start: Sheet, wanted: Sheet) -> dict[str, int]:
    """Return the score that each Potential needs. A skill already over its cap counts only if it rises."""
    needed = dict(wanted.potentials)
    for name, skill in wanted.skills.items():
        if name not in start.skills or skill.ranks > start.skills[name].ranks:
            needed[skill.potential] = max(needed[skill.potential], skill.ranks)
    return needed


GOALS = GoalRules(complete=_fill_defaults, exact=("deck",))
