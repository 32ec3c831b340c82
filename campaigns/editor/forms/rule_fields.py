"""The fields of a rule: its price, its limit, and the rarer things. Menus write the common formulas."""

import re

from django.http import QueryDict

from campaigns.editor.forms.base import INTEGER, PartForm, formula, line, menu, shown, table, tick, typed
from campaigns.editor.parts import names_of_kind
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.engine.refusals import Path
from rules.games.custom.definition import MAX_OF_A_KIND
from rules.games.custom.prices import OWN_FORMULA, PRICE_STYLES, style_of

# What each of the limit's choices writes as `per`.
PERIODS = {"session": "sessions", "level": "Level", "ever": ""}
LIMITS = {
    "": "As often as they can pay",
    "session": "Once a game session",
    "level": "Once a level",
    "ever": "Once ever",
    OWN_FORMULA: "Once, until a formula changes",
}


class AmountRows:
    """A row for each amount in a `cost` or a `gives`, and an empty one for another."""

    def __init__(
        self, form: PartForm, prefix: str, path: Path, amounts: Json, styles: list[str] | None = None
    ) -> None:
        """With `styles`, it is a price, which takes only balances."""
        self.form, self.prefix, self.path, self.styles = form, prefix, path, styles
        kinds = ["balance"] if styles else ["balance", "stat"]
        self.names = [name for kind in kinds for name in names_of_kind(form.definition, kind)]
        given = list(amounts.items())
        posted = form.posted or QueryDict()
        filled = [n + 1 for n in range(MAX_OF_A_KIND) if posted.get(f"{prefix}-{n}-amount", "").strip()]
        count = max([len(given), *filled])
        count += count < min(len(self.names), MAX_OF_A_KIND)
        unused = [name for name in self.names if name not in amounts]
        given += [(next(iter(unused), ""), "")] * (count - len(given))
        self.rows = [
            self._add_row(f"{prefix}-{n}", name, shown(each)) for n, (name, each) in enumerate(given)
        ]

    def _add_row(self, key: str, name: str, text: str) -> list[str]:
        form, name = self.form, find_name(name, self.names) or name
        choices = {each: each for each in (*self.names, name) if each}
        if not self.styles:
            return [
                form.add(f"{key}-amount", formula("Gives"), text, (*self.path, name)),
                form.add(f"{key}-name", menu("To", choices), name),
            ]
        style, amount = style_of(text) if text else (self.styles[0], "")
        labels = {each: PRICE_STYLES[each].label for each in PRICE_STYLES if each in (*self.styles, style)}
        return [
            form.add(f"{key}-style", menu("Kind of price", labels | {OWN_FORMULA: "A formula"}), style),
            form.add(f"{key}-amount", formula("Amount"), amount, (*self.path, name)),
            form.add(f"{key}-name", menu("Paid in", choices), name),
        ]

    def read(self) -> Json:
        """Return the amounts. Two rows for one name are added up."""
        amounts: Json = {}
        for key in (f"{self.prefix}-{n}" for n in range(len(self.rows))):
            name, text = (self.form.cleaned_data[f"{key}-{part}"] for part in ("name", "amount"))
            if text:
                written = _write(self.form.cleaned_data.get(f"{key}-style", ""), text)
                amounts[name] = f"({amounts[name]}) + ({written})" if name in amounts else typed(written)
                self.form.paths[(*self.path, name)] = f"{key}-amount"
        return amounts


def _write(style: str, amount: str) -> str:
    if style not in PRICE_STYLES:
        return amount
    if style == "table":
        amount = ", ".join(re.split(r"\s*[,;]\s*|(?<=[0-9]) (?=[0-9])", amount.strip(",;")))
    elif style != "flat" and not INTEGER.fullmatch(amount):
        amount = f"({amount.removeprefix('=').strip()})"
    return PRICE_STYLES[style].template.replace("{}", amount)


class RuleFields:
    """Adds one rule's fields to a form. `common` and `rare` are its rows, by the fields' names."""

    STYLES = {
        "raise": ["flat", "times_new", "times_old", "point_gained", "table"],
        "lower": ["flat", "times_old", "point_lost"],
        "option": ["flat"],
    }

    def __init__(self, form: PartForm, prefix: str, rule: Json) -> None:
        self.form, self.prefix = form, prefix
        path: Path = () if prefix == "option" else (prefix,)
        self.cost = AmountRows(
            form, f"{prefix}-cost", (*path, "cost"), rule.get("cost", {}), self.STYLES[prefix]
        )
        self.gives = AmountRows(form, f"{prefix}-gives", (*path, "gives"), rule.get("gives", {}))
        limit, approval = rule.get("limit", {}), shown(rule.get("approval"))
        per = shown(limit.get("per"))
        period = (
            next((key for key, written in PERIODS.items() if written == per), OWN_FORMULA) if limit else ""
        )

        def add(key: str, field: object, initial: object, *paths: Path) -> str:
            return form.add(f"{prefix}-{key}", field, initial, *((*path, *each) for each in paths))  # type: ignore[arg-type]

        self.common: list[str | list[str]] = [
            *self.cost.rows,
            add("limit", menu("How often", LIMITS), period, ("limit",)),
            *(
                [
                    add(
                        "each",
                        tick("Count each one by itself", "Otherwise the whole group shares the limit."),
                        limit.get("each", not limit),
                    )
                ]
                if path
                else []
            ),
            add("approval", tick("It needs your approval"), approval not in ("", "0"), ("approval",)),
        ]
        self.rare: list[str | list[str]] = [
            *self.gives.rows,
            add(
                "requires",
                formula("Only if", "Such as Level >= 3."),
                shown(rule.get("requires")),
                ("requires",),
            ),
            add("otherwise", line("If not, say"), rule.get("otherwise", ""), ("otherwise",)),
            [
                add(
                    "times",
                    formula("Times, in place of once"),
                    shown(limit.get("times", 1)),
                    ("limit", "times"),
                ),
                add("per", formula("Until this formula changes"), per if period == OWN_FORMULA else ""),
            ],
            add(
                "approval_if",
                formula("Needs approval only if", "Such as new > 3."),
                "" if approval in ("0", "1") else approval,
            ),
        ]
        if prefix == "raise":
            by = formula(
                "Rises by", "In place of one step. Dice work here and in what it gives, such as 1d6."
            )
            self.rare.append(add("by", by, shown(rule.get("by")), ("by",)))
        self._path = path

    def read(self) -> Json:
        start = f"{self.prefix}-"
        given = {
            key.removeprefix(start): each
            for key, each in self.form.cleaned_data.items()
            if key.startswith(start)
        }
        for switch, key in (("limit", "per"), ("approval", "approval_if")):
            # Turning it off clears its formula, which is folded away.
            if not given[switch] and start + key not in self.form.changed_data:
                given[key] = ""
        for key, path in (("per", ("limit", "per")), ("approval_if", ("approval",))):
            if given[key]:
                self.form.paths[(*self._path, *path)] = start + key
        per = PERIODS.get(given["limit"], given["per"])
        limit = table(times=typed(given["times"] or "1"), per=typed(per), each=given.get("each", False))
        return table(
            cost=self.cost.read(),
            gives=self.gives.read(),
            by=typed(given.get("by", "")),
            requires=typed(given["requires"]),
            otherwise=given["otherwise"],
            limit=limit if given["limit"] or given["per"] else None,
            approval=typed(given["approval_if"]) or given["approval"],
        )
