"""The character form: a field for each listed stat, in its own notation, and rows for the rest."""

from collections.abc import Iterator, Mapping
from functools import partial

from rules.engine.forms import FieldNote, SheetSpec, field_key, field_schema, group_schema
from rules.engine.model import Json
from rules.engine.renames import Renames, key_after, name_after
from rules.engine.spelling import in_dictionary_order
from rules.games.custom.catalog import GROUP_PREFIX, group_field
from rules.games.custom.character_form.choice_form import CHOICES, TICKS, ChoiceFields
from rules.games.custom.character_form.sheet_form_fields import (
    fixed_stats,
    follows_others,
    has_row,
    left_over_fields,
    text_of,
    usual_value,
    write_field,
)
from rules.games.custom.character_form.sheet_form_reading import to_sheet
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.display import LEFT_OVER, SESSIONS
from rules.games.custom.game import Game
from rules.games.custom.origins import explain_stat
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.step_specs import names_in, suggesting
from rules.games.custom.values import SheetValues


def sheet_spec(game: Game, labels: Mapping[str, str], *, is_start: bool) -> SheetSpec:
    """Return the form for a starting sheet or a correction. `labels` has "skill" for Skills, and so on."""
    choices = ChoiceFields(game, is_start)
    return SheetSpec(
        schema=partial(_schema, choices, labels),
        to_fields=partial(_to_fields, choices),
        to_sheet=partial(to_sheet, choices),
        notes=partial(_notes, choices),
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
        case [choice, *rest] if part == CHOICES:
            within = [key_after(renames, "choice", choice), *rest]
            text = name_after(renames, "stat", text) if rest[-1:] == ["name"] else text
        case [] if part == TICKS:
            text = name_after(renames, "stat", text)
        case ["listed", stat]:
            within = ["listed", key_after(renames, "stat", stat)]
        case ["added", _, "key"] | ["added", _, "value", "under"]:
            text = name_after(renames, "stat", text)
    return ".".join([part, *within]), text


def _schema(choices: ChoiceFields, labels: Mapping[str, str], base: Sheet) -> Json:
    game = choices.game
    values, count = base.values(game), partial(field_schema, "integer", default=0, minimum=0)
    numbers = {field_key(name): count(name) for name in game.points} | {"sessions": count(SESSIONS)}
    fields = {"numbers": group_schema(numbers, "So far")}
    fields |= {
        group_field(group): _group_schema(choices, values, group, labels[name])
        for name, group in game.groups.items()
    }
    if left_over := left_over_fields(values):
        boxes = {
            key: field_schema("boolean", f"Keep {name}", default=True) for key, (_, name) in left_over.items()
        }
        fields["left_over"] = group_schema(boxes, LEFT_OVER)
    return group_schema(fields | choices.schema())


def _stats_left_blank(choices: ChoiceFields, values: SheetValues, group: Group) -> set[Stat]:
    """Return the stats whose fields are blank at their start. A new sheet has a whole group blank or none."""
    stats = fixed_stats(group)
    following = {stat for stat in stats if follows_others(values, stat)}
    return set(stats) if following and choices.is_start else following


def _what_to_type(group: Group, has_blanks: bool) -> str:
    if group.has_scores and group.has_ratings:
        noun = {"bonus": "bonus, such as +5,", "die code": "die code"}.get(group.show, "number")
        total = f"Type the whole {noun} with all that counts towards it, and not just the ranks."
    elif has_blanks:
        total = "Type the total, with any bonuses."
    else:
        return ""
    return total + (" Leave blank what is still as it starts." if has_blanks else "")


def _group_schema(choices: ChoiceFields, values: SheetValues, group: Group, label: str) -> Json:
    fields, blank = {}, _stats_left_blank(choices, values, group)
    if fixed := fixed_stats(group):
        fields["listed"] = group_schema(
            {
                field_key(stat.name): _rating_field(group, stat.name, None if stat in blank else stat.start)
                for stat in fixed
            },
            group.name,
        )
    if group.is_open or len(values.members(group)) > len(fixed):
        row = (
            {"value": _rating_field(group, "Rating", None if group.score else usual_value(group))}
            if group.has_ratings
            else {}
        )
        if group.under:
            row["under"] = suggesting(names_in(group.under), "Under")
        names = {
            "propertyNames": {"title": label[:1].upper() + label[1:]},
            "x-suggest": names_in(group.name) if group.is_list else "",
        }
        fields["added"] = group_schema({}, group.name, additionalProperties=group_schema(row), **names)
    return group_schema(fields, group.name, description=_what_to_type(group, bool(blank)))


def _rating_field(group: Group, title: str, default: int | None) -> Json:
    return field_schema(
        "string", title, default=None if default is None else write_field(group, default, default)
    )


def _to_fields(choices: ChoiceFields, sheet: Sheet) -> Json:
    game = choices.game
    values = sheet.values(game)
    numbers = {field_key(name): values.points[name] for name in game.points} | {"sessions": sheet.sessions}
    fields: Json = {"numbers": numbers, "left_over": dict.fromkeys(left_over_fields(values), True)}
    for group in game.groups.values():
        blank = _stats_left_blank(choices, values, group)
        unchanged = {stat for stat in blank if values.own_value(stat) == stat.start}
        stats = values.members_in_use(group) if group.is_list else []
        stats = [
            *(each for each in stats if each.is_listed),
            *in_dictionary_order(values.added_to(group), lambda stat: stat.name),
        ]
        rows = [stat for stat in stats if has_row(values, stat)]
        fields[group_field(group)] = {
            "listed": {
                field_key(stat.name): "" if stat in unchanged else text_of(values, stat)
                for stat in fixed_stats(group)
            },
            "added": {stat.name: {"value": text_of(values, stat), "under": stat.under} for stat in rows},
        }
    return fields | choices.to_fields(values)


def _notes(choices: ChoiceFields, base: Sheet, so_far: Sheet, typed: Json) -> Iterator[FieldNote]:
    values = so_far.values(choices.game)
    for group in choices.game.groups.values():
        for stat in fixed_stats(group):
            if values.additions(stat.name) or values.granted_by(stat):
                text = f"{values.rating(stat)}: {explain_stat(values, stat)}"
                yield FieldNote((group_field(group), "listed", field_key(stat.name)), text)
    yield from choices.notes(values, typed) if typed else ()
