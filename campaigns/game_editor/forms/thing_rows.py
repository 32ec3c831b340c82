"""The rows of a thing's form: what it adds, grants, favours and needs. Menus write the formulas."""

import re
from collections.abc import Callable, Iterator, Sequence

from django import forms

from campaigns.common.forms import WholeNumberField
from campaigns.game_editor.class_tables.levels import LEVEL
from campaigns.game_editor.forms.base import FieldRow, PartForm, Rows
from campaigns.game_editor.forms.fields import INTEGER, formula, menu, shown, typed
from campaigns.game_editor.forms.formula_menus import comparisons_in
from campaigns.game_editor.forms.name_boxes import name_menu, names_offered
from rules.engine.formulas.parsing import as_reference
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.games.custom.constructs import IN_FORMULAS
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.effects import ANY_ROW, CHOICE
from rules.games.custom.constructs.rule import STAT

MAX_ROWS = 300
LONGEST_SHORT_AMOUNT = 8
MULTIPLE = re.compile(rf"(?:(-?[0-9]{{1,7}}) \* )?(value|{LEVEL})")


class NameRows:
    """Rows that each begin with a name, and a button that adds one. A row with no name is left out."""

    def __init__(
        self,
        form: PartForm,
        key: str,
        given: Sequence[Sequence[object]],
        fields: dict[str, Callable[[], forms.Field]],
        add_label: str,
        *,
        at_least: int = 0,
    ) -> None:
        """`given` has each row's values, in the order of `fields`, of which the first is the name."""
        self.form, self.key = form, key
        posted = max(form.posted_rows(f"{key}-name"), default=-1) + 1
        count = max(len(given), min(max(posted, at_least) + form.adds_row(key), MAX_ROWS))
        self.keys = [[f"{key}-{part}.{n}" for part in fields] for n in range(count)]
        for n, keys in enumerate(self.keys):
            values = given[n] if n < len(given) else [""] * len(keys)
            for field_key, field, value in zip(keys, fields.values(), values, strict=True):
                form.add(field_key, field(), value)
        add_row = FieldRow([], add_row=key if count < MAX_ROWS else "", add_label=add_label)
        self.rows: Rows = [*self.keys, add_row]
        form.checks.append(self._refuse_repeats)
        form.checks.append(self._note_paths)

    def _named(self) -> Iterator[tuple[str, list[str]]]:
        return ((name, keys) for keys in self.keys if (name := self.form.cleaned_data.get(keys[0])))

    def _refuse_repeats(self) -> None:
        names: list[str] = []
        for name, keys in self._named():
            if find_name(name, names):
                self.form.add_error(keys[0], f"{name} has a row already.")
            names.append(name)

    def _note_paths(self) -> None:
        """Send a mistake to the row's amount if its name is known, and else to its name."""
        known = names_offered(self.form.definition, [*IN_FORMULAS, CHOICE]) if self.keys else []
        for place, (name, keys) in enumerate(self._named()):
            field = keys[1] if keys[1:] and find_name(name, known) else keys[0]
            self.form.paths[self.key, name] = self.form.paths[self.key, place] = field

    def read(self) -> dict[str, list[object]]:
        """Return the rest of each row's values, by its name."""
        return {name: [self.form.cleaned_data[key] for key in keys[1:]] for name, keys in self._named()}


def _number_box(label: str, placeholder: str) -> WholeNumberField:
    field = WholeNumberField(label=label, required=False)
    field.widget.attrs["placeholder"] = placeholder
    return field


