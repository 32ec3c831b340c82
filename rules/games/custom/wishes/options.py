"""The things and ratings that a player can wish for. A secret library row is never among them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.engine.catalog import item_key
from rules.engine.draft import Draft
from rules.engine.library.contents import Library, WriteInPolicy
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.spelling import find_match, match_key, search_by_words
from rules.engine.wishes import Wish, WishOption
from rules.games.custom.choices import can_add_stats
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.typed_stats import check_new_name, find_stat
from rules.games.custom.values import SheetValues

# How many steps away a wish can be.
MAX_STEPS = 20
# A stat that rises by an amount, as a percentage does, is wished for in multiples of this.
STRIDE = 5


def stat_of(values: SheetValues, wish: Wish) -> Stat | None:
    """Return the stat that is wished for, or None if the game no longer has it or a place for it."""
    with suppress(Refusal):
        return values.find_stat(wish.name) or find_stat(values, wish.name, wish.kind, wish.under)
    return None


def next_value(library: Library, stat: Stat, value: int) -> int | None:
    """Return the stat's next value, or None if it has none. A library row may allow only some."""
    row = library.find(item_key(stat.group.name, stat.name), with_secrets=False)
    if row and row.point_values and stat.group.is_list:
        return next((each for each in row.point_values if each > value), None)
    return stat.group.value_above(value)


def options(draft: Draft[Sheet, Game], search: str, wishes: Sequence[Wish]) -> list[WishOption]:
    """Return what has every word of the search and could still rise, with what the character has first."""
    values, library = draft.sheet.values(draft.house), draft.ruleset.library

    def words(stat: Stat) -> str:
        described = library.search_text(item_key(stat.group.name, stat.name), with_secrets=False)
        return " ".join([*map(match_key, (stat.group.name, *stat.effects.tags)), described])

    stats = sorted(_known_stats(values, library, wishes), key=lambda stat: values.value(stat) <= 0)
    return [
        WishOption(_wish_for(stat, min(ratings)), ratings)
        for stat in search_by_words(stats, search, lambda stat: stat.name, words)
        if (ratings := _ratings(values, library, stat))
    ]


def write_ins(draft: Draft[Sheet, Game], name: str) -> list[Wish]:
    values, library = draft.sheet.values(draft.house), draft.ruleset.library
    try:
        check_new_name(draft.house, name)
    except InvalidValue:
        return []
    if find_match(name, (stat.name for stat in _known_stats(values, library, ()))):
        return []
    return [
        _wish_for(group.new_stat(name, under), value)
        for group in _groups_to_add_to(values)
        if library.write_in_policy(group.name) is not WriteInPolicy.NO
        and (value := group.value_above(group.start)) is not None
        for under in _parents(values, group)
    ]


def _wish_for(stat: Stat, value: int) -> Wish:
    return Wish.model_construct(kind=stat.group.name, name=stat.name, under=stat.under or None, value=value)


def _parents(values: SheetValues, group: Group) -> list[str]:
    return [stat.name for stat in values.members(values.book.groups[group.under])] if group.under else [""]


def _choices_ahead(values: SheetValues) -> Iterator[Choice]:
    """Yield the choices that could still give something, unlike a species, which is picked once for good."""
    growing = {name for stat in values.book.stats.values() for name in stat.effects.picks}
    for choice in (each for each in values.book.choices.values() if not each.record):
        is_fixed = choice.name not in growing and not (choice.count and choice.count.constant is None)
        if not is_fixed or choice.swap is not None or values.picks_left(choice) > 0:
            yield choice


def _groups_to_add_to(values: SheetValues) -> list[Group]:
    pools = {name for choice in _choices_ahead(values) if can_add_stats(choice) for name in choice.pools}
    groups = values.book.groups.values()
    return [group for group in groups if group.is_open and (group.raise_rule or group.name in pools)]


def _known_stats(values: SheetValues, library: Library, wishes: Sequence[Wish]) -> list[Stat]:
    """Return the stats that a player can come by: the game's, the sheet's, the library's and those wished."""
    game = values.book
    given = {name for stat in game.stats.values() for name in stat.effects.grants}
    given |= {name for choice in _choices_ahead(values) for name in choice.pools}
    given |= {name for option in game.options.values() for name in option.gives}
    stats = [stat for group in game.groups.values() for stat in values.members(group)]
    stats += filter(None, (stat_of(values, wish) for wish in (*_library_wishes(values, library), *wishes)))
    by_name = {stat.name: stat for stat in stats}
    return [stat for stat in by_name.values() if stat.raise_rule or {stat.name, stat.group.name} & given]


def _library_wishes(values: SheetValues, library: Library) -> Iterator[Wish]:
    for group in _groups_to_add_to(values):
        for row in library.rows(group.name, with_secrets=False):
            yield _wish_for(group.new_stat(row.name, row.under), 1)


def _ratings(values: SheetValues, library: Library, stat: Stat) -> dict[int, str]:
    """Return the values ahead of the stat. A cap that depends on the sheet may rise, so it isn't applied."""
    ahead: list[int] = []
    value, cap = values.value(stat), stat.max.constant if stat.max else None
    moves_by_amount = bool(stat.raise_rule and stat.raise_rule.by)
    for _ in range(MAX_STEPS):
        above = value + STRIDE - value % STRIDE if moves_by_amount else next_value(library, stat, value)
        if above is None or (cap is not None and value >= cap):
            break
        ahead.append(value := above if cap is None else min(above, cap))
    return {each: values.rating(stat, each) if stat.has_ratings else "" for each in ahead}
