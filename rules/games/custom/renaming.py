"""Renaming something in a game's definition, wherever that names it. The JSON may have other mistakes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy

from rules.engine.formulas.parsing import FormulaError, parse_formula
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.engine.renames import name_after, with_keys
from rules.games.custom.definition import Renaming
from rules.games.custom.rulebook import WORDS

# The definition's key for each kind of thing but a stat.
SECTIONS = {
    "balance": "points",
    "group": "groups",
    "derived number": "derived",
    "option": "options",
    "award": "awards",
    "track": "tracks",
    "text": "texts",
}
IN_FORMULAS = ("balance", "group", "stat", "derived number")
FORMULA_KEYS = ("max", "max_count", "score", "roll", "by", "requires", "approval", "times", "per")


def rename_in_definition(definition: Json, rename: Renaming) -> Json:
    """Return a copy with the new name. Its `renamed` is left as it is."""
    game = deepcopy(definition)

    def new_name(name: str) -> str:
        return name_after([rename], rename.kind, name)

    def rename_among(holder: Json, key: str) -> None:
        if isinstance(held := holder.get(key), dict):
            holder[key] = with_keys(held, new_name)
        elif held:
            holder[key] = new_name(held) if isinstance(held, str) else list(map(new_name, held))

    rename_among(game, SECTIONS.get(rename.kind, ""))
    if rename.kind in IN_FORMULAS:
        for table in _tables(game):
            for key in ("cost", "gives", "under", *["names"] * (rename.kind == "stat")):
                rename_among(table, key)
            _rename_in_formulas(table, FORMULA_KEYS, rename)
            for amounts in (table.get("cost", {}), table.get("gives", {})):
                _rename_in_formulas(amounts, amounts, rename)
        _rename_in_formulas(game.get("derived", {}), game.get("derived", {}), rename)
        for stats in (
            each["names"] for each in game.get("groups", {}).values() if isinstance(each.get("names"), dict)
        ):
            stats.update({name: new_name(under) for name, under in stats.items() if isinstance(under, str)})
    return game


def formulas_in(game: Json) -> list[str]:
    """Return every formula that the definition has as text."""
    sources = list(game.get("derived", {}).values())
    for table in _tables(game):
        sources += [*map(table.get, FORMULA_KEYS), *table.get("cost", {}).values()]
        sources += table.get("gives", {}).values()
    return [each for each in sources if isinstance(each, str)]


def _tables(game: Json) -> Iterator[Json]:
    """Yield every table that can hold a formula, or name a balance, a group or a stat."""
    tables = [
        *(each for key in ("groups", "options", "awards", "tracks") for each in game.get(key, {}).values()),
        *game.get("checks", ()),
    ]
    while tables:
        yield (table := tables.pop())
        stats = table["names"].values() if isinstance(table.get("names"), dict) else ()
        tables += [
            each for each in (*stats, *map(table.get, ("raise", "lower", "limit"))) if isinstance(each, dict)
        ]


def _rename_in_formulas(table: Json, keys: Iterable[str], rename: Renaming) -> None:
    # In a formula, such a name is the word, and not the thing that was given it by mistake.
    for key in () if find_name(rename.old, WORDS) else keys:
        if isinstance(table.get(key), str):
            with suppress(FormulaError):
                table[key] = parse_formula(table[key]).with_name(rename.old, rename.new)
