"""Lists that have a box for each item, so that a comma is never taken for the end of one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count, islice, takewhile

from django import forms

from campaigns.common.forms import WholeNumberField
from campaigns.game_editor.forms.base import FieldRow, PartForm
from campaigns.game_editor.forms.fields import line
from rules.engine.numbers import LARGEST
from rules.games.custom.constructs.group import MAX_VALUES
from rules.games.custom.notation import write_number
from rules.games.custom.prices import PriceTable

FIRST_BOXES = 5
# Of the steps up to a known highest rating.
FIRST_STEPS = 12


class ListBoxes:
    """Adds the boxes for one of a part's lists. A blank box is left out."""

    def __init__(
        self,
        form: PartForm,
        key: str,
        items: Sequence[str],
        noun: str,
        field: Callable[[str], forms.Field],
        at_first: int = FIRST_BOXES,
    ) -> None:
        self.form, self.key, self.noun = form, key, noun
        drawn = max(len(items) or at_first, max(form.posted_rows(key), default=0) + 1)
        self.keys = []
        for n in range(min(drawn + form.adds_row(key), max(MAX_VALUES, len(items)))):
            box = field(f"{noun.capitalize()} {n + 1}")
            self.keys.append(form.add(f"{key}.{n}", box, items[n] if n < len(items) else "", (key, n)))
        form.paths[(key,)] = self.keys[0]

    def row(self, legend: str, help_text: str, css_class: str = "boxes") -> FieldRow:
        add_row = self.key if len(self.keys) < MAX_VALUES else ""
        return FieldRow(self.keys, legend, help_text, css_class, add_row, f"Add a {self.noun}")

    def read(self) -> list[str]:
        filled = [key for key in self.keys if self.form.cleaned_data[key]]
        self.form.paths |= {(self.key, n): key for n, key in enumerate(filled)}
        return [self.form.cleaned_data[key] for key in filled]


class Ladder:
    """The ratings that a stat can be raised to. Of what is given, only the numbers count."""

    def __init__(self, notation: str, start: object, highest: object, values: Iterable[object]) -> None:
        self.notation = notation
        self.start = start if type(start) is int else 0
        numbers = {each for each in values if type(each) is int}
        self.has_top = bool(numbers) or type(highest) is int
        rising = sorted(n for n in numbers if n > self.start) if numbers else count(self.start + 1)
        top = highest if type(highest) is int else LARGEST
        self.steps = list(islice(takewhile(lambda rating: rating <= top, rising), MAX_VALUES))


class PriceBoxes:
    """Adds a box for the price of each step. It is named for the rating reached, so a price never shifts."""

    def __init__(self, form: PartForm, key: str, table: PriceTable, ladder: Ladder, *, is_used: bool) -> None:
        self.form = form
        posted, steps = form.posted_rows(key), ladder.steps
        filled = [rating for rating, text in posted.items() if text.strip()][:MAX_VALUES]
        last = max([*table, *posted], default=ladder.start)
        at_first = FIRST_STEPS if ladder.has_top else FIRST_BOXES
        drawn = max(at_first, sum(rating <= last for rating in steps)) + form.adds_row(key)
        self.keys = {}
        for rating in sorted({*table, *filled, *steps[:drawn]}) or [ladder.start + 1]:
            label = f"To {write_number(ladder.notation, rating)}"
            price = WholeNumberField(label=label, required=False, min_value=0, max_value=LARGEST)
            # Boxes that are out of sight keep their text, and can't be wrong.
            box = price if is_used else line(label, inputmode="numeric")
            self.keys[rating] = form.add(f"{key}.{rating}", box, table.get(rating, ""))
        self.row = FieldRow(
            list(self.keys.values()),
            "The price of each step",
            "A step with no price costs the same as the one before it, or else as the first.",
            "boxes price-boxes",
            key if drawn < len(steps) else "",
            "Add a step",
        )

    def read(self) -> PriceTable:
        prices = {rating: self.form.cleaned_data.get(key) for rating, key in self.keys.items()}
        return {rating: price for rating, price in prices.items() if price is not None}
