"""Carrying a change of game to all that is outside the ledger: its renames, and an uploaded file's rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from campaigns.advancement.renames import rename_in_campaign
from campaigns.campaign.models import Campaign
from campaigns.game_editor.access import game_in_play
from campaigns.game_editor.descriptions import UNFILED
from campaigns.game_editor.models import GameDraft
from campaigns.library.files import ImportPlan, as_table_rows, plan_import
from campaigns.library.loading import library_of
from campaigns.library.models import ScopedRow
from campaigns.library.operations import rewrite_library
from campaigns.library.scopes import sheets_of
from rules.engine.catalog import Catalog, item_key
from rules.engine.library.contents import Library
from rules.engine.library.renaming import with_new_names
from rules.engine.library.rows import RowValues
from rules.engine.model import Json
from rules.engine.names import find_name, without
from rules.engine.renames import Renames, item_after, keys_after, name_after
from rules.engine.spelling import find_match, match_key
from rules.games.custom import CUSTOM
from rules.games.custom.constructs import IN_FORMULAS
from rules.games.custom.constructs.group import GROUP
from rules.games.custom.constructs.rule import STAT
from rules.games.custom.constructs.shared import Shared
from rules.games.custom.files import SHARED_AS
from rules.games.custom.game import Game


def carry_over(campaign: Campaign, game: Game) -> None:
    """Prepare the campaign for its next game. Call it under the campaign's lock."""
    old, stored = game_in_play(campaign), campaign.write_in_policies
    # The policies of a shared sheet that is out of the game wait for it to come back.
    policies = {
        campaign.kind_after(each, game): stored[each] for each in stored if each not in sheets_of(campaign)
    }
    for shared_as, was in sheets_in_play(campaign, game).items():
        if renames := game.for_sheet(shared_as).renames_since(old.for_sheet(was)):
            rename_in_campaign(campaign, renames, was)
        if was in stored:
            policies[shared_as] = keys_after(renames, GROUP, stored[was])
    after = rows_after(campaign, game)
    rewrite_library(campaign, lambda each: fitted_to(game, after(each)), policies)


def sheets_in_play(campaign: Campaign, game: Game) -> dict[str, str]:
    """Return the present `shared_as` of each kind of sheet, by the one that it has in the next game."""
    return {campaign.kind_after(each, game): each for each in sheets_of(campaign)}


def rows_after(campaign: Campaign, game: Game) -> Callable[[ScopedRow], ScopedRow]:
    """Return a function that gives a library row the next game's names, and its thing's group there."""
    in_play, stored = sheets_in_play(campaign, game), defaultdict(list)

    @cache
    def sheet_after(shared_as: str, kind: str) -> str:
        if kind == UNFILED:
            return find_name(shared_as, game.shared) or shared_as
        return campaign.kind_after(shared_as, game)

    for shared_as, kind, name in campaign.library_rows.values_list("shared_as", "kind", "name"):
        stored[sheet_after(shared_as, kind)].append((kind, name))

    @cache
    def within(shared_as: str) -> Callable[[RowValues], RowValues]:
        old = _game_before(campaign, game, shared_as)
        library = (
            library_of(campaign, in_play[shared_as]) if shared_as in in_play else Library(_catalog_of(old))
        )
        return _rows_after_in_one_game(old, game.for_sheet(shared_as), library, stored[shared_as])

    def after(each: ScopedRow) -> ScopedRow:
        shared_as = sheet_after(each.shared_as, each.row.kind)
        return ScopedRow(shared_as, within(shared_as)(each.row))

    return after


def _game_before(campaign: Campaign, game: Game, shared_as: str) -> Game:
    """Return the rules in play for one of the next game's kinds of sheet. A new kind's are empty."""
    was = sheets_in_play(campaign, game).get(shared_as)
    return Game.read({"title": shared_as}) if was is None else game_in_play(campaign).for_sheet(was)


def _rows_after_in_one_game(
    old: Game, game: Game, library: Library, stored: Sequence[tuple[str, str]]
) -> Callable[[RowValues], RowValues]:
    """Return what `rows_after` does for one library. `stored` has the kind and name of each of its rows."""
    renames = game.renames_since(old)
    had = {
        match_key(name_after(renames, STAT, name)): name_after(renames, GROUP, stat.group.name)
        for name, stat in old.stats.items()
    }
    has = {match_key(name): stat.group.name for name, stat in game.stats.items()}
    filed = {
        item_key(name_after(renames, GROUP, kind), name_after(renames, STAT, name)) for kind, name in stored
    }

    def after(row: RowValues) -> RowValues:
        row = row if row.kind == UNFILED else row_after(renames, library, row)
        if (group := has.get(key := match_key(row.name))) is None or row.kind != had.get(key, UNFILED):
            return row
        return row if row.kind == UNFILED and item_key(group, row.name) in filed else row._replace(kind=group)

    return after


def _catalog_of(game: Game) -> Catalog:
    """Return the catalog of the game's system, which is built only once."""
    return CUSTOM.for_house_rules(game).rules.catalog


def fitted_to(game: Game, each: ScopedRow) -> ScopedRow:
    return each._replace(row=fitted_row(each.row, _catalog_of(game.for_sheet(each.shared_as))))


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


def plan_uploaded_rows(
    game_draft: GameDraft, game: Game, stored: Sequence[ScopedRow]
) -> dict[str, ImportPlan]:
    """Return what importing the game draft's rows would do to each library, given `stored_rows_after`."""
    uploaded, plans = defaultdict(list), {}
    for cells in game_draft.rows_json:
        uploaded[cells.get(SHARED_AS, "")].append(without(cells, SHARED_AS))
    for written, given in uploaded.items():
        renamed = name_after(game.renames_since(None), Shared.kind, written)
        if (shared_as := find_name(renamed, ["", *game.shared])) is not None:
            old, new = _game_before(game_draft.campaign, game, shared_as), game.for_sheet(shared_as)
            library = Library(_catalog_of(new), (each.row for each in stored if each.shared_as == shared_as))
            plans[shared_as] = _plan_rows(given, old, new, library)
    return plans


def stored_rows_after(campaign: Campaign, game: Game) -> list[ScopedRow]:
    """Return every row as `carry_over` would leave it, with those that are out of sight now or then."""
    after = rows_after(campaign, game)
    return [fitted_to(game, after(row.as_scoped_row())) for row in campaign.library_rows.all()]


def _plan_rows(given: Sequence[Json], old: Game, game: Game, library: Library) -> ImportPlan:
    renames = game.renames_since(old)
    lasting = [each for each in renames if each in game.renames_since(None)]
    # The requirements are read with the old game's names, since those are the ones to replace.
    empty = Library(_catalog_of(old))
    rows = []
    for cells in given:
        row = fitted_row(row_after(lasting, empty, RowValues(**cells)), library.catalog)
        if row.kind in game.groups:
            rows.append(_over_known_row(row, list(cells), library))
    return plan_import(as_table_rows(rows), library)


def _over_known_row(row: RowValues, columns: Sequence[str], library: Library) -> RowValues:
    """Return a file's row, with what the library has for it in the columns that the file leaves out."""
    if (known := library.find(row.key, with_secrets=True)) is None:
        return row
    merged = known._replace(**{column: getattr(row, column) for column in columns})
    # A download without the secret rows says nothing of the requirements that name them.
    is_as_downloaded = merged.requires == library.as_shown(known, with_secrets=False).requires
    return merged._replace(requires=known.requires) if is_as_downloaded else merged
