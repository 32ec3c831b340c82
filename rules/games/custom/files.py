"""Reading and writing a game file, which is TOML with a game's definition and perhaps its library."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import tomli
import tomlkit

from rules.engine import limits
from rules.engine.library.rows import MAX_ROWS, RowValues, read_row
from rules.engine.model import Json
from rules.engine.numbers import LARGEST
from rules.engine.refusals import Malformed, Refusal
from rules.engine.spelling import did_you_mean
from rules.games.custom.catalog import catalog_of
from rules.games.custom.game import Game
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.toml_layout import write_definition

# The largest library takes 5 MB, and the largest game is longer as TOML than as JSON.
MAX_FILE_BYTES = 8 * limits.MEGABYTE


class GameFile(NamedTuple):
    game: Game
    library: Sequence[RowValues] = ()
    # The library's rows again, each with only the columns that the file gave. Only reading fills this in.
    given_cells: Sequence[Json] = ()


def read_game_file(contents: bytes | str) -> GameFile:
    """Return the file's game and library, or raise a Refusal that says where it is wrong.

    A long file that was made to be slow can take minutes, so limit the time of a stranger's.
    """
    limits.check_size(len(contents), MAX_FILE_BYTES)
    data = _parse(contents)
    tables = data.pop("library", [])
    game = Game.read(data)
    rows = _read_rows(tables, game)
    given = [{key: getattr(row, key) for key in table} for row, table in zip(rows, tables, strict=True)]
    return GameFile(game, rows, given)


def _parse(contents: bytes | str) -> Json:
    """Parse with tomli. tomlkit, which writes our files, is many times slower, and tomllib lacks TOML 1.1."""
    try:
        text = contents.decode() if isinstance(contents, bytes) else contents
        return tomli.loads(text.removeprefix("\ufeff"))
    except UnicodeDecodeError:
        raise Refusal("A game file must be UTF-8 text. Save it as UTF-8, and try again.") from None
    except tomli.TOMLDecodeError as error:
        line = error.doc.split("\n")[error.lineno - 1].strip()[:80]
        cure = ' Quotes must be straight ones (").' if set(line) & set("“”„") else ""
        raise Refusal(f"Line {error.lineno} isn't TOML: {error.msg}, in “{line}”.{cure}") from None
    except (RecursionError, ValueError):
        raise Refusal("The file is nested too deeply, or has a number with too many digits.") from None


def has_comments(text: str) -> bool:
    """Return whether the TOML has a comment, which is a # that isn't in one of its keys or values."""
    # Each # is labelled, so that one which the file writes as an escape isn't counted.
    label = "#(as typed)"
    return text.count("#") > str(_parse(text.replace("#", label))).count(label)


def _read_rows(tables: object, game: Game) -> list[RowValues]:
    if not (isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
        raise GameRefused(
            [Mistake(("library",), "This must be a list of tables, each begun with [[library]].")]
        )
    limits.require_at_most(MAX_ROWS, len(tables), "The library", "rows")
    catalog, rows = catalog_of(game), dict[tuple[str, str], RowValues]()
    for number, table in enumerate(tables, 1):
        for column, cell in table.items():
            refused = f"The library's row {number} can't have this {column[:80]}."
            if column not in RowValues._fields:
                raise Refusal(f"{refused} {did_you_mean(column, RowValues._fields)}".strip())
            if not (isinstance(cell, str) or (isinstance(cell, int) and abs(cell) <= LARGEST)):
                raise Refusal(f"{refused} It must be text.")
        try:
            row = read_row({column: str(cell) for column, cell in table.items()}, catalog)
        except Malformed as malformed:
            raise Malformed(f"The library's row {number} can't be used", malformed.problems) from None
        if rows.setdefault(row.key, row) is not row:
            raise Refusal(f"The library has {row.name} twice, the second time in row {number}.")
    return list(rows.values())


def write_game_file(definition: Json, library: Iterable[RowValues] = ()) -> str:
    """Return the TOML of a definition, which may have mistakes, in the order in which it is written."""
    blank = RowValues("", "")._asdict()
    rows = (
        {column: cell for column, cell in row._asdict().items() if cell != blank[column]} for row in library
    )
    return "\n".join([write_definition(definition), *(f"[[library]]\n{tomlkit.dumps(row)}" for row in rows)])
