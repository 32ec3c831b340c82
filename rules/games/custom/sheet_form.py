"""The character form: a field for each listed stat, in its own notation, and rows for the rest."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from rules.engine.forms import SheetSpec, field_key, field_schema, group_schema
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.engine.refusals import InvalidValue, Malformed, Path, Problem
from rules.engine.renames import Renames, key_after, name_after
from rules.games.custom.catalog import GROUP_PREFIX, group_field
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.display import LEFT_OVER, SESSIONS, shown_members
from rules.games.custom.game import Game
from rules.games.custom.notation import write_number
from rules.games.custom.rulebook import Quantity
from rules.games.custom.sheet import Sheet
from rules.games.custom.step_specs import names_in, suggesting
from rules.games.custom.typed_stats import place_new_stat, read_stat
from rules.games.custom.values import Added, SheetValues

SUBJECT = "The sheet isn't well-formed"


def sheet_spec(game: Game, labels: Mapping[str, str]) -> SheetSpec:
    """Return the form. `labels` has each group's singular, such as "skill" for Skills."""
    return SheetSpec(
        schema=partial(_schema, game, labels),
        to_fields=partial(_to_fields, game),
        to_sheet=partial(_to_sheet, game),
        field_after=_field_after,
    )


def _field_after(renames: Renames, path: str, text: str) -> tuple[str, str]:
    """Return a posted field's path and text with the new names."""
    part, *within = path.split(".")
    if part.startswith(GROUP_PREFIX):
        part = GROUP_PREFIX + key_after(renames, "group", part.removeprefix(GROUP_PREFIX))
    match within:
        case [balance] if part == "numbers":
            within = [key_after(renames, "balance", balance)]
        case ["listed", stat]:
            within = ["listed", key_after(renames, "stat", stat)]
        case ["added", _, "key"] | ["added", _, "value", "under"]:
            text = name_after(renames, "stat", text)
    return ".".join([part, *within]), text


def _fixed_stats(group: Group) -> list[Stat]:
    """Return the stats that have a field of their own. Any other is a row."""
    return [] if group.is_list else group.stats


def _left_over(values: SheetValues) -> dict[str, tuple[str, str]]:
    """Return the sheet's key and the name of each thing that the game no longer has, by its field."""
    held = {"points": values.left_over_points, "stats": values.left_over}
    return {f"{key}_{field_key(name)}": (key, name) for key, names in held.items() for name in names}


def _schema(game: Game, labels: Mapping[str, str], base: Sheet) -> Json:
    values, count = base.values(game), partial(field_schema, "integer", default=0, minimum=0)
    numbers = {field_key(name): count(name) for name in game.points} | {"sessions": count(SESSIONS)}
    fields = {"numbers": group_schema(numbers, "So far")}
    fields |= {
        group_field(group): _group_schema(values, group, labels[name]) for name, group in game.groups.items()
    }
    if left_over := _left_over(values):
        boxes = {
            key: field_schema("boolean", f"Keep {name}", default=True) for key, (_, name) in left_over.items()
        }
        fields["left_over"] = group_schema(boxes, LEFT_OVER)
    return group_schema(fields)


def _group_schema(values: SheetValues, group: Group, label: str) -> Json:
    fields = {}
    if fixed := _fixed_stats(group):
        fields["listed"] = group_schema(
            {field_key(stat.name): _rating_field(group, stat.name, stat.start) for stat in fixed}, group.name
        )
    if group.is_open or len(values.members(group)) > len(fixed):
        row = {"value": _rating_field(group, "Rating", _usual_value(group))} if group.has_ratings else {}
        if group.under:
            row["under"] = suggesting(names_in(group.under), "Under")
        names = {
            "propertyNames": {"title": label[:1].upper() + label[1:]},
            "x-suggest": names_in(group.name) * group.is_list,
        }
        fields["added"] = group_schema({}, group.name, additionalProperties=group_schema(row), **names)
    return group_schema(fields, group.name)


def _usual_value(group: Group) -> int:
    """Return the value of a row that is left blank."""
    return (group.value_above(0) or 1) if group.is_list else group.start


def _rating_field(group: Group, title: str, default: int) -> Json:
    return field_schema("string", title, default=None if group.score else _write(group, default, default))


def _write(group: Group, value: int, score: int) -> str:
    return group.label_by_value.get(value) or write_number(group.show, score)


def _text_of(values: SheetValues, stat: Stat) -> str:
    """Return what the stat's field shows. A score at its start is blank, so that it follows its parent."""
    value = values.value(stat)
    return "" if stat.score and value == stat.start else _write(stat.group, value, values.score(stat))


def _to_fields(game: Game, sheet: Sheet) -> Json:
    values = sheet.values(game)
    numbers = {field_key(name): values.points[name] for name in game.points} | {"sessions": sheet.sessions}
    fields: Json = {"numbers": numbers, "left_over": dict.fromkeys(_left_over(values), True)}
    for group in game.groups.values():
        fixed = _fixed_stats(group)
        rows = shown_members(values, group)[len(fixed) :]
        fields[group_field(group)] = {
            "listed": {field_key(stat.name): _text_of(values, stat) for stat in fixed},
            "added": {stat.name: {"value": _text_of(values, stat), "under": stat.under} for stat in rows},
        }
    return fields


