"""A log through the importer: what its columns can hold, its own questions, and the lines that it makes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise, product
from typing import Any

from django.utils.dateformat import format as format_date

from campaigns.characters.log_lines import MAX_LOG_LINES
from campaigns.characters.models import Character, LogLine
from campaigns.common.forms import MAX_STORY
from campaigns.common.spreadsheets import MAX_FILE_BYTES, Fault, TableRow
from campaigns.transfer.log import cells
from campaigns.transfer.tables.columns import SHEET_NAMES, Column, Row
from campaigns.transfer.tables.importer import TableImporter
from campaigns.transfer.tables.roles import Answer, Role, suggest_roles
from campaigns.transfer.tables.sheets import Sheet
from rules.engine.limits import require_at_most
from rules.engine.refusals import InvalidValue, Refusal
from rules.engine.spelling import in_dictionary_order, match_key, plain_words

DATE_ORDERS = {"DMY": "day", "MDY": "month", "YMD": "year"}
TOTAL = re.compile(r"((sub|grand |running )?totals?|sum)( xp| points)?:?", re.IGNORECASE)
PARTY = "party"
# In one file. A row for the whole party makes a line for each character.
MAX_LINES = 25_000
MAX_DATES = 2000
GAME_SESSIONS = "session,game session,session no,session num,session number,session #,sess,game,episode"
DATES = "date,date played,session date,played on,played,when,day"
NAMES = f"character,character name,pc,hero,who,name,{SHEET_NAMES}"
# A plain "XP" comes last, since beside "XP gained" it is a balance.
EARNED = "xp gained,xp earned,xp awarded,points earned,earned,gained,awarded,award,change,amount,points,xp,cp"
TEXTS = "what for,for,what,what happened,why,reason,note,notes,description,comment,comments,details"


class LogImporter(TableImporter):
    def __init__(self, sheets: list[Sheet], party: Iterable[Character], answers: Mapping[str, Any]) -> None:
        self.characters = {str(each.pk): each for each in in_dictionary_order(party)}
        # Where nobody is asked, this order reads only the dates that have one reading.
        self.date_order = "YMD"
        self.for_empty: dict[str, str] = {}
        super().__init__(sheets, list(self._roles()), answers, max_rows=MAX_LOG_LINES)

    def _roles(self) -> Iterator[Role]:
        fitting = dict.fromkeys(("all", "everyone", "party"), PARTY) | _by_name(self.characters)
        owners = {pk: str(each) for pk, each in self.characters.items()} | {PARTY: "Everyone in the party"}

        def suggest_owner(text: str) -> str:
            return Answer.SKIP if TOTAL.fullmatch(text) else fitting.get(match_key(text), "")

        yield Role("game_session", "Game session", GAME_SESSIONS, partial(self._read_when, "game_session"))
        yield Role("date", "Date", DATES, partial(self._read_when, "date"))
        yield Role("character", "Character", NAMES, _ask_whose, owners, suggest_owner, is_needed=True)
        yield Role("points", "Points", f"{EARNED},exp,experience,character points", cells.read_points)
        yield Role("spent", "Points spent", "spent,cost,xp spent,points spent", cells.read_points)
        yield Role("text", "What it was for", TEXTS, cells.read_text, joiner=" · ")
        for pk, each in self.characters.items():
            names = ",".join(name for name, owner in fitting.items() if owner == pk)
            yield Role(pk, f"{each}'s points", names, cells.read_points)

    def _read_when(self, key: str, text: str) -> object:
        if not text and self.for_empty.get(key) == Answer.AS_ABOVE:
            return Answer.AS_ABOVE
        if not text and self.for_empty.get(key) == Answer.SKIP:
            raise InvalidValue("is empty")
        return cells.read_date(text, self.date_order) if key == "date" else cells.read_game_session(text)

    @property
    def has_own_columns(self) -> bool:
        return any(role.key in self.characters for role in self.role_of.values())

    def suggest_headings(self, rows: list[Row]) -> list[Row]:
        """Pass over a row with a number, though the characters that it names could head columns."""
        found = super().suggest_headings(rows) if rows else []
        is_data = any(cell.isdigit() for row in found for cell in row.cells)
        return self.suggest_headings(rows[: rows.index(found[0])]) if is_data else found

    def suggest_columns(self) -> dict[Column, Role]:
        """Go by whole headings, or "Total XP" would be taken for points, and "Session title" for a number."""
        return suggest_roles(self.table.columns, self.roles, exactly=True)

    def needs(self, role: Role) -> bool:
        return role.is_needed and not self.has_own_columns

    def reasons_to_skip(self, row: Row) -> Iterator[str]:
        yield from (f"“{cell}” looks like a total." for cell in row.cells if TOTAL.fullmatch(cell))
        yield from super().reasons_to_skip(row)

    def ask_more(self) -> None:
        if self.has_own_columns and any(map(self.columns_with, ("character", "points", "spent"))):
            raise Refusal("Beside characters' own columns, no other can be “Character” or have points.")
        if not (self.has_own_columns or any(map(self.columns_with, ("points", "spent", "text")))):
            raise Refusal("Say which column has the points, or what they were for.")
        self._ask_about_empty_cells("game_session", "game session")
        self._ask_about_empty_cells("date", "date")
        self._ask_about_dates()

    def _ask_about_empty_cells(self, key: str, noun: str) -> None:
        """Ask what an empty cell means. A log that repeats a value from row to row leaves none unsaid."""
        columns = self.columns_with(key)
        texts = [each.text_in(row) for row in self.table.rows for each in columns if row.sheet in each.places]
        if any(above and not text for above, text in pairwise(texts)):
            choices = {"none": "Has none", Answer.AS_ABOVE: "Same as the row above", Answer.SKIP: "Skip it"}
            suggested = "none" if any(text and text == above for above, text in pairwise(texts)) else ""
            label = f"A row with its {noun} left empty"
            self.for_empty[key] = self.ask("odd", f"empty-{key}", label, choices, suggested)

    def _ask_about_dates(self) -> None:
        """Ask for the order of a date's parts, if it matters. Suggest one only if it fits the most dates."""
        texts = [text for column in self.columns_with("date") for text in column.examples]
        require_at_most(MAX_DATES, len(texts), "The log", "different dates")
        dates = {order: tuple(cells.find_date(text, order) for text in texts) for order in DATE_ORDERS}
        if len(set(dates.values())) > 1:
            fewest = min(each.count(None) for each in dates.values())
            best = [order for order, each in dates.items() if each.count(None) == fewest]
            suggested = best[0] if len({dates[order] for order in best}) == 1 else ""
            read = (n for n, day in enumerate(dates[best[0]]) if day)
            shown = max(read, key=lambda n: len({each[n] for each in dates.values()}))
            days = {order: format_date(day, "j F Y") for order in dates if (day := dates[order][shown])}
            choices = {order: f"{days.get(order, 'No date')} ({DATE_ORDERS[order]} first)" for order in dates}
            answer = self.ask("odd", "dates", f"Which date is {texts[shown]}?", choices, suggested)
            self.date_order = answer or best[0]

    def read_lines(self) -> list[LogLine]:
        """Return the lines, oldest first. Ask which end that is, and add a fault for a row that has none."""
        key = "game_session" if self.columns_with("game_session") else "date"
        times = [row.values[key] for row in self.rows if row.values.get(key) is not None]
        end = "bottom" if sum((one > two) - (one < two) for one, two in pairwise(times)) > 0 else "top"
        choices = {"top": "At the top", "bottom": "At the bottom"}
        end = self.ask("table", f"oldest-{end}", "Where is the oldest row?", choices, end)
        # A group may write spending as 3 or as -3. If any amount is positive, the negative ones are refunds.
        sign = -1 if any((row.values.get("spent") or 0) > 0 for row in self.rows) else 1
        lines, length = list[LogLine](), 0
        for row in self.rows if end == "top" else reversed(self.rows):
            lines += (made := list(self._lines_of(row, sign)))
            length += sum(len(line.text) for line in made)
            subject = f"Counted for each character, by row {row.number} the log"
            require_at_most(MAX_LINES, len(lines), subject, "lines")
            require_at_most(MAX_FILE_BYTES, length, subject, "characters of text")
        return lines

    def _lines_of(self, row: TableRow, sign: int) -> Iterator[LogLine]:
        value, text = row.values.get, row.values.get("text", "")
        earned = {each: value(pk) for pk, each in self.characters.items() if value(pk) is not None}
        for pk, each in self.characters.items():
            if value("character") == pk or (value("character") == PARTY and each.is_active):
                earned[each] = value("points")
        if len(text) > MAX_STORY:
            self.faults.append(Fault(row, f"Its text has over {MAX_STORY:,} characters.", "text"))
            return
        if not earned:
            self.faults.append(Fault(row, "It has nothing for any character."))
        line = partial(LogLine, game_session_number=value("game_session"), played_on=value("date"), text=text)
        for character, points in earned.items():
            if points or ((text or points == 0) and not value("spent")):
                yield line(character=character, points=points)
            if spent := value("spent"):
                yield line(character=character, points=sign * spent)


def _by_name(characters: Mapping[str, Character]) -> dict[str, str]:
    """Map the `match_key` of names such as "Ilka's XP" to the character's id, or to "" if several fit."""
    owners: dict[str, str] = {}
    for pk, each in characters.items():
        names = [each.name, str(each), f"{each.name} ({each.whose})", *plain_words(each.name)]
        for name, ending in product(names, ("", " XP", "'s XP", " points", "'s points")):
            key = match_key(name + ending)
            owners[key] = pk if owners.get(key, pk) == pk else ""
    return owners


def _ask_whose(text: str) -> str:
    raise InvalidValue(f"“{text[:40]}” was given to nobody" if text else "is empty")
