"""The fields of a rule: its price, its limit, and the rarer things. Menus write the common formulas."""

from copy import deepcopy

from django import forms

from campaigns.game_editor.forms.base import FieldRow, PartForm, Rows
from campaigns.game_editor.forms.boxes import Ladder, PriceBoxes
from campaigns.game_editor.forms.fields import (
    ANY_OPTION,
    INTEGER,
    formula,
    line,
    menu,
    shown,
    shown_for,
    table,
    tick,
    typed,
)
from campaigns.game_editor.forms.name_boxes import name_menu
from campaigns.game_editor.parts import names_of_kind
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.engine.refusals import Path
from rules.games.custom.constructs.keys import MAX_OF_A_KIND
from rules.games.custom.prices import OWN_FORMULA, PRICE_STYLES, read_price_table, style_of, write_price_table

TABLE = "table"
# What each of the limit's choices writes as `per`.
PERIODS = {"session": "sessions", "level": "Level", "ever": ""}
LIMITS = {
    "": "As often as they can pay",
    "session": "Once a game session",
    "level": "Once a level",
    "ever": "Once ever",
    OWN_FORMULA: "Once, until a formula changes",
}


class PriceFields:
    """Adds the menu for the kind of a price, with its amount. With a `ladder`, the price can be a table."""

    def __init__(
        self, form: PartForm, key: str, text: str, styles: list[str], ladder: Ladder | None, box: forms.Field
    ) -> None:
        self.form = form
        prices = ladder and read_price_table(text)
        style, amount = (TABLE, "") if prices else style_of(text) if text else (styles[0], "")
        labels = {each: PRICE_STYLES[each].label for each in PRICE_STYLES if each in (*styles, style)}
        labels |= {TABLE: "A table: a price for each step"} if ladder else {}
        self.style = form.add(
            f"{key}-style", menu("Kind of price", labels | {OWN_FORMULA: "A formula"}), style
        )
        is_table = ladder is not None and form.typed_in(self.style) == TABLE
        # A box that is out of sight keeps its text, and can't be wrong.
        self.amount = form.add(f"{key}-amount", line(str(box.label)) if is_table else box, amount)
        self.boxes = ladder and PriceBoxes(form, f"{key}-to", prices or {}, ladder, is_used=is_table)
        self.table = self.boxes if is_table else None
        self.field_for_mistakes = self.style if is_table else self.amount
        form.checks.append(self._require_prices)

    def rows(self, *beside: str) -> Rows:
        return [[self.style, self.amount, *beside], *([self.boxes.row] if self.boxes else [])]

    def _require_prices(self) -> None:
        """Refuse a table with no price in it, which would make every step free."""
        if self.table and not any(map(self.form.typed_in, self.table.keys.values())):
            self.form.add_error(self.style, "Give the steps their prices, in the boxes below.")

    def read(self) -> str:
        given = self.form.cleaned_data
        return (
            write_price_table(self.table.read())
            if self.table
            else _write(given[self.style], given[self.amount])
        )


class AmountRows:
    """A row for each amount in a `cost` or a `gives`, and a button that adds another."""

    def __init__(
        self,
        form: PartForm,
        prefix: str,
        path: Path,
        amounts: Json,
        styles: list[str] | None = None,
        ladder: Ladder | None = None,
    ) -> None:
        """With `styles`, it is a price, which takes only balances. With a `ladder`, that can be a table."""
        self.form, self.prefix, self.path, self.styles, self.ladder = form, prefix, path, styles, ladder
        kinds = ["balance"] if styles else ["balance", "stat"]
        self.names = names_of_kind(form.definition, *kinds)
        given, posted = list(amounts.items()), form.posted
        parts = ("style", "amount", "name")
        drawn = [n + 1 for n in range(MAX_OF_A_KIND) if any(f"{prefix}-{n}-{p}" in posted for p in parts)]
        most = min(len(self.names), MAX_OF_A_KIND)
        self.count = max(len(given), min(most, 1), *drawn)
        if form.adds_row(prefix) and self.count < most:
            self.count += 1
        self.rows: Rows = []
        self.prices: dict[str, PriceFields] = {}
        used: list[str] = []
        for n in range(self.count):
            unused = next((name for name in self.names if name not in used), "")
            name, amount = given[n] if n < len(given) else (unused, "")
            self._add_row(f"{prefix}-{n}", name, shown(amount))
            used.append(form.typed_in(f"{prefix}-{n}-name"))
        if self.count < most:
            label = "Add a price in another balance" if styles else "Add something else to give"
            self.rows.append(FieldRow([], add_row=prefix, add_label=label))

    def _add_row(self, key: str, name: str, text: str) -> None:
        form, name = self.form, find_name(name, self.names) or name
        if not self.styles:
            amount = form.add(f"{key}-amount", formula("Gives"), text, (*self.path, name))
            self.rows.append(
                [amount, form.add(f"{key}-name", name_menu(form, "To", "balance", "stat"), name)]
            )
            return
        price = self.prices[key] = PriceFields(form, key, text, self.styles, self.ladder, formula("Amount"))
        paid_in = form.add(f"{key}-name", menu("Paid in", {each: each for each in self.names}), name)
        form.paths[(*self.path, name)] = price.field_for_mistakes
        self.rows += price.rows(paid_in)

    def read(self) -> Json:
        """Return the amounts. Two rows for one name are added up."""
        amounts: Json = {}
        given = self.form.cleaned_data
        for key in (f"{self.prefix}-{n}" for n in range(self.count)):
            name, price = given[f"{key}-name"], self.prices.get(key)
            written = price.read() if price else given[f"{key}-amount"]
            if written:
                amounts[name] = f"({amounts[name]}) + ({written})" if name in amounts else typed(written)
                self.form.paths[(*self.path, name)] = price.field_for_mistakes if price else f"{key}-amount"
        return amounts


