"""Taking a group's free raise away when a form first has a choice pick from it, or a stage set it.

Players could otherwise take for nothing what the choice or the stage rations. The GM can give it back.
"""

from campaigns.game_editor.things import groups_of_things
from rules.engine.model import Json
from rules.engine.names import normalize_name, without
from rules.engine.words import join_words
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Group
from rules.games.custom.constructs.stage import Stage


def without_free_raises(before: Json, after: Json) -> Json:
    """Return `after`, in which no group that has just become rationed can be raised for nothing."""
    groups = Group.parts_in(after)
    closed = {
        name: without(groups[name], "raise")
        for name in _newly_rationed(before, after)
        if _is_free(groups[name])
    }
    return Group.with_parts(after, groups | closed) if closed else after


def closed_raises_in_words(before: Json, after: Json) -> str:
    """Return what `without_free_raises` has done between two definitions, or ""."""
    groups = Group.parts_in(after)
    names = join_words(name for name in _newly_rationed(before, after) if "raise" not in groups[name])
    return names and (
        f"Players can no longer raise or take {names} for nothing, since a choice or a stage now gives "
        "these. To allow that as well, edit the group and tick that they can."
    )


def _newly_rationed(before: Json, after: Json) -> list[str]:
    """Return the groups that were free to raise, and that only `after` rations."""
    free = [name for name, group in Group.parts_in(before).items() if _is_free(group)]
    rationed = _rationed(after) - _rationed(before) if free else set()
    return [name for name in free if name in rationed]


def _rationed(definition: Json) -> set[str]:
    holders = groups_of_things(definition) | {name: name for name in Group.parts_in(definition)}
    choices = (
        each.get("from", ()) for each in Choice.parts_in(definition).values() if not each.get("record")
    )
    stages = (each.get("stats", ()) for each in Stage.parts_in(definition).values())
    named = {normalize_name(name) for names in (*choices, *stages) for name in names}
    return {group for name, group in holders.items() if normalize_name(name) in named}


def _is_free(group: Json) -> bool:
    """Return whether it can be raised, and the GM has said nothing of how but that it needs approval."""
    has_own_prices = any(each.get("cost") or each.get("gives") for each in Group.members_of(group).values())
    return "raise" in group and not (without(group["raise"], "approval") or has_own_prices)
