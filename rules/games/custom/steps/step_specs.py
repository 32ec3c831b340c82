"""The forms for steps: one that adds a name to each group, and the GM's tools."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rules.engine.catalog import NameField
from rules.engine.forms import StepSpec, field_key, field_schema, group_schema
from rules.engine.model import Json
from rules.engine.refusals import InvalidValue, Malformed, Problem, Refusal
from rules.engine.spelling import in_dictionary_order
from rules.games.custom.choices import can_add_stats
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.steps.basic_steps import Raise
from rules.games.custom.steps.choice_steps import ChoicePick
from rules.games.custom.steps.gm_steps import Award, EndSession, Rename, Set
from rules.games.custom.typed_stats import find_stat, read_stat


def add_key(group: Group) -> str:
    return f"add_{field_key(group.name)}"


def write_in_key(choice: Choice, group: Group) -> str:
    return f"pick_{field_key(choice.name)}_in_{field_key(group.name)}"


def names_in(group: str) -> str:
    """Return the key of the suggestions that hold a group's names."""
    return f"in_{field_key(group)}"


def suggestions(game: Game, sheet: Sheet) -> Mapping[str, Sequence[str]]:
    values = sheet.values(game)
    members = {name: [stat.name for stat in values.members(group)] for name, group in game.groups.items()}
    parent_groups = dict.fromkeys(group.under for group in game.groups.values() if group.under)
    return {names_in(name): names for name, names in members.items()} | {
        "awards": [*game.points, *game.awards],
        "stats": [name for names in members.values() for name in names],
        "parents": [name for group in parent_groups for name in members[group]],
        "added": in_dictionary_order(values.added),
    }


def suggesting(source: str, title: str, *, only: bool = False) -> Json:
    return field_schema("string", title, **{"x-suggest": source, "x-suggest-only": only})


def step_specs(game: Game, labels: Mapping[str, str]) -> Iterator[StepSpec]:
    """Yield the game's forms. `labels` says what one of each group is called."""
    open_groups = [group for group in game.groups.values() if group.is_open]
    for group in game.groups.values():
        if group.raise_rule and (group.is_open or group.is_list):
            yield _add_spec(game, group, labels[group.name])
    for choice in game.choices.values():
        pools = (game.groups.get(name) for name in choice.pools)
        for group in (each for each in pools if each and each.is_open and can_add_stats(choice)):
            yield _write_in_spec(game, choice, group, labels[group.name])
    if awards := [*game.points, *game.awards]:
        name = suggesting("awards", "What they get", only=True) | (
            {} if awards[1:] else {"default": awards[0]}
        )
        times = field_schema("integer", "How many", default=1, minimum=1)
        fields = {"name": name, "times": times}
        yield replace(StepSpec.of(Award), schema=group_schema(fields, required=["name"]))
    if game.groups:
        yield _set_spec(game, open_groups)
    if open_groups:
        yield _rename_spec(open_groups)
    yield StepSpec.of(EndSession)


def _add_spec(game: Game, group: Group, label: str) -> StepSpec:
    has_points = group.is_list and group.has_ratings
    fields = {"name": field_schema("string", label[:1].upper() + label[1:])}
    if has_points:
        fields["to"] = field_schema("integer", "Rating", default=group.value_above(0), minimum=1)
    if group.under:
        fields["under"] = suggesting(names_in(group.under), "Under", only=True)
    return StepSpec(
        step_type=Raise,
        key=add_key(group),
        title=f"Add this {label}",
        name_fields=(
            NameField(
                group.name, adds=True, points="to" if has_points else "", under="under" if group.under else ""
            ),
        ),
        schema=group_schema(fields, required=["name", "under"]),
        to_step=lambda typed, sheet: typed | {"group": group.name},
    )


def _write_in_spec(game: Game, choice: Choice, group: Group, label: str) -> StepSpec:
    def to_step(typed: Json, sheet: Sheet) -> Json:
        is_listed = isinstance(game.find(typed.get("name", "")), Stat)
        return typed | {"choice": choice.name} | ({} if is_listed else {"group": group.name})

    fields = {"name": field_schema("string", label[:1].upper() + label[1:])}
    if group.under:
        fields["under"] = suggesting(names_in(group.under), "Under", only=True)
    return StepSpec(
        step_type=ChoicePick,
        key=write_in_key(choice, group),
        title=f"Pick this {label}",
        name_fields=(NameField(group.name, adds=True, under="under" if group.under else ""),),
        schema=group_schema(fields, required=list(fields)),
        to_step=to_step,
        has_library_picker=False,
        is_offered=lambda sheet: sheet.values(game).picks_left(choice) > 0,
        is_picked_on_leaving=True,
    )


def _set_spec(game: Game, open_groups: Sequence[Group]) -> StepSpec:
    fields = {
        "name": suggesting("stats", "Stat"),
        "to": field_schema(
            "string", "To", description="As the sheet shows it. In a list, 1 gives it and 0 takes it away."
        ),
    }
    if open_groups:
        fields["group"] = field_schema(
            "string", "Group, if it is new", enum=[group.name for group in open_groups]
        )
    if has_parents := any(group.under for group in open_groups):
        fields["under"] = suggesting("parents", "Under, if it is new", only=True)
    name_field = NameField(
        "", kind_path="group", adds=True, points="to", under="under" if has_parents else ""
    )
    return replace(
        StepSpec.of(Set),
        name_fields=(name_field,) if open_groups else (),
        schema=group_schema(fields, required=["name", "to"]),
        to_step=partial(_read_rating, game),
    )


def _read_rating(game: Game, typed: Json, sheet: Sheet | None) -> Json:
    """Return the step's JSON with the typed rating as a value. A score needs one sheet to be read on."""
    if not {"name", "to"} <= typed.keys():
        return typed
    values = (sheet or Sheet()).values(game)
    try:
        stat = find_stat(values, typed["name"], typed.get("group"), typed.get("under"))
    except Refusal as refusal:
        cure = "" if sheet else " To set something that a character added, tick that character alone."
        raise Malformed(
            Set.title, [Problem(("name",), f"can't be set. {refusal}{cure}".removesuffix("."))]
        ) from None
    try:
        if stat.score and sheet is None:
            raise InvalidValue("is a score, which differs from sheet to sheet. Tick one character")
        return typed | {"to": read_stat(values, stat, typed["to"])}
    except InvalidValue as error:
        raise Malformed(Set.title, [Problem(("to",), str(error))]) from None


def _rename_spec(open_groups: Sequence[Group]) -> StepSpec:
    fields = {
        "kind": field_schema("string", "Group", enum=[group.name for group in open_groups]),
        "name": suggesting("added", "Current name"),
        "to": field_schema("string", "New name"),
    }
    return replace(StepSpec.of(Rename), schema=group_schema(fields, required=list(fields)))
