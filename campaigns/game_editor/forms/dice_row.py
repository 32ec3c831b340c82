"""The row for one set of a roll's dice. The usual kinds take a few numbers, and any other a formula."""

import re
from collections.abc import Collection
from typing import NamedTuple

from django import forms

from campaigns.common.forms import WholeNumberField
from campaigns.game_editor.forms.base import FieldRow, Rows
from campaigns.game_editor.forms.fields import FormulaField, formula, menu, shown, shown_for, tick, typed
from campaigns.game_editor.forms.formula_menus import GAP
from campaigns.game_editor.forms.name_boxes import name_menu, names_offered
from campaigns.game_editor.forms.roll_rows import FormWithRollRows, NamedRow
from rules.engine.formulas.parsing import as_reference
from rules.engine.formulas.rolling import MAX_DICE, MAX_SIDES
from rules.engine.names import find_name
from rules.engine.numbers import whole_number_or_none
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.rule import STAT
from rules.games.custom.prices import OWN_FORMULA

SUM, SUCCESSES, HIGHEST = "sum", "successes", "highest"
SHAPES = {
    SUM: "Dice that are added up",
    SUCCESSES: "A pool that counts successes",
    HIGHEST: "A pool that keeps the highest",
    OWN_FORMULA: "A formula",
}
STAT_KINDS = (STAT, Derived.kind)
# These find the numbers in a formula. It is of that shape only if they write it again.
PATTERNS = {
    SUM: re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+)(?: \+ (?P<terms>.+))?"),
    SUCCESSES: re.compile(r"IF\((?P<terms>.+) < 1, 1d(?P<sides>[0-9]+)cs.+>=(?P<target>[0-9]+)\)"),
    HIGHEST: re.compile(r"IF\((?P<terms>.+) < 1, 2d(?P<sides>[0-9]+)kl1, .+"),
}


class UsualDice(NamedTuple):
    """What the row's fields hold."""

    shape: str = OWN_FORMULA
    dice_count: str = ""
    sides: str = "6"
    target: str = "5"
    # "", "score" or GAP, which stands for `stat`.
    adds: str = ""
    stat: str = ""
    # An ask, as a formula writes it.
    ask: str = ""

    @property
    def terms(self) -> str:
        """What is added to the dice, or how many the pool has."""
        rating = self.stat and as_reference(self.stat) if self.adds == GAP else self.adds
        return " + ".join(filter(None, [rating, self.ask]))

    def write(self) -> str:
        """Return the formula. An empty pool has one die that needs its top face, or the lower of two."""
        die, terms = f"d{self.sides}", self.terms
        if self.shape == SUCCESSES:
            return f"IF({terms} < 1, 1{die}cs>={self.sides}, ({terms}){die}cs>={self.target})"
        if self.shape == HIGHEST:
            return f"IF({terms} < 1, 2{die}kl1, ({terms}){die}kh1)"
        return " + ".join(filter(None, [self.dice_count + die, terms]))


def read_usual_dice(text: str, stats: Collection[str], asks: Collection[str]) -> UsualDice:
    """Return the fields that write this very formula, or else those of the shape OWN_FORMULA."""
    for shape, pattern in PATTERNS.items():
        if match := pattern.fullmatch(text):
            found = match.groupdict("")
            *_, last = terms = found["terms"].split(" + ")
            ask = last if last in asks else ""
            rating = " + ".join(terms[:-1] if ask else terms)
            stat = next((each for each in stats if as_reference(each) == rating), "")
            adds = GAP if stat else ("score" if rating == "score" else "")
            target = found.get("target", UsualDice().target)
            dice = UsualDice(shape, found.get("count", ""), found["sides"], target, adds, stat, ask)
            if dice.write() == text:
                return dice
    return UsualDice()


