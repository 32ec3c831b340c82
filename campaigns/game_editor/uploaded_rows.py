"""What the library rows of an uploaded game file would do to a campaign's library."""

from collections.abc import Sequence

from campaigns.game_editor.access import game_in_play
from campaigns.game_editor.carrying import fitted_row, row_after
from campaigns.game_editor.models import GameDraft
from campaigns.library.files import ImportPlan, as_cells, plan_import
from campaigns.library.loading import library_of
from rules.engine.library.contents import Library
from rules.engine.library.rows import RowValues
from rules.games.custom import CUSTOM
from rules.games.custom.definition import Renaming
from rules.games.custom.game import Game


def plan_uploaded_rows(game_draft: GameDraft, game: Game) -> ImportPlan:
    """Return what importing the game draft's rows would do once `game` is in play."""
    renames = game.renames_since(game_in_play(game_draft.campaign))
    library = _library_after(game_draft, game, renames)
    lasting, empty = [each for each in renames if each in game.renames_since(None)], Library(library.catalog)
    rows = []
    for cells in game_draft.rows_json:
        row = fitted_row(row_after(lasting, empty, RowValues(**cells)), library.catalog)
        if row.kind in game.groups:
            rows.append(_over_known_row(row, list(cells), library))
    return plan_import(as_cells(rows), library)


def _library_after(game_draft: GameDraft, game: Game, renames: Sequence[Renaming]) -> Library:
    """Return the library as `carry_over` would leave it, with any rows whose group comes back."""
    present, catalog = library_of(game_draft.campaign), CUSTOM.for_house_rules(game).rules.catalog
    stored = (row.as_row() for row in game_draft.campaign.library_rows.all())
    return Library(catalog, (fitted_row(row_after(renames, present, row), catalog) for row in stored))


def _over_known_row(row: RowValues, columns: Sequence[str], library: Library) -> RowValues:
    """Return a file's row, with what the library has for it in the columns that the file leaves out."""
    if (known := library.find(row.key, with_secrets=True)) is None:
        return row
    merged = known._replace(**{column: getattr(row, column) for column in columns})
    # A download without the secret rows says nothing of the requirements that name them.
    is_as_downloaded = merged.requires == library.as_shown(known, with_secrets=False).requires
    return merged._replace(requires=known.requires) if is_as_downloaded else merged
