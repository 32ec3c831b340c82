"""Renaming a tag in a game's JSON. No sheet has tags, so nothing else needs to follow."""

from campaigns.game_editor.things import things_of, with_things
from rules.engine.model import Json
from rules.engine.names import find_name, normalize_name
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Group


def with_tag_renamed(definition: Json, old: str, new: str) -> Json:
    """Return the definition with the new tag on every thing and in every choice that had the old one."""

    def retagged(tables: dict[str, Json], key: str) -> dict[str, Json]:
        changed = {}
        for name, table in tables.items():
            is_one = isinstance(written := table.get(key, []), str)
            if find_name(old, tags := [written] if is_one else written):
                renamed = (new if find_name(each, [old]) else each for each in tags)
                distinct = list({normalize_name(each): each for each in renamed}.values())
                changed[name] = table | {key: new if is_one else distinct}
        return changed

    for name, group in Group.parts_in(definition).items():
        if things := retagged(things_of(name, group), "tags"):
            definition = with_things(definition, name, things)
    choices = Choice.parts_in(definition)
    return Choice.with_parts(definition, choices | retagged(choices, "tag"))
