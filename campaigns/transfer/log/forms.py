"""The preview's questions about a log: which column is which, who is who, and how dates are written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django import forms
from django.http import QueryDict
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.text import Truncator

from campaigns.characters.models import Character
from campaigns.transfer.log.dates import DateOrder, possible_readings
from campaigns.transfer.log.lines import Choices, cell_of
from campaigns.transfer.log.table import Column, ColumnKind, LogTable
from rules.engine.forms import field_key
from rules.engine.limits import require_at_most
from rules.engine.names import MAX_NAME
from rules.engine.refusals import Refusal
from rules.engine.spelling import match_key

MAX_NAMES = 200
PARTY, NOBODY = "party", "nobody"


class LogQuestions(forms.Form):
    """Asks how to read a log. Each question depends on earlier answers, so the form is never bound.

    A field's name includes the heading or name that it asks about, so that editing the log discards the
    answer.
    """

    use_required_attribute = False

    def __init__(self, table: LogTable, characters: Sequence[Character], posted: QueryDict) -> None:
        super().__init__()
        self.table, self.posted = table, posted
        self.characters = {str(each.pk): each for each in characters}
        self.places: dict[ColumnKind, list[int]] = defaultdict(list)
        self.own_columns: dict[int, Character] = {}
        for column in table.columns:
            self._ask_about_column(column)
        self.owners = {} if self.own_columns else dict(self._ask_about_names())
        self.date_order = self._ask_about_dates()

    @property
    def column_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("column-")]

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("name-")]

    @property
    def left_out_columns(self) -> list[str]:
        return [str(field.label) for field in self.column_fields if field.initial == ColumnKind.NOTHING]

    @property
    def unanswered(self) -> list[forms.BoundField]:
        return [field for field in self if not field.initial]

    def choices(self) -> Choices | None:
        """Return the answers, or None while one is missing. Raise Refusal if they don't go together."""
        for kind, places in self.places.items():
            if len(places) > 1 and kind not in (ColumnKind.TEXT, ColumnKind.NOTHING):
                raise Refusal(f"Only one column can be “{kind.label}”. Change the others, or leave them out.")
        has_points = ColumnKind.POINTS in self.places or ColumnKind.SPENT in self.places
        if self.own_columns and (has_points or ColumnKind.CHARACTER in self.places):
            raise Refusal(
                "Where characters have columns of their own, no other can be “Character” or “Points”."
            )
        if not (self.own_columns or has_points or ColumnKind.TEXT in self.places):
            raise Refusal("Say which column has the points, or what they were for.")
        if self.unanswered or self.date_order is None:
            return None
        return Choices(self.places, self.own_columns, self.owners, self.date_order)

    def _ask(self, name: str, field: forms.ChoiceField, suggested: str = "") -> str:
        """Add a field, and return its answer: the posted one, or else the suggested one."""
        posted = self.posted.get(name, "")
        answer = posted if posted and field.valid_value(posted) else suggested
        self.fields[name], self.initial[name] = field, answer
        return answer

    def _only_character_named(self, name: str) -> str:
        """Return the id of the one character with this name, or "" if there is none or there are several."""
        found = [
            pk
            for pk, each in self.characters.items()
            if match_key(name) in map(match_key, (each.name, f"{each.name} ({each.whose})", str(each)))
        ]
        return found[0] if len(found) == 1 else ""

    def _ask_about_column(self, column: Column) -> None:
        own = [(pk, f"{each}'s points") for pk, each in self.characters.items()]
        field = forms.ChoiceField(
            label=column.heading or f"Column {column.place + 1}",
            help_text=format_html("Such as “{}”", Truncator(column.example).chars(30)),
            choices=[*ColumnKind.choices, *own],
        )
        suggested = self._only_character_named(column.heading) or column.suggested
        answer = self._ask(f"column-{column.place}-{field_key(column.heading)}", field, suggested)
        if answer in self.characters:
            self.own_columns[column.place] = self.characters[answer]
        else:
            self.places[ColumnKind(answer)].append(column.place)

    def _ask_about_names(self) -> Iterator[tuple[str, list[Character]]]:
        names: dict[str, str] = {}
        for name in (cell_of(row, self.places, ColumnKind.CHARACTER) for row in self.table.rows):
            names.setdefault(match_key(name), name)
        require_at_most(MAX_NAMES, len(names), "The log", "different names")
        party = [each for each in self.characters.values() if each.is_active]
        owners = {pk: [each] for pk, each in self.characters.items()} | {PARTY: party}
        choices = [
            ("", "Choose…"),
            *self.characters.items(),
            (PARTY, "Everyone in the party"),
            (NOBODY, "Leave these rows out"),
        ]
        for key, name in names.items():
            field = forms.ChoiceField(label=name[:MAX_NAME] or "Rows with no name", choices=choices)
            answer = self._ask(f"name-{field_key(key)}", field, self._only_character_named(name))
            yield key, owners.get(answer, [])

    def _ask_about_dates(self) -> DateOrder | None:
        texts = [cell_of(row, self.places, ColumnKind.DATE) for row in self.table.rows]
        possible = possible_readings(texts)
        # The date that tells the most orders apart.
        text = max(possible, key=lambda each: len(set(possible[each].values())), default="")
        readings = possible.get(text, {})
        if len(set(readings.values())) < 2:
            return next(iter(readings), DateOrder.DAY_FIRST)
        field = forms.ChoiceField(
            label=f"Which date is {text}?",
            help_text="The others are read in the same way.",
            choices=[(order.name, dateformat.format(date, "j F Y")) for order, date in readings.items()],
            widget=forms.RadioSelect,
        )
        answer = self._ask("dates", field)
        return DateOrder[answer] if answer else None
