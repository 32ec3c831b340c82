"""A library's table through the importer: its own questions, and importing with nobody to ask."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from campaigns.campaign.models import Campaign
from campaigns.common.secret_hints import SECRET_TAG, SECRET_WORD, suggests_a_secret
from campaigns.library.files import RowsRefused, plan_import
from campaigns.library.loading import library_of
from campaigns.library.operations import import_rows
from campaigns.players.models import User
from campaigns.transfer.library_roles import NOT_SECRET, SECRECY, SECRET, library_roles
from campaigns.transfer.tables.columns import Column, Row, column_key
from campaigns.transfer.tables.importer import TableImporter
from campaigns.transfer.tables.roles import Answer, Role, is_subheading
from campaigns.transfer.tables.sheets import Sheet, read_sheets
from rules.engine.catalog import Catalog
from rules.engine.library.rows import MAX_ROWS, read_kind
from rules.engine.limits import require_at_most
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.spelling import find_match
from rules.engine.words import pluralize

MAX_HINTS = 50
# Such as 1, x, ja or WAHR.
MARK = re.compile(r"[01]|\D{1,3}|[A-Z]{4,5}")
HIDDEN = "hidden rows"
LONE_ROWS = {"row": "A row like any other", Answer.SKIP: "A subheading to skip"}


class LibraryImporter(TableImporter):
    def __init__(
        self, sheets: list[Sheet], catalog: Catalog, answers: Mapping[str, Any], *, asks: bool = True
    ) -> None:
        # Each holds the keys of some rows.
        self._subheadings, self._secrets = set[tuple[str, int]](), set[tuple[str, int]]()
        # Each word in a column of yes and no has to be asked about.
        roles = [role for role in library_roles(catalog) if asks or role.choices is not SECRECY]
        super().__init__(sheets, roles, answers, max_rows=MAX_ROWS, asks=asks)
        for row in self.rows:
            says = (row.values.get("secret"), row.values.get("public"))
            if SECRET in says or (row.sheet, row.number) in self._secrets:
                row.values["availability"] = SECRET

    def suggest_columns(self) -> dict[Column, Role]:
        """Take a heading such as Class for the names only if no unknown column is before it."""
        suggested = super().suggest_columns()
        unknown = [
            place for each in self.table.columns if each not in suggested for place in each.places.items()
        ]
        for column, role in list(suggested.items()):
            is_late = any(0 <= place < column.places.get(sheet, 0) for sheet, place in unknown)
            if role.key == "name" and is_late and "name" not in column.heading.lower():
                del suggested[column]
        return suggested

    def might_be_secret(self, column: Column) -> bool:
        """Also count a column of marks, such as x or ja and nein, whatever language its heading is in."""
        is_two_valued = bool(column.key) and len(column.texts) > 1 and len(column.examples) <= 2
        is_yes_or_no = is_two_valued and any(map(MARK.fullmatch, column.examples))
        return is_yes_or_no or super().might_be_secret(column)

    def ask_more(self) -> None:
        """Ask about rows that have only one cell, and about words that might make rows secret."""
        lone = [row for row in self.table.rows if not (row.texts[1:] or is_subheading(row, self.roles))]
        if 0 < 2 * len(lone) <= len(self.table.rows):
            label = f"One cell alone, such as “{lone[0].texts[0][:40]}” ({pluralize(len(lone), 'row')})"
            if self.ask("odd", "lone", label, LONE_ROWS, "row") == Answer.SKIP:
                self._subheadings = {row.key for row in lone}
        hinted: dict[str, dict[tuple[str, int], str]] = defaultdict(dict)
        for row, hint in self._hints_of_secrets():
            hinted[column_key(hint)].setdefault(row.key, hint)
        require_at_most(MAX_HINTS, len(hinted), "The table", "titles that might mark secrets")
        for key, hints in hinted.items():
            hint = min(hints.values())[:80]
            rows = "The workbook's hidden rows" if hint == HIDDEN else f"The rows under or with “{hint}”"
            label = f"{rows} ({len(hints)})"
            if self.ask("odd", f"secret-{key}", label, SECRECY) == SECRET:
                self._secrets.update(hints)

    def _hints_of_secrets(self) -> Iterator[tuple[Row, str]]:
        """Yield a row with each hint that it is secret: a sheet's name, a title, a tag, or being hidden."""
        worded = [column for column, role in self.role_of.items() if role.joiner]
        hidden = {(sheet.name, number) for sheet in self.sheets for number in sheet.hidden_rows}
        for sheet, rows in groupby(self.table.rows, attrgetter("sheet")):
            above = (text for row in self.table.rows_above if row.sheet == sheet for text in row.texts)
            titles, section = list(filter(suggests_a_secret, [sheet, *above])), []
            for row in rows:
                if is_subheading(row, self.roles) or (not row.texts[1:] and SECRET_WORD.search(row.texts[0])):
                    section = list(filter(suggests_a_secret, row.texts))
                tags = [tag[0] for each in worded if (tag := SECRET_TAG.search(each.text_in(row)))]
                if not any(each.text_in(row) for each in self.columns_with("availability")):
                    yield from ((row, hint) for hint in titles + section + tags)
                if row.key in hidden:
                    yield row, HIDDEN

    def reasons_to_skip(self, row: Row) -> Iterator[str]:
        yield from super().reasons_to_skip(row)
        if row.key in self._subheadings:
            yield "You said that it is a subheading."


def import_library_file(
    *,
    campaign: Campaign,
    gm: User,
    contents: bytes | str,
    shared_as: str = "",
    kind: str = "",
    ignore: Sequence[str] = (),
) -> LibraryImporter:
    """Import all of a file's rows or none, with no questions. Return the importer that read them.

    `kind` is for a file with no column of kinds, and `ignore` has headings and hints of secrets to pass over.
    """
    library = library_of(campaign, shared_as)
    answers: dict[str, str] = {f"column-{column_key(heading)}": Answer.LEFT_OUT for heading in ignore}
    answers |= {f"secret-{column_key(hint)}": NOT_SECRET for hint in ignore}
    try:
        answers["all-kind"] = kind and read_kind(kind, library.catalog)
    except InvalidValue as error:
        raise Refusal(f"The kind {error}.") from None
    importer = LibraryImporter(read_sheets(contents), library.catalog, answers, asks=False)
    if importer.refusal:
        raise Refusal(importer.refusal)
    for question in importer.unanswered:
        if question.name == "all-kind":
            raise Refusal(
                "No column has the rows' kinds. Add one headed Kind, or give them all one with ?kind=."
            )
        raise Refusal(
            f"Some rows might be secret: {question.label}. Mark those secret under Availability, "
            "or name that heading or text with ?ignore=."
        )
    for column in importer.left_out:
        if find_match(column.heading, (each.heading for each in importer.role_of)):
            raise Refusal(f"The heading {column.heading} is there twice. Keep one of the two columns.")
    if importer.faults:
        faults = importer.faults + plan_import(importer.rows, library).faults
        raise RowsRefused(sorted(faults, key=lambda fault: fault.row.number))
    import_rows(campaign=campaign, gm=gm, rows=importer.rows, shared_as=shared_as)
    return importer
