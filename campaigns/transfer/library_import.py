"""A library's table through the importer: what its columns can hold, and importing with nobody to ask."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from campaigns.campaign.models import Campaign
from campaigns.common.spreadsheets import TableRow
from campaigns.library.files import RowsRefused, plan_import
from campaigns.library.loading import library_of
from campaigns.library.operations import import_rows
from campaigns.players.models import User
from campaigns.transfer.tables.columns import SECRET_WORD, column_key
from campaigns.transfer.tables.importer import TableImporter
from campaigns.transfer.tables.roles import Answer, Role
from campaigns.transfer.tables.sheets import Sheet, read_sheets
from rules.engine.catalog import Catalog
from rules.engine.library.rows import MAX_ROWS, Availability, read_availability, read_kind, read_points
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.spelling import find_match

YES = ("yes", "y", "true", "1", "x", "✓", "✔")
NO = ("no", "n", "false", "0", "-")
SECRET, NOT_SECRET = Availability.SECRET.value, "not-secret"
AVAILABILITIES = {each.value: each.value.capitalize() for each in Availability}
# Such as "2 pts", or the "-1" of a drawback.
POINTS = re.compile(r"[(+\-–−]{0,2}([0-9][0-9, \-–]{0,20}?) ?(?:pts?\.?|points?|cp|xp)?\)?", re.IGNORECASE)


class LibraryImporter(TableImporter):
    def __init__(
        self, sheets: list[Sheet], catalog: Catalog, answers: Mapping[str, Any], *, asks: bool = True
    ) -> None:
        super().__init__(sheets, library_roles(catalog), answers, max_rows=MAX_ROWS, asks=asks)

    @property
    def library_rows(self) -> list[TableRow]:
        """The rows, with what a column of secrets says as their availability."""
        for row in self.rows:
            if SECRET in (row.values.get("secret"), row.values.get("public")):
                row.values["availability"] = SECRET
        return self.rows


def library_roles(catalog: Catalog) -> list[Role]:
    kinds = catalog.library_kinds.values()
    nouns = ",".join(f"{each.label},{each.plural},{','.join(each.also_called)}" for each in kinds)
    secrecy = {SECRET: "Secret", NOT_SECRET: "Not secret"}

    def suggest_kind(text: str) -> str:
        alike = (each.key for each in kinds if find_match(text.lower().removesuffix("s"), each.also_called))
        return next(alike, "") if text else Answer.AS_ABOVE

    roles = [
        Role(
            "kind",
            "Kind",
            "kind,type,category",
            partial(read_kind, catalog=catalog),
            {each.key: each.label.capitalize() for each in kinds},
            suggest_kind,
            is_needed=True,
        ),
        Role("name", "Name", f"name,{nouns},title", is_needed=True, joiner=", "),
        Role(
            "description",
            "Description",
            "description,effect,benefit,benefits,effects,what it does,summary,text,desc",
            joiner="\n\n",
        ),
        Role(
            "requires",
            "Requires",
            "requires,prerequisites,prerequisite,requirements,requirement,prereqs,prereq",
            joiner="; ",
        ),
        Role(
            "points",
            "Points",
            "points,cost,pts",
            read_points,
            suggest=lambda text: match[1] if (match := POINTS.fullmatch(text)) else "",
        ),
        Role("under", "Under", "under,attribute"),
        Role(
            "availability",
            "Availability",
            "availability",
            read_availability,
            AVAILABILITIES,
            lambda text: SECRET if SECRET_WORD.match(text) else "",
        ),
        Role(
            "secret",
            "Secret if it says yes",
            "secret,is secret,hidden,spoiler,gm only,dm only",
            _read_secret,
            secrecy,
            partial(_yes_or_no, SECRET, NOT_SECRET),
        ),
        Role(
            "public",
            "Secret if it says no",
            "public,visible,revealed",
            _always_ask,
            secrecy,
            partial(_yes_or_no, NOT_SECRET, SECRET),
        ),
    ]
    is_used = {"points": any(each.points for each in kinds), "under": any(each.under for each in kinds)}
    return [role for role in roles if is_used.get(role.key, True)]


def _always_ask(text: str) -> str:
    raise InvalidValue("might make the row secret. Put secret under Availability instead")


def _read_secret(text: str) -> str:
    return _always_ask(text) if text else NOT_SECRET


def _yes_or_no(if_yes: str, if_no: str, text: str) -> str:
    if SECRET_WORD.match(text):
        return SECRET
    return if_yes if text.lower() in YES else if_no if text.lower() in NO else ""


def import_library_file(
    *,
    campaign: Campaign,
    gm: User,
    contents: bytes | str,
    shared_as: str = "",
    kind: str = "",
    ignore: Sequence[str] = (),
) -> list[str]:
    """Import all of a file's rows or none, with no questions. Return the headings of the ignored columns.

    `kind` is for a file with no column of kinds, and `ignore` has the headings of columns to leave out.
    """
    library = library_of(campaign, shared_as)
    answers: dict[str, str] = {f"column-{column_key(heading)}": Answer.LEFT_OUT for heading in ignore}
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
            f"The column {question.label} might say what is secret. Mark those rows secret under "
            "Availability, and remove the column or name it with ?ignore=."
        )
    for column in importer.left_out:
        if find_match(column.heading, (each.heading for each in importer.role_of)):
            raise Refusal(f"The heading {column.heading} is there twice. Keep one of the two columns.")
    if importer.faults:
        faults = importer.faults + plan_import(importer.library_rows, library).faults
        raise RowsRefused(sorted(faults, key=lambda fault: fault.row.number))
    import_rows(campaign=campaign, gm=gm, rows=importer.library_rows, shared_as=shared_as)
    return [column.heading for column in importer.left_out]
