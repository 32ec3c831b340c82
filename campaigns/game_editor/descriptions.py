"""A thing's description, which is its library row's. It is written at once, and outlasts the game draft.

A thing that is in play has its row under the name and group that it has there. The row of a thing that is
only in the game draft is UNFILED, so that no player sees it until the game is saved.
"""

from campaigns.campaign.models import Campaign
from campaigns.common.editing import Edit
from campaigns.game_editor.access import game_in_play
from campaigns.game_editor.merging import Clash
from campaigns.game_editor.parts import pending_renames
from campaigns.game_editor.things import groups_of_things
from campaigns.library.operations import write_description
from rules.engine.library.rows import RowValues
from rules.engine.model import Json
from rules.engine.renames import name_after, taken_back
from rules.engine.spelling import match_key
from rules.games.custom.constructs.group import GROUP
from rules.games.custom.constructs.rule import STAT

# A kind that no game has.
UNFILED = ""


def row_of(campaign: Campaign, definition: Json, name: str) -> RowValues:
    """Return the library row of a thing in the game draft. If it has none, return the blank one to fill."""
    renames = pending_renames(definition, campaign.house_rules)
    old_name = name_after(taken_back(renames), STAT, name)
    stat = game_in_play(campaign).stats.get(old_name)
    if stat and name_after(renames, STAT, old_name) == name:
        kinds, name = [stat.group.name], old_name
    else:
        # The library may have had a row for it before the game listed it.
        group = groups_of_things(definition).get(name, UNFILED)
        kinds = [name_after(taken_back(renames), GROUP, group), UNFILED]
    rows, key = campaign.library_rows.filter(kind__in=kinds), match_key(name)
    found = {kind: pk for pk, kind, each in rows.values_list("pk", "kind", "name") if match_key(each) == key}
    stored = (rows.get(pk=found[kind]).as_row() for kind in kinds if kind in found)
    return next(stored, RowValues(kinds[-1], name))


def description_clashes(row: RowValues, edit: Edit | None) -> list[Clash]:
    if edit and row.description not in (edit.before, edit.after):
        return [Clash.at((edit.label,), row.description or None)]
    return []


def keep_description(
    campaign: Campaign, definition: Json, name: str, old_row: RowValues, edit: Edit | None
) -> None:
    """Write a thing's edited description, or else bring it from `old_row`, its row before a rename."""
    row = row_of(campaign, definition, name)
    if edit:
        write_description(campaign, row, str(edit.after))
    elif old_row.description and not row.description and name in groups_of_things(definition):
        write_description(campaign, row, old_row.description)
    else:
        return
    if old_row.kind == UNFILED and old_row.key != row.key:
        write_description(campaign, old_row, "")
