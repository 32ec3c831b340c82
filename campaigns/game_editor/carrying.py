"""Carrying a change of game, and its renames, to all that is outside the ledger."""

from campaigns.advancement.renames import rename_in_campaign
from campaigns.campaign.models import Campaign
from campaigns.game_editor.access import game_in_play
from campaigns.library.loading import library_of
from campaigns.library.operations import rewrite_library
from rules.engine.catalog import Catalog
from rules.engine.library.contents import Library
from rules.engine.library.renaming import with_new_names
from rules.engine.library.rows import RowValues
from rules.engine.renames import Renames, item_after, keys_after, name_after
from rules.engine.spelling import find_match
from rules.games.custom import CUSTOM
from rules.games.custom.constructs import IN_FORMULAS
from rules.games.custom.game import Game


def carry_over(campaign: Campaign, game: Game) -> None:
    """Prepare the campaign for its next game. Call it under the campaign's lock."""
    if renames := game.renames_since(game_in_play(campaign)):
        rename_in_campaign(campaign, renames)
    policies = keys_after(renames, "group", campaign.write_in_policies)
    library, catalog = library_of(campaign), CUSTOM.for_house_rules(game).rules.catalog
    rewrite_library(campaign, lambda row: fitted_row(row_after(renames, library, row), catalog), policies)


def fitted_row(row: RowValues, catalog: Catalog) -> RowValues:
    """Return the row without points or a parent that its group can't have, so that it can still be used."""
    if (kind := catalog.by_key.get(row.kind)) is None:
        return row
    can_be_under = kind.under and (kind.has_other_parents or find_match(row.under, kind.parents))
    return row._replace(points=row.points if kind.points else "", under=row.under if can_be_under else "")


def row_after(renames: Renames, library: Library, row: RowValues) -> RowValues:
    """Return a library row with the new names, in its requirements too."""
    row = with_new_names(row, library, lambda kind, name: name_after(renames, IN_FORMULAS, name))
    return RowValues(**item_after(renames, row._asdict()))._replace(
        under=name_after(renames, "stat", row.under)
    )
