"""A named roll in words: what it asks for, its dice, and its outcomes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.engine.formulas.negation import without_minus
from rules.engine.formulas.nodes import Dice, Node, Reference
from rules.engine.formulas.parsing import Formula, parse_formula
from rules.engine.names import find_name
from rules.engine.words import join_words
from rules.games.custom.constructs.base import Statement, mention, say
from rules.games.custom.constructs.roll import Ask, GroupAsk, Outcome, Roll, RollUse
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.wording.conditions import Condition
from rules.games.custom.wording.numbers import Grip, Phrase
from rules.games.custom.wording.quantities import QuantityWords
from rules.games.custom.wording.terms import constant_of, function_name
from rules.games.custom.wording.words import PlayerWords, WrittenWords, join_phrases

TONES = {"good": "is good", "bad": "is bad"}
# What a roll's formulas call the stat that was tapped.
OF_THE_STAT = {"score": "your rating", "value": "your own rating", "parent": "the rating that it is under"}


@dataclass(frozen=True)
class _RollQuantities(QuantityWords):
    """Knows one roll's asks, so that it can say "for Advantage" in place of "as Edge is 2"."""

    roll: Roll | None = None

    @property
    def _is_about_die_codes(self) -> bool:
        """Whether all that uses the roll is shown as a die code."""
        book, items = self.book, (item for each in self.book.sections for item in each.item_tables)
        users = [
            *((stat.roll, stat.group.show) for stat in book.stats.values()),
            *((group.roll, group.show) for group in book.groups.values()),
            *((item.roll, item.show) for item in items),
        ]
        name = self.roll and self.roll.name
        uses = [(key, show) for key, show in users if isinstance(key, RollUse) and key.use == name]
        return bool(uses) and all(show == "die code" and not key.score for key, show in uses)

    def _ask(self, node: Node) -> Ask | None:
        asks = self.roll.asks if self.roll and isinstance(node, Reference) and not node.kind else {}
        return asks.get(find_name(getattr(node, "name", ""), asks) or "")

    def name(self, reference: Reference) -> str:
        if isinstance(ask := self._ask(reference), GroupAsk):
            return f"the rating that you chose from {ask.group}"
        return (not reference.kind and OF_THE_STAT.get(reference.key)) or super().name(reference)

    def inputs(self, nodes: Iterable[Node]) -> list[str]:
        return [OF_THE_STAT["score"] if each == "its rating" else each for each in super().inputs(nodes)]

    def _table(self, index: Node, cases: Sequence[Node]) -> Phrase:
        if isinstance(words := self._ask(index), tuple) and len(words) == len(cases):
            said = (f"{self.operand(case)} for {word}" for case, word in zip(cases, words, strict=True))
            return Phrase(join_words(said, "or"), Grip.CASES)
        return super()._table(index, cases)

    def _cases(self, test: Node, then: Node, otherwise: Node) -> Phrase:
        """Say a pool before the fixed dice that stand in for it when it is empty."""
        if isinstance(then, Dice) and _is_pool(otherwise) and not _is_pool(then):
            rarely = f"{self.operand(then)} if {self.condition(test).clause}"
            return Phrase(f"{self.operand(otherwise)}, but {rarely}", Grip.CASES)
        return super()._cases(test, then, otherwise)

    def _against_number(self, node: Node, sign: str, number: int) -> Condition | None:
        ask = self._ask(node)
        if ask == "switch" and sign in ("=", "<>") and number in (0, 1):
            return Condition(f"{self.operand(node)} is {'on' if (sign == '=') == number else 'off'}")
        if isinstance(ask, tuple) and sign in ("=", "<>") and 1 <= number <= len(ask):
            return Condition(f"you {'chose' if sign == '=' else 'did not choose'} {ask[number - 1]}")
        if function_name(node) == "FACES" and sign in (">", ">=") and (least := number + (sign == ">")) > 0:
            face, *part = map(self.operand, node.parts)
            among = "".join(f"{each} " for each in part)
            dice = f"any {among}die shows" if least == 1 else f"{least} or more {among}dice show"
            return Condition(f"{dice} {face}")
        return super()._against_number(node, sign, number)


