from functools import cache
from pathlib import Path

from rules.engine.refusals import Refusal
from rules.games.custom.files import read_game_file
from rules.games.custom.starters import starters
from rules.games.custom.steps import RuleStep
from rules.systems import SYSTEMS
from tests.steps import step

FOLDER = Path(__file__).parents[1] / "games"
NAMES = ("Sea Legs", "sea  legs", "Knots", "Écho", "剣術")


@cache
def games():
    """Return the format's example games, and the starters, by name."""
    examples = {file.stem: read_game_file(file.read_bytes()).game for file in sorted(FOLDER.glob("*.toml"))}
    return examples | {f"starter-{slug}": starter.game for slug, starter in starters().items()}


def start(random, game):
    listed = (stat for stat in game.stats.values() if not stat.group.is_list)
    return {
        "points": {name: random.choice([0, 7, 40, 5000]) for name in game.points},
        "sessions": random.randint(0, 3),
        "stats": {stat.name: stat.start + random.randint(0, 2) for stat in listed if random.random() < 0.3},
    }


def extra_steps(sheet, random, game):
    steps = [step("end_session")]
    if awards := [*game.points, *game.awards]:
        steps.append(step("award", name=random.choice(awards), times=random.choice([1, 1, 6, 3000])))
    if sheet.stats:
        steps.append(step("set", name=random.choice(sorted(sheet.stats)), to=random.randint(0, 4)))
    for group in (group for group in game.groups.values() if group.is_open):
        parents = sheet.values(game).members(game.groups[group.under]) if group.under else []
        place = {"group": group.name, "under": random.choice(parents).name if parents else None}
        steps += [
            step("raise", name=random.choice(NAMES), to=random.choice([None, None, 2]), **place),
            step("set", name=random.choice(NAMES), to=random.randint(0, 2), **place),
            step("rename", kind=group.name, name=random.choice(NAMES), to=random.choice(NAMES)),
        ]
    return [*steps, *_freshly_rolled(sheet, random, game)]


def _freshly_rolled(sheet, random, game):
    offered = SYSTEMS["custom"].rules.candidates(sheet, game) if game.has_dice else ()
    for each in (each for each in offered if isinstance(each, RuleStep) and each.is_rolled):
        try:
            yield each.with_dice(sheet, game, lambda die: random.randint(1, die.sides)).to_json()
        except Refusal:
            continue


def unused_step_types(game):
    """Return the types of step that no rule of this game allows."""
    groups = game.groups.values()
    is_used = {"lower": any(group.lower_rule for group in groups), "choose": game.options}
    return {name for name in is_used if not is_used[name]}