class AdditionRows:
    """The rows of `adds` or `picks`. Their columns belong to the thing's table, and are kept as they are."""

    def __init__(
        self, form: PartForm, key: str, given: Json, label: str, kinds: Sequence[str], add_label: str
    ) -> None:
        self.given = given
        self.columns = [name for name, each in given.items() if isinstance(each, list)]
        times = {"": "Once", "value": "For each rating or level of it"}
        if LEVEL in names_offered(form.definition, [STAT, Derived.kind]):
            times[LEVEL] = f"For each of the character's {LEVEL.lower()}s"

        def amount() -> forms.Field:
            field = formula("How many" if key == "picks" else "How much")
            field.widget.attrs["placeholder"] = "1"
            return field

        self.parts = {
            name: _split_multiple(shown(each), times)
            for name, each in given.items()
            if name not in self.columns
        }
        self.named = NameRows(
            form,
            key,
            [(name, *parts) for name, parts in self.parts.items()],
            {
                "name": lambda: name_menu(form, label, *kinds),
                "amount": amount,
                "times": lambda: menu("Counted", times),
            },
            add_label,
            at_least=key == "adds",
        )
        self.rows = self.named.rows
        for _, amount_key, _ in self.named.keys:
            if len(str(form.initial[amount_key])) > LONGEST_SHORT_AMOUNT:
                form.fields[amount_key].widget.attrs["class"] = "long-formula"
        form.checks.append(self._refuse_columns)

    def _refuse_columns(self) -> None:
        form = self.named.form
        for name_key, *_ in self.named.keys:
            if name := find_name(form.cleaned_data.get(name_key, ""), self.columns):
                form.add_error(name_key, f"Its table has a column for {name}. Change it there.")

    def read(self) -> Json:
        amounts = {name: self.given[name] for name in self.columns}
        for name, (amount, times) in self.named.read().items():
            is_unchanged = self.parts.get(name) == (amount, times)
            amounts[name] = self.given[name] if is_unchanged else _multiple(str(amount or 1), str(times))
        return {name: amounts[name] for name in self.given | amounts if name in amounts}


def _split_multiple(text: str, times: dict[str, str]) -> tuple[str, str]:
    match = MULTIPLE.fullmatch(text)
    return (match[1] or "1", match[2]) if match and match[2] in times else (text, "")


def _multiple(amount: str, times: str) -> int | str:
    if not times:
        return typed(amount)
    factor = amount if INTEGER.fullmatch(amount) else f"({amount.removeprefix('=').strip()})"
    return times if amount == "1" else f"{factor} * {times}"


class GrantRows:
    def __init__(self, form: PartForm, given: dict[str, int]) -> None:
        self.blanks = {name: row for name, row in given.items() if row == ANY_ROW}
        self.named = NameRows(
            form,
            "grants",
            [(name, "" if row == ANY_ROW else row) for name, row in given.items()],
            {
                "name": lambda: name_menu(form, "Comes with", STAT),
                "row": lambda: _number_box("From level", "Any"),
            },
            "Add what comes with it",
        )
        self.rows = self.named.rows

    def read(self) -> Json | list[str]:
        rows = {name: row for name, (row,) in self.named.read().items()}
        if all(row is None for row in rows.values()):
            return list(rows)
        return {name: self.blanks.get(name, 1) if row is None else row for name, row in rows.items()}


class NeedRows:
    """A thing's `requires`: a row for each least value, and a formula for anything else."""

    def __init__(self, form: PartForm, given: object) -> None:
        self.form, text = form, shown(given)
        needs = dict(comparisons_in(text))
        kinds = (STAT, Derived.kind, Balance.kind)
        known = names_offered(form.definition, kinds) if needs else []
        if _all_of(needs, "") != text or not all(name in known for name in needs):
            needs = {}
        self.named = NameRows(
            form,
            "needs",
            list(needs.items()),
            {"name": lambda: name_menu(form, "Needs", *kinds), "least": lambda: _number_box("At least", "1")},
            "Add what it needs",
        )
        field = formula("Only if", "For anything else, such as MAX(STR, DEX) >= 13.")
        self.rows: Rows = [
            *self.named.rows,
            form.add("requires", field, "" if needs else text, ("requires",)),
        ]

    def read(self) -> int | str:
        needs = {name: 1 if least is None else least for name, (least,) in self.named.read().items()}
        return typed(_all_of(needs, self.form.cleaned_data["requires"]))


def _all_of(needs: Json, other: str) -> str:
    terms = [f"{as_reference(name)} >= {least}" for name, least in needs.items()]
    if other:
        terms.append(other.removeprefix("=") if terms else other)
    return f"AND({', '.join(terms)})" if terms[1:] else "".join(terms)
