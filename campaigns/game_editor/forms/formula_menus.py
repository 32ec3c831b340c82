"""A menu that writes the usual formulas for one key, with the boxes that its options need beside it."""

import re
from collections.abc import Mapping

from django import forms

from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.forms.fields import menu, shown, shown_for, typed
from campaigns.game_editor.forms.name_boxes import name_menu
from rules.engine.formulas.parsing import as_reference
from rules.engine.numbers import whole_number_or_none
from rules.games.custom.prices import OWN_FORMULA

# The option for such as `Wizard >= 3`, or for a sum of those.
REACHED = "reached"
COMPARISON = re.compile(r"(?:\[([^\[\]]+)\]|(\w+)) >= (-?[0-9]{1,7})")


def split_numbers(text: str) -> list[str]:
    """Return the items of such as "15 14 13" or "15, 14, 13". Refuse a comma that may be within a number."""
    if doubtful := re.search(r"[0-9]+,[0-9]{3}\b", text):
        joined, apart = doubtful[0].replace(",", ""), doubtful[0].replace(",", " ")
        raise forms.ValidationError(f"{doubtful[0]} could be one number or two. Write {joined}, or {apart}.")
    return text.replace(",", " ").split()


def _write_reached(name: str, numbers: list[int]) -> str:
    comparisons = [f"{as_reference(name)} >= {number}" for number in numbers]
    return " + ".join(f"({each})" for each in comparisons) if comparisons[1:] else "".join(comparisons)


def _read_reached(text: str) -> tuple[str, list[int]] | None:
    """Return the name and the numbers, if `_write_reached` would write this formula for them."""
    if not (found := COMPARISON.findall(text)):
        return None
    name, numbers = found[0][0] or found[0][1], [int(number) for *_, number in found]
    return (name, numbers) if _write_reached(name, numbers) == text else None


class FormulaMenu:
    """Each option is REACHED, OWN_FORMULA, or else the formula that it writes."""

    def __init__(
        self,
        form: PartForm,
        key: str,
        label: str,
        options: Mapping[str, str],
        source: object,
        box: forms.Field,
    ) -> None:
        """Add the menu. `box` is the field for OWN_FORMULA."""
        self.form, self.key = form, key
        text = shown(source)
        reached = _read_reached(text) if REACHED in options else None
        is_listed = text in options.keys() - {REACHED, OWN_FORMULA}
        option = text if is_listed else REACHED if reached else OWN_FORMULA
        self.row = [
            form.add(key, menu(label, options), option),
            form.add(f"{key}-formula", shown_for(OWN_FORMULA, box), text if option == OWN_FORMULA else ""),
        ]
        if REACHED in options:
            name, numbers = reached or ("", [])
            names = name_menu(form, "When", "balance", "derived number", "stat")
            at = forms.CharField(label="Reaches", required=False, max_length=1000)
            self.row += [
                form.add(f"{key}-name", shown_for(REACHED, names), name),
                form.add(f"{key}-at", shown_for(REACHED, at), " ".join(map(str, numbers))),
            ]
        self.option = form.typed_in(key)
        if self.option == REACHED and REACHED in options:
            form.require(f"{key}-name", "Say what must reach the number, such as Level.")
            form.checks.append(self._check_numbers)
        elif self.option == OWN_FORMULA:
            form.require(f"{key}-formula", "Fill this in, or choose something else in the menu.")

    @property
    def field_for_mistakes(self) -> str:
        box = self.key + {OWN_FORMULA: "-formula", REACHED: "-name"}.get(self.option, "")
        return box if box in self.row else self.key

    def _numbers(self) -> list[int]:
        numbers = [whole_number_or_none(each) for each in split_numbers(self.form.typed_in(f"{self.key}-at"))]
        if not numbers or None in numbers:
            raise forms.ValidationError("Give a whole number, or several with spaces between them.")
        return [each for each in numbers if each is not None]

    def _check_numbers(self) -> None:
        try:
            self._numbers()
        except forms.ValidationError as error:
            self.form.add_error(f"{self.key}-at", error)

    def read(self) -> int | str:
        given = self.form.cleaned_data
        if self.option == REACHED and f"{self.key}-name" in given:
            return _write_reached(given[f"{self.key}-name"], self._numbers())
        return typed(given[f"{self.key}-formula"] if self.option == OWN_FORMULA else self.option)