class DiceRow(NamedRow):
    noun = "set of dice"
    form: FormWithRollRows

    def add_fields(self) -> Rows:
        form, (name, dice) = self.form, self.given or ("", "")
        given_asks = [as_reference(each) for each in form.part.get("asks", ())]
        usual = read_usual_dice(shown(dice), names_offered(form.definition, STAT_KINDS), given_asks)
        box = formula("Dice", "Such as 2d6 + score, or (score)d6cs>=5 to count each 5 or 6.")
        numbers = [
            self.add("shape", menu("The dice are", SHAPES), usual.shape),
            self.add("dice_count", _number_box(SUM, "How many", MAX_DICE), usual.dice_count),
            self.add("sides", _number_box("usual", "Sides", MAX_SIDES), usual.sides),
            self.add("target", _number_box(SUCCESSES, "Succeeds from", MAX_SIDES), usual.target),
            self.add("dice", shown_for(OWN_FORMULA, box), shown(dice)),
        ]
        form.fields[f"{self.prefix}-dice_count"].widget.attrs["placeholder"] = "1"
        self.shape = self.typed_in("shape") if self.typed_in("shape") in SHAPES else OWN_FORMULA
        terms = self._add_terms(usual)
        if self.shape != OWN_FORMULA:
            self._write_formula()
        help_text = "Needed only to draw several sets apart, or to speak of one in an outcome."
        rows: Rows = [numbers, FieldRow(terms, css_class="dice-terms"), self.add_name(name, help_text)]
        beside = tick("Show its result beside the total", "Such as the damage of an attack.")
        rows.append(self.add("beside", beside, bool(find_name(name, form.part.get("beside", ())))))
        self.paths[()] = self.field_for_mistakes
        return rows

    def _add_terms(self, usual: UsualDice) -> list[str]:
        label = "A die for each point of" if self.shape in (SUCCESSES, HIGHEST) else "Plus"
        options = {"": "No stat", "score": "The stat that is tapped", GAP: "One stat or number…"}
        names = filter(None, (" ".join(row.typed_in("name").split()) for row in self.form.asks.rows))
        asks = [("", "Nothing"), *((as_reference(each), each) for each in names)]
        # As a formula, it follows an ask's new name.
        ask = FormulaField(label="And the player's", required=False, widget=forms.Select(choices=asks))
        return [
            self.add("adds", menu(label, options), usual.adds),
            self.add("stat", shown_for(GAP, name_menu(self.form, "Which", *STAT_KINDS)), usual.stat),
            self.add("ask", ask, usual.ask),
        ]

    def _write_formula(self) -> None:
        """Put what the numbers say in the formula's box, where it stays if the GM turns to that."""
        form, prefix = self.form, self.prefix
        dice = UsualDice(*(" ".join(self.typed_in(key).split()) for key in UsualDice._fields))
        dice = dice._replace(
            **{key: _digits(getattr(dice, key)) for key in ("dice_count", "sides", "target")}
        )
        if form.posted:
            form.posted[f"{prefix}-dice"] = dice.write()
        form.require(f"{prefix}-sides", "Say how many sides each die has.")
        if self.shape == SUCCESSES:
            form.require(f"{prefix}-target", "Say what a die must show to count.")
        if dice.adds == GAP:
            form.require(f"{prefix}-stat", "Say which, or choose something else in the menu.")
        elif self.shape != SUM and not dice.terms:
            form.require(f"{prefix}-adds", "Say where the pool's dice come from.")

    @property
    def field_for_mistakes(self) -> str:
        return f"{self.prefix}-{'dice' if self.shape == OWN_FORMULA else 'shape'}"

    def to_value(self) -> tuple[str, int | str] | None:
        name, dice = self.cleaned("name"), self.cleaned("dice")
        return (name, typed(dice)) if name or dice else None

    @property
    def title(self) -> str:
        return self.typed_in("name") or "The dice"

    @property
    def note(self) -> str:
        if self.shape in (SUCCESSES, HIGHEST):
            return f"{SHAPES[self.shape]}, of d{self.typed_in('sides')}"
        return self.typed_in("dice")

    @property
    def is_open(self) -> bool:
        """A new roll's dice are unfolded, since they have the numbers to change."""
        return super().is_open or not (self.typed_in("dice") and self.form.was)


def _number_box(shape: str, label: str, most: int) -> WholeNumberField:
    return shown_for(shape, WholeNumberField(label=label, required=False, min_value=1, max_value=most))


def _digits(text: str) -> str:
    number = whole_number_or_none(text)
    return text if number is None else str(number)