class _Typed(NamedTuple):
    """One stat's field or row."""

    path: Path
    group: Group
    name: str
    text: str
    under: str | None = None

    @property
    def is_row(self) -> bool:
        return self.path[1] == "added"


def _typed_stats(game: Game, typed: Json) -> Iterator[_Typed]:
    """Yield the stats of each group, after those of the groups that its scores need."""
    for group in sorted(
        game.groups.values(), key=lambda each: game.ranks.get(Quantity(each.name, is_score=True), 0)
    ):
        key = group_field(group)
        listed, rows = (typed.get(key, {}).get(part, {}) for part in ("listed", "added"))
        for stat in _fixed_stats(group):
            yield _Typed(
                (key, "listed", field_key(stat.name)), group, stat.name, listed.get(field_key(stat.name), "")
            )
        for name, row in rows.items():
            known = find_name(name, (stat.name for stat in group.stats)) if group.is_list else None
            yield _Typed((key, "added", name), group, known or name, row.get("value", ""), row.get("under"))


def _to_sheet(game: Game, base: Sheet, typed: Json) -> Sheet:
    if not typed:
        # The form for a new character has no fields.
        return base
    before, problems = base.values(game), list[Problem]()
    entries = list(_typed_stats(game, typed))
    sheet = _with_rows(game, _kept(game, base, typed), entries, problems)
    problems += _misplaced(sheet.values(game), before, entries)
    if problems:
        raise Malformed(SUBJECT, problems)
    for group in dict.fromkeys(each.group for each in entries):
        values, stats = sheet.values(game), dict(sheet.stats)
        for each in (each for each in entries if each.group is group):
            try:
                stats[each.name] = _read_value(values, before, each)
            except InvalidValue as error:
                problems.append(Problem((*each.path, *["value"] * each.is_row), str(error)))
        sheet = sheet.replace(stats=stats)
    if problems:
        raise Malformed(SUBJECT, problems)
    return sheet.fitted_to(game)


def _kept(game: Game, base: Sheet, typed: Json) -> Sheet:
    """Return a blank sheet with the typed balances, and with all of `base` that has no field."""
    before, numbers = base.values(game), typed.get("numbers", {})
    dropped = [
        each for key, each in _left_over(before).items() if typed.get("left_over", {}).get(key) == "false"
    ]
    points = {name: held for name, held in before.left_over_points.items() if ("points", name) not in dropped}
    stats = {name: value for name, value in before.left_over.items() if ("stats", name) not in dropped}
    points = {name: numbers.get(field_key(name), 0) for name in game.points} | points
    try:
        sheet = Sheet.from_json({"points": points, "sessions": numbers.get("sessions", 0)})
    except Malformed as malformed:
        problems = (
            Problem(("numbers", field_key(str(each.path[-1]))), each.complaint) for each in malformed.problems
        )
        raise Malformed(SUBJECT, problems) from None
    in_lists = {stat.name for each in game.groups.values() if each.is_list for stat in before.members(each)}
    hidden = {name: value for name, value in before.stats.items() if value < 0 and name in in_lists}
    added = {name: place for name, place in before.added.items() if name in stats | hidden}
    return sheet.replace(stats=stats | hidden, added=added, used=base.fitted_to(game).used).fitted_to(game)


def _with_rows(game: Game, sheet: Sheet, entries: list[_Typed], problems: list[Problem]) -> Sheet:
    """Return the sheet with each row's name added, so that a row can be under another."""
    stats, added = dict(sheet.stats), dict(sheet.added)
    for each in (each for each in entries if each.is_row):
        listed = game.stats.get(each.name)
        if listed and listed.group is each.group and each.group.is_list:
            continue
        if known := find_name(each.name, stats):
            problems.append(Problem(each.path, f"has {known}, which is on this form already"))
        else:
            stats[each.name] = _usual_value(each.group)
            added[each.name] = Added.model_construct(
                group=each.group.name, under=each.under and " ".join(each.under.split())
            )
    return sheet.replace(stats=stats, added=added).fitted_to(game)


def _misplaced(values: SheetValues, before: SheetValues, entries: list[_Typed]) -> Iterator[Problem]:
    for each in entries:
        place = values.added.get(each.name)
        if each.is_row and place and place != before.added.get(each.name):
            try:
                place_new_stat(values, each.name, each.group.name, each.under)
            except InvalidValue as error:
                yield Problem(each.path[:2], f"has {each.name}, which {error}")


def _read_value(values: SheetValues, before: SheetValues, typed: _Typed) -> int:
    """Return the value. A field that is as the form showed it keeps its value, whatever its score becomes."""
    stat, was = values.find_stat(typed.name), before.find_stat(typed.name)
    assert stat
    shown = _text_of(before, was) if was and was.group.has_ratings else ""
    if was and typed.text == shown and (before.value(was) > 0 or not was.group.is_list):
        return before.value(was)
    if not typed.text:
        return _usual_value(typed.group) if typed.is_row else stat.start
    return read_stat(values, stat, typed.text)
