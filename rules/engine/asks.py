"""What a player can change before a roll, such as a bonus or the attribute to roll with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.names import find_name
from rules.engine.numbers import whole_number_or_none
from rules.engine.refusals import Refusal
from rules.engine.roll_results import Answer
from rules.engine.words import join_words

NUMBER, SWITCH, MENU = "number", "switch", "menu"
MAX_ANSWER = 9999
MAX_OPTIONS_NAMED = 12

# The answers that a player sent, by their asks' names.
GivenAnswers = Mapping[str, str | int]


class Option(NamedTuple):
    """One of a menu's words or stats."""

    name: str
    # What the roll's formulas read if it is chosen.
    number: int
    # A stat's rating, as the sheet shows it.
    rating: str = ""
    is_stat: bool = False

    def __str__(self) -> str:
        return f"{self.name} {self.rating}".strip()


@dataclass(frozen=True)
class Ask:
    name: str
    # NUMBER, SWITCH or MENU.
    kind: str
    options: Sequence[Option] = ()
    # The answer of a plain tap: 0, or the name of an option.
    usual: str | int = 0

    @property
    def is_for_stat(self) -> bool:
        return any(each.is_stat for each in self.options)

    def read(self, given: str | int) -> Answer:
        """Return the answer that was given, or raise Refusal. A blank is the usual answer."""
        text = str(int(given) if isinstance(given, bool) else given).strip() or str(self.usual)
        if self.kind == MENU:
            return self._read_option(text)
        number = whole_number_or_none(text)
        if self.kind == SWITCH:
            if number not in (0, 1):
                raise Refusal(f"{self.name} is a switch, so it is 0 or 1, and not “{text}”.")
            return Answer(self.name, number or 0, number or 0, self.name if number else "")
        if number is None or abs(number) > MAX_ANSWER:
            raise Refusal(f"{self.name} is a whole number up to {MAX_ANSWER}, such as 2 or -1, not “{text}”.")
        return Answer(self.name, number, number, f"{self.name} {number:+}" if number else "")

    def _read_option(self, text: str) -> Answer:
        options = {each.name: each for each in self.options}
        if (option := options.get(find_name(text, options) or "")) is None:
            names = [*options][:MAX_OPTIONS_NAMED]
            if len(options) > MAX_OPTIONS_NAMED:
                names.append("another")
            raise Refusal(f"{self.name} can be {join_words(names, 'or')}, and not “{text}”.")
        stat = str(option) if option.is_stat else ""
        return Answer(self.name, option.name, option.number, f"{self.name}: {option}", stat)


def read_answers(subject: str, asks: Sequence[Ask], given: GivenAnswers) -> tuple[Answer, ...]:
    """Return an answer for each ask, which is the usual one unless another was given."""
    names, by_name = [ask.name for ask in asks], {}
    for name, value in given.items():
        if not (found := find_name(name, names)):
            raise Refusal(
                f"{subject} doesn't ask for “{name}”. It asks for {join_words(names) or 'nothing'}."
            )
        by_name[found] = value
    return tuple(ask.read(by_name.get(ask.name, "")) for ask in asks)