def _is_pool(node: Node) -> bool:
    return isinstance(node, Dice) and constant_of(node.count) is None


@dataclass(frozen=True)
class _RollWords(PlayerWords):
    roll: Roll | None = None

    @cached_property
    def plain(self) -> QuantityWords:
        return _RollQuantities(self.book, self.group, self.roll)


def roll_statements(roll: Roll, words: WrittenWords) -> Iterator[Statement]:
    words = _RollWords(words.book, roll=roll) if isinstance(words, PlayerWords) else words
    asks = join_words(_ask_in_words(name, ask) for name, ask in roll.asks.items())
    yield from say("Before you roll,", asks=asks and f"you can {asks}")
    yield from mention("It", ask_first=roll.ask_first and "always asks before it rolls")
    replaced = _replaced_parts(roll, words.book)
    for name, dice in roll.parts.items():
        unless = ", unless what you tap has its own" if find_name(name, replaced) else ""
        if name and not dice.has_dice:
            yield from mention(name, dice=f"is {words.number(dice)}{unless}")
        elif dice.constant == 0:
            yield from say("It", dice="has no dice")
        else:
            rolled = f"{'you' if name else 'You'} roll {words.number(dice)}{unless}"
            yield from say(f"{name}:" if name else "", dice=rolled)
    yield from say("The total", total=roll.total and f"is {words.number(roll.total)}")
    yield from say("Beside the total,", beside=roll.beside and f"you are shown {join_words(roll.beside)}")
    if extra := roll.extra_die:
        adding = f"“{extra.option}” adds {words.number(extra.dice)} to the total"
        yield from say("After you roll,", extra_die=adding)
    if roll.outcomes[1:]:
        yield from say("The first of these that fits", first="is the outcome")
    counts = Counter[str]()
    for place, outcome in enumerate(roll.outcomes):
        counts[outcome.name] += 1
        yield from _outcome_statements(outcome, counts[outcome.name], words, is_first=not place)
    order = join_words(each.name for each in roll.outcomes)
    yield from mention("Their order", order=roll.outcomes[1:] and f"is {order}")


def _replaced_parts(roll: Roll, book: Rulebook) -> set[str]:
    """Return the names of the roll's parts for which something that uses it has a formula of its own."""
    items = (item for section in book.sections for item in section.item_tables)
    keys = [
        *(group.roll for group in book.groups.values()),
        *(stat.roll for stat in book.stats.values()),
        *(item.roll for item in items),
    ]
    return {name for key in keys if isinstance(key, RollUse) and key.use == roll.name for name in key.dice}


def _ask_in_words(name: str, ask: Ask) -> str:
    if isinstance(ask, GroupAsk):
        return f"choose one of {ask.group} as {name}"
    if isinstance(ask, str):
        return f"turn {name} on" if ask == "switch" else f"set {name}"
    return f"choose {name} ({join_words(ask, 'or')})"


def _outcome_statements(
    outcome: Outcome, number: int, words: WrittenWords, *, is_first: bool
) -> Iterator[Statement]:
    """Yield what is said of an outcome, which is the one of this number among those of its name."""
    when = (
        words.condition(outcome.condition)
        if outcome.condition
        else "always"
        if is_first
        else "in any other case"
    )
    offers = [
        *([f"take “{outcome.award}”"] if outcome.award else []),
        *(["tick what you rolled"] if outcome.tick else []),
        *(_marking(track, amount, words) for track, amount in outcome.marks.items()),
    ]
    sentences = [f"{when}.", *([f"You can then {join_phrases(offers)}."] if offers else []), outcome.text]
    yield Statement(f"outcome {number}", f"{outcome.name}:", " ".join(filter(None, sentences)))
    if outcome.tone:
        yield Statement(f"tone {number}", outcome.name, TONES[outcome.tone], is_minor=True)


def _marking(track: str, amount: Formula, words: WrittenWords) -> str:
    if taken := without_minus(amount.text):
        return f"take {words.number(parse_formula(taken))} off {track}"
    return f"add {words.number(amount)} to {track}"
