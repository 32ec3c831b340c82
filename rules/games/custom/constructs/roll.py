"""A named roll, such as Initiative, and the `roll` key by which a stat uses one."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.engine.formulas.nodes import GROUP, PART, is_comparison
from rules.engine.formulas.parsing import Formula
from rules.engine.formulas.rolling import MAX_DICE
from rules.engine.model import Json
from rules.engine.names import Name, Names, OneOf, clean_line, find_name, normalize_name
from rules.engine.refusals import Path
from rules.engine.words import join_words
from rules.games.custom.constructs.award import Award
from rules.games.custom.constructs.base import Book, Formulas, OrderedConstruct, Words
from rules.games.custom.constructs.keys import (
    Amounts,
    ByName,
    Contains,
    Forms,
    GameFormula,
    Table,
    at_most,
    formulas_in,
    why_reserved,
)
from rules.games.custom.constructs.option import Option
from rules.games.custom.constructs.track import Track
from rules.games.custom.mistakes import Mistake

MAX_ROLLS = 250
MAX_OUTCOMES = 100
MAX_OUTCOME_TEXT = 1000
ASK = "ask"
OF_THE_STAT = ("score", "value", "parent", "FROM")
ROLL_WORDS = (*OF_THE_STAT, "MARK")
# A formula that can use FACES can also name all of the roll's parts. A part can name those before it.
TOTAL_WORDS = (*ROLL_WORDS, "FACES")
OUTCOME_WORDS = (*TOTAL_WORDS, "rolled")


def parts_and_asks(roll: Json) -> dict[str, str]:
    """Return the kind of each name that a roll's JSON defines for its own formulas, with the parts first."""
    parts = roll["dice"] if isinstance(roll.get("dice"), dict) else ()
    return dict.fromkeys(parts, PART) | dict.fromkeys(roll.get("asks", ()), ASK)


class GroupAsk(Table):
    group: Annotated[Name, Contains(refers_to=(GROUP,))]


class Outcome(Table):
    name: Name
    condition: GameFormula | None = Field(default=None, alias="if")
    tone: Annotated[str, OneOf("good", "bad")] | None = None
    text: Annotated[str, BeforeValidator(lambda value: clean_line(value, MAX_OUTCOME_TEXT))] | None = None
    award: Annotated[Name | None, Contains(refers_to=(Award.kind,))] = None
    tick: bool = False
    marks: Annotated[Amounts, Contains(refers_to=(Track.kind,))] = {}


class DieForSale(Table):
    """A roll's `extra_die`: what a player can add to its total afterwards, by taking an option."""

    option: Annotated[Name, Contains(refers_to=(Option.kind,))]
    dice: Annotated[GameFormula, Contains(words=TOTAL_WORDS, dice=True)]


PlainAsk = Annotated[
    str, OneOf("number", "switch", expected="number, switch, a list of words or a group's table")
]
Menu = Annotated[Names, at_most(), Field(min_length=1)]
Ask = Annotated[str | tuple[str, ...] | GroupAsk, Forms(PlainAsk, table=GroupAsk, array=Menu)]
Parts = Annotated[Amounts, Field(min_length=1)]