def _write(style: str, amount: str) -> str:
    if style not in PRICE_STYLES or not amount:
        return amount
    if style != "flat" and not INTEGER.fullmatch(amount):
        amount = f"({amount.removeprefix('=').strip()})"
    return PRICE_STYLES[style].template.replace("{}", amount)


class ApprovalFields:
    """Adds the tick for an `approval`, and beside it the box for a formula that narrows it."""

    def __init__(self, form: PartForm, key: str, source: object, path: Path) -> None:
        text = shown(source)
        self.form, self.key = form, form.add(key, tick("It needs your approval"), text not in ("", "0"), path)
        box = shown_for(ANY_OPTION, formula("But only if", "Blank for always, or such as new > 3."))
        self.box = form.add(f"{key}_if", box, "" if text in ("0", "1") else text)
        if form.typed_in(self.box):
            form.paths[path] = self.box
        self.row = [self.key, self.box]

    def read(self) -> int | str:
        given = self.form.cleaned_data
        return given[self.key] and (typed(given[self.box]) or True)


class RuleFields:
    """Adds one rule's fields to a form. Its rows are `common`, those of `gives`, and `rare`."""

    STYLES = {
        "raise": ["flat", "times_new", "times_old", "point_gained"],
        "lower": ["flat", "times_old", "point_lost"],
        "option": ["flat"],
        "swap": ["flat"],
    }
    FIELDS = {
        "limit": menu("How often", LIMITS),
        "each": tick("Count each one by itself", "Otherwise the whole group shares the limit."),
        "requires": formula("Only if", "Such as Level >= 3."),
        "otherwise": line("If not, say"),
        "times": shown_for(ANY_OPTION, formula("Times")),
        "per": shown_for(OWN_FORMULA, formula("Until this changes")),
        "by": formula("Rises by", "In place of one step. Dice work here and in what it gives, such as 1d6."),
    }

    def __init__(self, form: PartForm, prefix: str, rule: Json, ladder: Ladder | None = None) -> None:
        self.form, self.prefix = form, prefix
        self.path = path = () if prefix == "option" else (prefix,)
        self.cost = AmountRows(
            form, f"{prefix}-cost", (*path, "cost"), rule.get("cost", {}), self.STYLES[prefix], ladder
        )
        self.gives = AmountRows(form, f"{prefix}-gives", (*path, "gives"), rule.get("gives", {}))
        limit = rule.get("limit", {})
        per = shown(limit.get("per"))
        period = next((key for key, written in PERIODS.items() if written == per), OWN_FORMULA)
        how_often = [
            self._add("limit", period if limit else "", "limit"),
            self._add("times", shown(limit.get("times", 1)), "limit", "times"),
            self._add("per", per if period == OWN_FORMULA else ""),
        ]
        if form.typed_in(f"{prefix}-limit") == OWN_FORMULA:
            form.paths[(*path, "limit", "per")] = f"{prefix}-per"
            form.require(f"{prefix}-per", "Say what must change, such as Level.")
        self.common: Rows = [*self.cost.rows, how_often]
        if prefix != "option":
            self.common.append(self._add("each", limit.get("each", not limit)))
        self.approval = ApprovalFields(form, f"{prefix}-approval", rule.get("approval"), (*path, "approval"))
        self.common.append(self.approval.row)
        self.rare: Rows = [
            self._add("requires", shown(rule.get("requires")), "requires"),
            self._add("otherwise", rule.get("otherwise", ""), "otherwise"),
        ]
        if prefix == "raise":
            self.rare.append(self._add("by", shown(rule.get("by")), "by"))

    def _add(self, key: str, initial: object, *within: str) -> str:
        """Add one of FIELDS. It shows any mistakes at the path `within` the rule."""
        paths = [(*self.path, *within)] if within else []
        return self.form.add(f"{self.prefix}-{key}", deepcopy(self.FIELDS[key]), initial, *paths)

    def read(self) -> Json:
        start = f"{self.prefix}-"
        given = {key: self.form.cleaned_data.get(start + key, "") for key in self.FIELDS}
        per = PERIODS.get(given["limit"], given["per"])
        limit = table(times=typed(given["times"] or "1"), per=typed(per), each=given["each"])
        return table(
            cost=self.cost.read(),
            gives=self.gives.read(),
            by=typed(given["by"]),
            requires=typed(given["requires"]),
            otherwise=given["otherwise"],
            limit=limit if given["limit"] else None,
            approval=self.approval.read(),
        )
