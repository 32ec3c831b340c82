"""How a wish stands: reached, waiting, in reach, or still in need of something."""

from rules.engine.facts import Change
from rules.engine.wishes import Wish, WishStatus
from rules.games.custom.constructs.group import Stat
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.values import SheetValues
from rules.games.custom.wishes.aim import Aim, OwnDraft, cost_of
from rules.games.custom.wishes.needs import needs
from rules.games.custom.wishes.options import stat_of


def lacking(sheet: Sheet, game: Game, wish: Wish) -> Change | None:
    stat = stat_of(values := sheet.values(game), wish)
    if stat is None or (value := values.value(stat)) >= wish.value:
        return None
    before = values.rating(stat) if value or not stat.group.is_list else None
    after = _wished_rating(values, stat, wish)
    return Change("", stat.name, before, after)


def status(draft: OwnDraft, wish: Wish) -> WishStatus:
    """Return how the wish stands, after the draft's picks and the waiting proposals."""
    values = draft.holds.sheet.values(draft.house)
    if (stat := stat_of(values, wish)) is None:
        return WishStatus(wish, wish.name, "The game no longer has this.")
    title = f"{stat.name} {_wished_rating(values, stat, wish)}".strip()
    if values.value(stat) >= wish.value:
        return WishStatus(wish, title, is_reached=True)
    if (if_approved := draft.holds.sheet_if_approved.values(draft.house).value(stat)) >= wish.value:
        return WishStatus(wish, title, f"It waits for the {draft.house.gm_title}.")
    aim = Aim(draft, stat, wish.value)
    tried = aim.attempt(draft)
    has = f"You have {values.rating(stat)}." if values.value(stat) or not stat.group.is_list else ""
    if if_approved > values.value(stat):
        has += f" This counts on the waiting proposal for {stat.name} {values.rating(stat, if_approved)}."
    elif tried.is_there and draft.holds.applicable and not aim.is_in_reach_alone:
        has += " This counts on a waiting proposal."
    if tried.refusal or not tried.is_there:
        text = " ".join(filter(None, [has, *needs(aim, tried)]))
        return WishStatus(wish, title, text.strip(), roll=aim.roll(tried))
    steps = tried.draft.steps[len(draft.steps) :]
    text = f"{has} It costs {cost_of(tried.draft) or 'nothing'}."
    return WishStatus(wish, title, text.strip(), is_in_reach=True, steps=steps, is_gated=tried.draft.gated)


def _wished_rating(values: SheetValues, stat: Stat, wish: Wish) -> str:
    """Return "" for a wish only to have a thing. A plain sword's score would read as a magic one's bonus."""
    is_only_had = stat.group.is_list and stat.score and wish.value == 1
    return values.rating(stat, wish.value) if stat.has_ratings and not is_only_had else ""