class Roll(OrderedConstruct):
    section, kind, heading = "rolls", "roll", "What you roll"

    asks: Annotated[dict[str, Ask], ByName, at_most()] = {}
    # Whether a tap shows the asks before rolling, for a question that has no usual answer.
    ask_first: bool = False
    dice: Annotated[
        GameFormula | dict[str, GameFormula],
        Forms(GameFormula, table=Parts),
        Contains(words=ROLL_WORDS, dice=True),
    ]
    # The parts that are results of their own, and no share of the total, as damage is beside an attack.
    beside: Annotated[Names, at_most(), Contains(refers_to=(PART,))] = ()
    total: Annotated[GameFormula | None, Contains(words=TOTAL_WORDS)] = None
    outcomes: Annotated[tuple[Outcome, ...], at_most(MAX_OUTCOMES), Contains(words=OUTCOME_WORDS)] = ()
    extra_die: DieForSale | None = None

    @classmethod
    def local_names(cls, given: Json, definition: Json) -> dict[str, str]:
        return parts_and_asks(given)

    @property
    def parts(self) -> dict[str, GameFormula]:
        """Its sets of dice, by name. A single formula has the name ""."""
        return self.dice if isinstance(self.dice, dict) else {"": self.dice}

    @property
    def counted_parts(self) -> dict[str, GameFormula]:
        """The parts that can have a share in the total, which are those that aren't `beside` it."""
        return {name: each for name, each in self.parts.items() if not find_name(name, self.beside)}

    @property
    def whole_total(self) -> GameFormula | None:
        """The one formula that gives the total, or None if several parts are added up."""
        counted = list(self.counted_parts.values())
        return self.total or (counted[0] if len(counted) == 1 else None)

    @property
    def reads_a_stat(self) -> bool:
        """Whether any of its formulas is about the stat that was tapped, as `score` is."""
        formulas = (each for _, formulas in self.rule_formulas() for each in formulas if each)
        return any(each.uses(*OF_THE_STAT) for each in formulas)

    def as_used(self, use: "RollUse") -> "Roll":
        """Return the roll with the use's own parts, and without the parts and asks that then do nothing."""
        own = {normalize_name(name): formula for name, formula in use.dice.items()}
        parts = {name: own.get(normalize_name(name), usual) for name, usual in self.parts.items()}
        read = _names_read(self.replace(dice={})) | set(map(normalize_name, self.beside))
        for name, formula in reversed(list(parts.items())):
            if not self.total or formula.has_dice or normalize_name(name) in read:
                read |= _names_read(formula)
            else:
                del parts[name]
        idle = _names_read(self) - read
        return self.replace(
            dice=parts,
            asks={name: ask for name, ask in self.asks.items() if normalize_name(name) not in idle},
        )

    def mistakes(self, book: Book) -> Iterator[Mistake]:
        for path in [
            *(("asks", name) for name in self.asks),
            *(("dice", name) for name in self.parts if name),
        ]:
            key, name = path
            if reason := why_reserved(name):
                yield Mistake(path, reason)
            elif book.find(name):
                yield Mistake(path, f"The game has something called {name} already. Choose another name.")
            elif key == "dice" and find_name(name, self.asks):
                yield Mistake(path, f"This roll asks for {name} already. Choose another name.")
        in_total = {each.key for each in self.total.references} if self.total else set()
        for place, name in enumerate(self.beside):
            if normalize_name(name) in in_total:
                yield Mistake(("beside", place), f"{name} is in the total, so it can't be beside it too.")
        if sum(each.fixed_dice for each in self.parts.values()) > MAX_DICE:
            yield Mistake(("dice",), f"A roll can have at most {MAX_DICE} dice in all.")
        if self.extra_die:
            yield from self._extra_die_mistakes(self.extra_die, book)

    def _extra_die_mistakes(self, extra: DieForSale, book: Book) -> Iterator[Mistake]:
        if self.whole_total and is_comparison(self.whole_total.root):
            message = "This roll only passes or fails, so it has no total to add a die to."
            yield Mistake(("extra_die", "dice"), message)
        if (name := find_name(extra.option, book.options)) and book.options[name].has_dice:
            message = f"“{name}” rolls dice of its own, so it can't pay for a die."
            yield Mistake(("extra_die", "option"), message)

    def rule_formulas(self) -> list[tuple[Path, Formulas]]:
        conditions = (each.condition for each in self.outcomes)
        rolling = [*self.parts.values(), self.total, *conditions]
        marking = [
            (("outcomes", place, "marks"), each.marks.values()) for place, each in enumerate(self.outcomes)
        ]
        buying = [(("extra_die",), [self.extra_die.dice])] if self.extra_die else []
        return [((), rolling), *marking, *buying]


def _names_read(within: Roll | GameFormula) -> set[str]:
    return {each.key for formula in formulas_in(within) for each in formula.references}


class RollUse(Table):
    """A `roll` key that names a roll, perhaps with formulas to stand for the score and for some parts."""

    use: Annotated[Name, Contains(refers_to=(Roll.kind,))]
    score: Annotated[GameFormula | None, Contains(has_local_names=False)] = None
    dice: Annotated[Amounts, Contains(refers_to=(PART,), dice=True)] = {}

    @classmethod
    def local_names(cls, given: Json, definition: Json) -> dict[str, str]:
        rolls = Roll.parts_in(definition)
        return parts_and_asks(rolls.get(find_name(given["use"], rolls) or "", {}))


# The `roll` key of a group, a listed stat or a section's item.
RollKey = Annotated[
    Annotated[GameFormula | RollUse, Forms(GameFormula, table=RollUse)] | None,
    Contains(words=ROLL_WORDS, dice=True),
]


def roll_in_words(roll: Formula | RollUse, words: Words) -> str:
    if isinstance(roll, Formula):
        return words.number(roll)
    own = [words.number(roll.score)] if roll.score else []
    own += own_parts_in_words(roll, words)
    return f"{roll.use}, with {join_words(own)}" if own else roll.use


def own_parts_in_words(use: RollUse, words: Words) -> list[str]:
    return [f"{words.number(formula)} for {name}" for name, formula in use.dice.items()]
