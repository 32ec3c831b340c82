"""Adding to a game what a class's table names and the game lacks. Each function may raise Refusal."""

from campaigns.game_editor.parts import ANOTHER_NAME, refuse_used_name
from campaigns.game_editor.things import with_things
from rules.engine.model import Json
from rules.engine.names import clean_line, find_name
from rules.engine.refusals import InvalidValue, Refusal
from rules.games.custom.constructs import IN_FORMULAS, KINDS
from rules.games.custom.constructs.effects import CHOICE
from rules.games.custom.constructs.group import GROUP, Group
from rules.games.custom.constructs.keys import why_reserved
from rules.games.custom.constructs.rule import STAT


def _refuse_name(definition: Json, kind: str, name: str, cure: str) -> None:
    try:
        clean_line(name)
    except InvalidValue as error:
        raise Refusal(f"The name {error}.") from None
    if kind in IN_FORMULAS and (reason := why_reserved(name)):
        raise Refusal(reason)
    refuse_used_name(definition, kind, name, cure)


def with_new_part(definition: Json, kind: str, name: str, part: object, cure: str = ANOTHER_NAME) -> Json:
    _refuse_name(definition, kind, name, cure)
    return KINDS[kind].with_parts(definition, KINDS[kind].parts_in(definition) | {name: part})


def with_new_thing(definition: Json, group: str, name: str, table: Json) -> Json:
    _refuse_name(definition, STAT, name, ANOTHER_NAME)
    return with_things(definition, group, {name: table})


def with_list(definition: Json, name: str) -> tuple[Json, str]:
    """Return the game with a group of this name, which is a list if it is new, and the group's spelling."""
    groups = Group.parts_in(definition)
    if (known := find_name(name, groups)) and not Group.is_written_as_single(groups[known]):
        return definition, known
    return with_new_part(definition, GROUP, name, {"list": True, "names": [], "max": 1}), name


def with_new_choice(definition: Json, name: str, group: str, *, needs_approval: bool) -> Json:
    definition, group = with_list(definition, group)
    choice: Json = {"from": [group]} | ({"approval": True} if needs_approval else {})
    if not Group.parts_in(definition)[group].get("list"):
        # A rating, such as an ability's, can be raised by one pick after another.
        choice["each"] = 99
    return with_new_part(definition, CHOICE, name, choice)
