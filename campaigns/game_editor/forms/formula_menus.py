"""A menu that writes the usual formulas for one key, with the boxes that its options need beside it."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from django import forms

from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.forms.fields import menu, shown, shown_for, typed
from campaigns.game_editor.forms.name_boxes import name_menu, names_offered
from rules.engine.formulas.parsing import FormulaError, as_reference, parse_formula
from rules.engine.names import find_name
from rules.engine.numbers import whole_number_or_none
from rules.games.custom.constructs.group import Group
from rules.games.custom.prices import OWN_FORMULA

# The option for such as `Wizard >= 3`, or for a sum of those.
REACHED = "reached"
# In an option, what a box beside the menu fills in.
GAP = "{}"
COMPARISON = re.compile(r"(?:\[([^\[\]]+)\]|(\w+)) >= (-?[0-9]{1,7})")


def split_numbers(text: str) -> list[str]:
    """Return the items of such as "15 14 13" or "15, 14, 13". Refuse a comma that may be within a number."""
    if doubtful := re.search(r"[0-9]+,[0-9]{3}\b", text):
        joined, apart = doubtful[0].replace(",", ""), doubtful[0].replace(",", " ")
        raise forms.ValidationError(f"{doubtful[0]} could be one number or two. Write {joined}, or {apart}.")
    return text.replace(",", " ").split()


def comparisons_in(formula: str) -> list[tuple[str, int]]:
    """Return the name and the number of each comparison such as `Wizard >= 3`."""
    return [(bracketed or bare, int(least)) for bracketed, bare, least in COMPARISON.findall(formula)]


def _write_reached(name: str, numbers: list[int]) -> str:
    comparisons = [f"{as_reference(name)} >= {number}" for number in numbers]
    return " + ".join(f"({each})" for each in comparisons) if comparisons[1:] else "".join(comparisons)


def _read_reached(text: str) -> tuple[str, list[int]] | None:
    """Return the name and the numbers, if `_write_reached` would write this formula for them."""
    if not (found := comparisons_in(text)):
        return None
    name, numbers = found[0][0], [number for _, number in found]
    return (name, numbers) if _write_reached(name, numbers) == text else None


class Filler(NamedTuple):
    """The box that fills the GAP in a menu's options."""

    field: forms.Field
    # For a box of names: the formula that each one stands for. None for a box that takes any formula.
    formulas: Mapping[str, str] | None = None

    def write(self, text: str) -> str:
        if self.formulas is None:
            return text.removeprefix("=").strip()
        return self.formulas.get(find_name(text, self.formulas) or "", as_reference(text))

    def read(self, written: str) -> str:
        """Return what the box must hold to write this, or "" if nothing does."""
        if self.formulas is not None:
            return next((name for name, each in self.formulas.items() if each == written), "")
        with suppress(FormulaError):
            parse_formula(written)
            return written
        return ""


def names_filler(form: PartForm, label: str, *kinds: str) -> Filler:
    """Return a menu of the game's names. A group of several stats stands for how many one has of them."""
    formulas = {name: as_reference(name) for name in names_offered(form.definition, kinds)}
    for name, group in Group.parts_in(form.definition).items():
        if name in formulas and not Group.is_written_as_single(group):
            formulas[name] = f"COUNT({formulas[name]})"
    return Filler(name_menu(form, label, *kinds), formulas)


def _read_gap(text: str, options: Iterable[str], filler: Filler) -> tuple[str, str] | None:
    """Return the option and what fills its gap, if one of them writes this formula."""
    for option in (each for each in options if GAP in each):
        start, _, end = option.partition(GAP)
        inner = text.removeprefix(start).removesuffix(end)
        if start + inner + end == text and (filling := filler.read(inner)):
            return option, filling
    return None


class FormulaMenu:
    """Each option is REACHED, OWN_FORMULA, or else the formula that it writes, which may have a GAP."""

    def __init__(
        self,
        form: PartForm,
        key: str,
        label: str,
        options: Mapping[str, str],
        source: object,
        box: forms.Field,
        filler: Filler | None = None,
        *,
        is_used: bool = True,
    ) -> None:
        """Add the menu. `box` is the field for OWN_FORMULA. A menu that isn't used can't be wrong."""
        self.form, self.key, self.options, self.filler = form, key, options, filler
        text = shown(source)
        reached = _read_reached(text) if REACHED in options else None
        filled = _read_gap(text, options, filler) if filler else None
        is_listed = text in options.keys() - {REACHED, OWN_FORMULA} and GAP not in text
        option = text if is_listed else REACHED if reached else filled[0] if filled else OWN_FORMULA
        self.row = [
            form.add(key, menu(label, options), option),
            form.add(f"{key}-formula", shown_for(OWN_FORMULA, box), text if option == OWN_FORMULA else ""),
        ]
        if filler:
            gap = shown_for(GAP, deepcopy(filler.field))
            self.row.append(form.add(f"{key}-gap", gap, filled[1] if filled and GAP in option else ""))
        if REACHED in options:
            name, numbers = reached or ("", [])
            names = name_menu(form, "When", "balance", "derived number", "stat")
            at = forms.CharField(label="Reaches", required=False, max_length=1000)
            self.row += [
                form.add(f"{key}-name", shown_for(REACHED, names), name),
                form.add(f"{key}-at", shown_for(REACHED, at), " ".join(map(str, numbers))),
            ]
        self.option = form.typed_in(key) if is_used else ""
        if self.option == REACHED and REACHED in options:
            form.require(f"{key}-name", "Say what must reach the number, such as Level.")
            form.checks.append(self._check_numbers)
        elif self.option == OWN_FORMULA or (filler and GAP in self.option):
            form.require(self.field_for_mistakes, "Fill this in, or choose something else in the menu.")

    @property
    def field_for_mistakes(self) -> str:
        usual = "-gap" if GAP in self.option else ""
        box = self.key + {OWN_FORMULA: "-formula", REACHED: "-name"}.get(self.option, usual)
        return box if box in self.row else self.key

    @property
    def in_short(self) -> str:
        """The chosen option with what is in its box, such as "The total is at least 10"."""
        box = self.form.typed_in(self.field_for_mistakes) if self.field_for_mistakes != self.key else ""
        return box if self.option == OWN_FORMULA else f"{self.options.get(self.option, '')} {box}".strip()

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
        if self.filler and GAP in self.option:
            return typed(self.option.replace(GAP, self.filler.write(given[f"{self.key}-gap"])))
        return typed(given[f"{self.key}-formula"] if self.option == OWN_FORMULA else self.option)
