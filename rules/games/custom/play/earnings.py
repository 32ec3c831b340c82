"""What a roll's outcome earns, and the awards that players give themselves."""

from functools import partial

from rules.engine.names import find_name
from rules.engine.play_dice import Reward
from rules.engine.renames import name_after
from rules.engine.roll_results import Earnings
from rules.engine.step import AnyStep
from rules.games.custom.game import Game
from rules.games.custom.marks import mark_of
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import Tick
from rules.games.custom.steps.gm_steps import Award
from rules.games.custom.steps.sheet_changes import amounts_gained, is_unrated


def players_awards(game: Game) -> dict[str, AnyStep]:
    return {name: Award(name=name) for name, award in game.awards.items() if award.players}


def reward_for(sheet: Sheet, game: Game, earnings: Earnings) -> Reward:
    """Return what a roll's earnings come to now, after any renames and edits of the game since the roll."""
    renamed = partial(name_after, game.renames_to_follow(earnings.renames, earnings.lineage))
    values, reward = sheet.values(game), Reward({}, {}, [])
    if earnings.award:
        if name := find_name(renamed("award", earnings.award), game.awards):
            award = Award(name=name)
            reward.steps[_award_in_words(sheet, game, award)] = award
        else:
            reward.notes.append(f"The game no longer has the award “{earnings.award}”.")
    if earnings.tick:
        tick = Tick(name=renamed("stat", earnings.tick))
        if tick.try_on(sheet, game):
            reward.steps[tick.describe()] = tick
        elif not values.find_stat(tick.name):
            reward.notes.append(f"The sheet no longer has {earnings.tick} to tick.")
    for track, amount in earnings.marks.items():
        if name := find_name(renamed("track", track), game.tracks):
            reward.marks[mark_of(values, game.tracks[name]).key] = amount
        else:
            reward.notes.append(f"The game no longer has {track} to mark.")
    return reward


def _award_in_words(sheet: Sheet, game: Game, award: Award) -> str:
    """Return what an award would do, such as "XP +1, Gain Second Wind", or else its name."""
    was, now = sheet.values(game), (award.try_on(sheet, game) or sheet).values(game)
    changes = (
        f"{'Gain' if gain > 0 else 'Lose'} {name}" if is_unrated(now, name) else f"{name} {gain:+}"
        for name, gain in amounts_gained(was, now).items()
    )
    return ", ".join(changes) or award.name
