"""How a hero's goal is read, and the powers that it asks for."""

from collections import Counter
from typing import Any, NamedTuple

from rules.engine.goals import GoalRules, same_name
from rules.engine.model import Json
from rules.engine.names import normalize_name
from rules.engine.refusals import Path
from rules.games.four_color_hack.hero_dice import SIZES, SMALLEST, worth
from rules.games.four_color_hack.sheet import Sheet

# Placeholders for choices that a goal leaves open.
ANY_ABILITY = "INT"
ANY_CONTAINER = "New powers"
ANY_POWER = "A new power"
ANY_LIMITATION = "To be agreed with the Editor"


class PowerGoal(NamedTuple):
    container: str
    name: str
    have: str | None
    want: str
    is_filler: bool = False

    def dice(self) -> Counter[str]:
        """Return the dice needed, in the smallest sizes that will do. Larger ones can be split into these."""
        upgrades = SIZES[SIZES.index(self.have or SMALLEST) : SIZES.index(self.want)]
        return Counter(upgrades if self.have else (SMALLEST, *upgrades))


def list_power_goals(start: Sheet, wanted: Sheet) -> list[PowerGoal]:
    """Return the powers to improve, then those to add, which can be made of whichever dice are left."""
    goals = []
    for name, container in wanted.containers.items():
        known = start.containers[name].powers if name in start.containers else {}
        goals += [
            PowerGoal(name, power, known.get(power), die)
            for power, die in container.powers.items()
            if die != known.get(power)
        ]
        if name not in start.containers and not container.powers:
            goals.append(PowerGoal(name, ANY_POWER, None, SMALLEST, is_filler=True))
    return sorted(goals, key=lambda goal: goal.have is None)


def _fill_defaults(start: Sheet, goal: Json) -> Json:
    goal = dict(goal)
    if isinstance(skills := goal.get("skills"), dict):
        known = {normalize_name(name): ability for name, ability in start.skills.items()}
        goal["skills"] = {
            name: _or_default(skills[name], known.get(normalize_name(name), ANY_ABILITY)) for name in skills
        }
    if isinstance(containers := goal.get("containers"), dict):
        goal["containers"] = {name: _fill_container_defaults(given) for name, given in containers.items()}
    return goal


def _fill_container_defaults(given: Any) -> Any:
    if not (isinstance(given, dict) and isinstance(given.get("powers"), dict)):
        return _or_default(given, {})
    return given | {"powers": {name: _or_default(die, SMALLEST) for name, die in given["powers"].items()}}


def _or_default(given: Any, default: object) -> Any:
    return default if given in ({}, None, "") else given


def _covers(path: Path, have: str, want: str) -> bool:
    match path:
        case ("containers", _, "limitation"):
            return True
        case ("containers", _, "powers", _) | ("improvement_die",):
            return worth(have) >= worth(want)
    return same_name(path, have, want)


GOALS = GoalRules(complete=_fill_defaults, covers=_covers)
