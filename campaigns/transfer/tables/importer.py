"""The questions that turn sheets into rows of values: which sheet, which headings, what each column is."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.text import Truncator

from campaigns.common.spreadsheets import Fault, TableRow
from campaigns.transfer.tables.columns import Column, Row, Table, filled_rows
from campaigns.transfer.tables.roles import (
    Answer,
    Role,
    is_subheading,
    known_headings,
    suggest_heading_row,
    suggest_roles,
)
from campaigns.transfer.tables.sheets import Sheet, cell_problem
from rules.engine.forms import field_key
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.words import pluralize

# The headings can be in any of a sheet's first rows, not counting empty ones.
MAX_HEADING_ROW = 30
MAX_ODD_TEXTS = 200


class TableImporter(forms.Form):
    """Asks how to read a table, and reads it into `rows` and `faults` once `is_ready`.

    Each question depends on earlier answers, so the form is never bound. With `asks` off, as for the API,
    nobody sees a suggestion: only exact headings count, and an odd text is a fault.
    """

    use_required_attribute = False
    # Whether several sheets can be read as one table.
    joins_sheets = True

    def __init__(
        self,
        sheets: list[Sheet],
        roles: Sequence[Role],
        answers: Mapping[str, Any],
        *,
        max_rows: int,
        asks: bool = True,
    ) -> None:
        super().__init__()
        self.sheets, self.roles, self.answers, self.asks = sheets, roles, answers, asks
        self.groups: dict[str, list[forms.BoundField]] = defaultdict(list)
        self.unanswered: list[forms.BoundField] = []
        self.role_of: dict[Column, Role] = {}
        self.left_out: list[Column] = []
        # The columns in which any text makes its row a fault.
        self.skipping: list[Column] = []
        self.rows: list[TableRow] = []
        self.faults: list[Fault] = []
        self.table, self.refusal = Table([], max_rows), ""
        try:
            self._ask_about_letters()
            chosen = self._ask_for_sheets()
            headed = [(sheet, self._ask_for_headings(sheet, is_alone=not chosen[1:])) for sheet in chosen]
            self.table = Table([(sheet, heads) for sheet, heads in headed if heads is not None], max_rows)
            self._ask_about_columns()
            self.ask_more()
            self._read_rows()
        except Refusal as refusal:
            self.refusal = str(refusal)

    @property
    def is_ready(self) -> bool:
        return not (self.refusal or self.unanswered)

    def suggest_headings(self, rows: list[Row]) -> list[Row]:
        """Return the one or two of a sheet's first rows that look like its headings, if any do."""
        return suggest_heading_row(rows, self.roles)

    def suggest_columns(self) -> dict[Column, Role]:
        return suggest_roles(self.table.columns, self.roles, exactly=not self.asks)

    def might_be_secret(self, column: Column) -> bool:
        """Return whether a column must not be left out unless someone says so."""
        return column.might_be_secret

    def needs(self, role: Role) -> bool:
        """Return whether the rows need a role, given what the columns have been said to be."""
        return role.is_needed

    def ask_more(self) -> None:
        """Ask whatever else decides how cells are read, or raise Refusal if the columns don't go together."""

    def ask(
        self,
        group: str,
        name: str,
        label: str,
        choices: Mapping[str, str],
        suggested: str = "",
        help_text: str = "",
    ) -> str:
        """Add a menu, and return its answer: the one that was given, or else the suggested one, or ""."""
        answer: str = given if (given := self.answers.get(name, "")) in choices else suggested
        options = list(choices.items()) if answer else [("", "Choose…"), *choices.items()]
        field = self.add(
            name, forms.ChoiceField(label=label, choices=options, help_text=escape(help_text)), answer
        )
        self.groups[group].append(field)
        self.unanswered += [] if answer else [field]
        return answer

    def columns_with(self, key: str) -> list[Column]:
        return [column for column, role in self.role_of.items() if role.key == key]

    def add(self, name: str, field: forms.Field, value: str) -> forms.BoundField:
        self.fields[name], self.initial[name] = field, value
        return self[name]

    def _ask_about_letters(self) -> None:
        """Show some words as each encoding reads them, since a short file's can be detected wrongly."""
        sheet = self.sheets[0]
        if not (self.asks and sheet.encodings[1:]):
            return
        words = (word for row in sheet.rows for cell in row for word in cell.split() if not word.isascii())
        sample = sheet._replace(rows=[[" ".join(islice(words, 6))]])
        by_reading = {_short(sample.decoded_as(each).rows[0][0]): each for each in reversed(sheet.encodings)}
        if len(by_reading) > 1:
            choices = {each: text for text, each in by_reading.items()}
            choices = {each: choices[each] for each in sheet.encodings if each in choices}
            answer = self.ask("table", "letters", "Which has the right letters?", choices, sheet.encodings[0])
            self.sheets = [sheet if answer == sheet.encodings[0] else sheet.decoded_as(answer)]

    def _ask_for_sheets(self) -> list[Sheet]:
        if len(self.sheets) == 1:
            return self.sheets
        tables = [
            str(place)
            for place, sheet in enumerate(self.sheets)
            if any(known_headings(row, self.roles) > 1 for row in _first_rows(sheet))
        ]
        choices = {str(place): sheet.name for place, sheet in enumerate(self.sheets)}
        choices |= {Answer.ALL_SHEETS: "All of them"} if self.joins_sheets else {}
        suggests_all = self.asks and self.joins_sheets and len(tables) == len(self.sheets)
        suggested = Answer.ALL_SHEETS if suggests_all else next(iter(tables), "0")
        answer = self.ask("table", "sheet", f"Which of the {len(self.sheets)} sheets?", choices, suggested)
        # What was said of one sheet, or merely suggested for it, may be wrong for another.
        self.answers = self.answers if self.answers.get("shown-sheet", answer) == answer else {}
        self.add("shown-sheet", forms.CharField(widget=forms.HiddenInput), answer)
        return self.sheets if answer == Answer.ALL_SHEETS else [self.sheets[int(answer)]]

    def _ask_for_headings(self, sheet: Sheet, *, is_alone: bool) -> list[Row] | None:
        """Return the rows that have a sheet's headings, or None if the sheet is left out."""
        rows = _first_rows(sheet)
        suggested = self.suggest_headings(rows)
        pairs = [list(pair) for pair in pairwise(rows) if any(row in suggested for row in pair)]
        heads = {_numbers(each): each for each in [*([row] for row in rows), *pairs, []]}
        choices = {
            key: _short(f"Row{'s' * (len(each) - 1)} {key}: {', '.join(each[0].texts)}")
            if each
            else "No row has headings"
            for key, each in heads.items()
        }
        choices |= {} if is_alone else {Answer.LEFT_OUT: "Leave this sheet out"}
        label = "Which row has the headings?" if is_alone else f"Headings of {sheet.name}"
        name = f"headings-{self.sheets.index(sheet)}"
        return heads.get(self.ask("table", name, label, choices, _numbers(suggested)))

    def _ask_about_columns(self) -> None:
        if not self.table.rows:
            raise Refusal("There are no rows under the headings.")
        suggested = self.suggest_columns()
        for column in self.table.columns:
            self._ask_about_column(column, suggested.get(column))
        self._ask_for_all_rows()
        for role in self.roles:
            sheets = [sheet for column in self.columns_with(role.key) for sheet in column.places]
            if len(sheets) > len(set(sheets)) and not (role.joiner or role.is_kept_apart):
                raise Refusal(f"Only one column can be “{role.label}”. Change the others, or leave them out.")
            if self.needs(role) and not sheets and not role.choices:
                raise Refusal(f"Say which column is “{role.label}”.")

    def _ask_about_column(self, column: Column, suggested: Role | None) -> None:
        roles = {role.key: role for role in self.roles}
        choices = {Answer.LEFT_OUT.value: "Leave it out"} | {key: role.label for key, role in roles.items()}
        suggestion = suggested.key if suggested else Answer.LEFT_OUT.value
        filled = (row for row in self.table.rows if column.text_in(row))
        example = next((column.text_in(row) for row in filled if not is_subheading(row, self.roles)), "")
        said = f"Such as “{_short(example)}”" if example else "Empty"
        if column.is_overflow:
            choices[suggestion := Answer.SKIP] = "Skip the rows that fill it"
        elif not suggested and self.might_be_secret(column):
            suggestion, said = "", f"{said}. It might hold a secret, so say what it is."
        answer = self.ask("columns", f"column-{column.key}", column.heading, choices, suggestion, said)
        if answer in roles:
            self.role_of[column] = roles[answer]
        elif answer and column.examples:
            (self.skipping if answer == Answer.SKIP else self.left_out).append(column)

    def _ask_for_all_rows(self) -> None:
        self.for_all_rows: dict[str, Any] = {}
        hints = [*(column.heading for column in self.role_of), self.table.rows[0].sheet] if self.asks else []
        for role in self.roles:
            if self.needs(role) and role.choices and not self.columns_with(role.key):
                suggested = next(filter(None, map(role.choice_for, filter(None, hints))), "")
                self.for_all_rows[role.key] = self.ask(
                    "columns",
                    f"all-{role.key}",
                    f"{role.label}, for all rows",
                    role.choices,
                    suggested,
                    "No column says it.",
                )

    def _read_rows(self) -> None:
        readings = {column: dict(self._read_texts(column, role)) for column, role in self.role_of.items()}
        above: dict[tuple[str, str], Any] = {}
        for row in self.table.rows:
            values = dict(self.for_all_rows)
            read = TableRow(row.number, values, row.sheet)
            problems = [(reason, "") for reason in self.reasons_to_skip(row)]
            for column, role in self.role_of.items():
                if row.sheet not in column.places:
                    continue
                value = readings[column][column.text_in(row)]
                if value is Answer.AS_ABOVE:
                    value = above.get(
                        (row.sheet, role.key), InvalidValue("is empty, and no row above has one")
                    )
                above[row.sheet, role.key] = value
                if isinstance(value, InvalidValue):
                    problems.append((f"{role.label} {value}.", role.key))
                elif role.is_kept_apart:
                    values[f"column-{column.key}"] = value
                elif role.key in values:
                    values[role.key] = role.joiner.join(filter(None, (values[role.key], str(value))))
                else:
                    values[role.key] = value
            if problems:
                self.faults.append(Fault(read, *problems[0]))
            else:
                self.rows.append(read)

    def reasons_to_skip(self, row: Row) -> Iterator[str]:
        """Yield why a row as a whole isn't one of the table's."""
        if is_subheading(row, self.roles):
            yield f"“{_short(row.texts[0])}” looks like a subheading."
        for text in filter(None, (column.text_in(row) for column in self.skipping)):
            yield f"“{_short(text)}” is in a cell with no heading. A cell with commas needs quotes round it."

    def _read_texts(self, column: Column, role: Role) -> Iterator[tuple[str, object]]:
        """Yield each of a column's texts with its value, or with an InvalidValue if it has none."""
        asked: dict[str, object] = {}
        for text, count in column.texts.items():
            value = _read(role, text)
            # What one row has wrong, with nothing to suggest, is fixed in that row.
            is_odd = isinstance(value, InvalidValue) and (role.choices or count > 1 or role.suggest(text))
            if is_odd and self.asks and len(self.groups["odd"]) < MAX_ODD_TEXTS:
                if (name := f"value-{column.key}-{role.key}-{field_key(text)}") not in asked:
                    asked[name] = self._ask_about_text(name, column, role, text)
                value = asked[name]
            yield text, value

    def _ask_about_text(self, name: str, column: Column, role: Role, text: str) -> object:
        cell = f"“{_short(text)}”" if text else "Nothing"
        label = f"{cell} under {column.heading} ({pluralize(column.texts[text], 'row')})"
        if not role.choices:
            value = _read(role, answer := self.answers.get(name, role.suggest(text) or text).strip())
            said = f"It {value}." if isinstance(value, InvalidValue) else ""
            field = forms.CharField(label=label, help_text=escape(said))
            self.groups["odd"].append(self.add(name, field, answer))
            return value
        choices = {Answer.AS_ABOVE.value: "The same as the row above"} if role.is_needed and not text else {}
        choices |= {**role.choices, Answer.SKIP: "Skip these rows"}
        answer = self.ask("odd", name, label, choices, role.suggest(text))
        skipped = InvalidValue(f"is {cell if text else 'empty'}, and you chose to skip those rows")
        return {Answer.SKIP.value: skipped, Answer.AS_ABOVE.value: Answer.AS_ABOVE}.get(answer, answer)


def _first_rows(sheet: Sheet) -> list[Row]:
    return list(islice(filled_rows(sheet), MAX_HEADING_ROW))


def _numbers(rows: list[Row]) -> str:
    return " and ".join(str(row.number) for row in rows) or "0"


def _read(role: Role, text: str) -> object:
    try:
        return InvalidValue(problem) if (problem := cell_problem(text)) else role.read(text)
    except InvalidValue as complaint:
        return complaint


def _short(text: str) -> str:
    return Truncator(" ".join(text[:200].split())).chars(50)
