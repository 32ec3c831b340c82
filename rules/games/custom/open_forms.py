"""Following a change of the game in the fields of a form that was opened before it."""

from collections.abc import Collection, Sequence
from functools import partial

from rules.engine.forms import CLOSE_OUT_FORM, SHEET_FORM, TEXTS_FORM, field_key
from rules.games.custom.definition import Renaming
from rules.games.custom.renaming import name_after

GROUP_PREFIX = "group_"
TICKS = {"true": 1, "false": 0}


def key_after(renames: Sequence[Renaming], kinds: Collection[str], key: str) -> str:
    """Return the `field_key` that something of these kinds has after the renames."""
    for each in renames:
        if each.kind in kinds and field_key(each.old) == key:
            key = field_key(each.new)
    return key


def field_after(renames: Sequence[Renaming], form: str, path: str, text: str) -> tuple[str, str]:
    """Return a field's path and text with the new names."""
    key, name = partial(key_after, renames), partial(name_after, renames)
    if form == CLOSE_OUT_FORM:
        return key(["balance", "award"], path), text
    if form == TEXTS_FORM:
        return key(["text"], path), text
    if form == SHEET_FORM:
        return _sheet_field_after(renames, path, text)
    match form, path:
        case "award", "name":
            return path, name("award", name("balance", text))
        case _, "name" | "under":
            return path, name("stat", text)
        case _, "group" | "kind":
            return path, name("group", text)
    return path, text


def _sheet_field_after(renames: Sequence[Renaming], path: str, text: str) -> tuple[str, str]:
    part, *within = path.split(".")
    if part.startswith(GROUP_PREFIX):
        part = GROUP_PREFIX + key_after(renames, ["group"], part.removeprefix(GROUP_PREFIX))
    match within:
        case [balance] if part == "numbers":
            within = [key_after(renames, ["balance"], balance)]
        case ["listed", stat]:
            within = ["listed", key_after(renames, ["stat"], stat)]
        case ["added", _, "key"] | ["added", _, "value", "under"]:
            text = name_after(renames, "stat", text)
    return ".".join([part, *within]), text


def amount_as_asked(text: str, *, is_tick: bool) -> str:
    """Return a close-out's amount as its field takes it, since a tick can become a number, or the reverse."""
    if is_tick:
        return {str(number): tick for tick, number in TICKS.items()}.get(text.strip(), text)
    return str(TICKS.get(text, text))
