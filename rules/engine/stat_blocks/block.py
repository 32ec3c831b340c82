"""What was read from a stat block: where its words went, and the questions that it leaves."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from rules.engine.forms import field_key
from rules.engine.model import Json
from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.places import NAME_KEY, WORKED_OUT, Place, Thing, Writes
from rules.engine.stat_blocks.tokens import Token, name_key

YES, NO, NONE_OF_THESE = "Yes", "No", "None of these"
USED, HEADING, ASKED, UNUSED = "used", "heading", "asked", "unused"
# Words on one line, with any whole brackets among them, and without the punctuation at either end.
WORDS = r"(?:\([^()\n]+\)|-(?=[0-9])|[^\s,;:=·•#/()\[\]–—-])+"
LEFT_OVER = re.compile(rf"({WORDS}(?:[ \t,;:=·•#/–—-]+{WORDS})*)")


@dataclass(eq=False)
class Placement:
    """Some tokens of the text, and where they went. The form's values and the marked text come from these."""

    tokens: Sequence[Token]
    status: str
    thing: Thing | None = None
    # What else it implies, as words to follow where it went.
    implied: str = ""

    def label(self, shown: str) -> str:
        """Return where it went, to put beside the text `shown`. It is named only if that lacks its name."""
        if self.status == ASKED:
            return "see the question"
        if not (thing := self.thing):
            return ""
        is_named = thing.place.is_list or thing.place is WORKED_OUT or name_key(thing.name) in name_key(shown)
        parent = f" › {thing.parent}" if thing.parent and thing.place.is_open else ""
        return f"→ {thing.place.title if is_named else thing.name}{parent}{self.implied}"


class Span(NamedTuple):
    start: int
    end: int
    placement: Placement


class Question(NamedTuple):
    text: str
    # Each option by its key, which stays the same if another placement of the text is corrected.
    options: dict[str, str]
    answer: str


class Stretch(NamedTuple):
    """A stretch of the text to show. One with no status is only spaces and punctuation."""

    text: str
    status: str = ""
    label: str = ""


class StatBlock:
    """A text without its Markdown, and what it comes to with these answers."""

    def __init__(self, text: str, answers: Collection[str]) -> None:
        self.text, self.answers = text, answers
        self.placements: list[Placement] = []
        self.questions: dict[str, Question] = {}
        # The character form's fields, as text. The form checks them.
        self.fields: Json = {}
        self.name = ""
        # The main values that the text lacks.
        self.missing: list[str] = []

    def ask(self, text: str, options: Sequence[str] = ()) -> str:
        """Note a question, and return its answer, or "" until it has one. With no options it is yes or no."""
        offered = (*options, NONE_OF_THESE) if options else (YES, NO)
        keys = {field_key(f"? {text} {each}"): each for each in offered}
        answer = next((key for key in keys if key in self.answers), "")
        self.questions[field_key(f"? {[*keys]}")] = Question(text, keys, answer)
        return keys.get(answer, "")

    @property
    def open_questions(self) -> list[str]:
        return [key for key, each in self.questions.items() if not each.answer]

    def add(self, thing: Thing, because_of: Thing | None = None) -> None:
        """Add a thing that the text only implies, and say so beside the words that it follows from."""
        for placement in (each for each in self.placements if because_of and each.thing is because_of):
            placement.implied += f", and so {thing.name} {thing.value}".rstrip()
        self.placements.append(Placement((), USED, thing))

    def things(self, *places: Place) -> list[Thing]:
        """Return what has been read into these places."""
        return [each.thing for each in self.placements if each.thing and each.thing.place in places]

    def text_of(self, phrase: Phrase) -> str:
        """Return a phrase as it was written, with its parts."""
        text = " ".join(self.text[phrase.tokens[0].start : phrase.tokens[-1].end].split())
        return text + ")" * (text.count("(") - text.count(")"))

    def fill_in(self) -> None:
        """Fill in the form's fields, except for those that the text gives two values."""
        writes = {each: each.thing.place.write(each.thing) for each in self.placements if each.thing}
        self._ask_about_rivals(writes)
        for placement, fields in writes.items():
            if placement.status == USED:
                for path, value in fields.items():
                    self._write(path, value)
        self.name = self.fields.pop(NAME_KEY, "")

    def _ask_about_rivals(self, writes: Mapping[Placement, Writes]) -> None:
        """Ask which is right wherever a field is given two values. Only the chosen one stays in use."""
        claims: dict[tuple[str, ...], dict[str, list[Placement]]] = defaultdict(lambda: defaultdict(list))
        for placement, fields in writes.items():
            for path, value in fields.items():
                if value and isinstance(value, str):
                    claims[path][value.casefold()].append(placement)
        for rivals in (list(each.values()) for each in claims.values() if len(each) > 1):
            options = [str(placements[0].thing) for placements in rivals]
            chosen = self.ask(f"The text has “{options[0]}” and “{options[1]}”. Which is right?", options)
            losers = (placements for placements in rivals if str(placements[0].thing) != chosen)
            for placement in chain.from_iterable(losers):
                placement.status = UNUSED if chosen else ASKED

    def _write(self, path: tuple[str, ...], value: Any) -> None:
        """Add rows to a list, or fill in a field that is still blank."""
        holder = self.fields
        for key in path[:-1]:
            holder = holder.setdefault(key, {})
        had = holder.get(path[-1])
        holder[path[-1]] = had + value if isinstance(had, list) else had or value

    def stretches(self) -> Iterator[Stretch]:
        """Yield the whole text in stretches. What went nowhere is UNUSED, so nothing is overlooked."""
        done = 0
        for start, end, placement in self._spans():
            yield from _left_over(self.text[done:start])
            is_open = self.text.count("(", start, end) > self.text.count(")", start, end)
            done = end + 1 if is_open and self.text.startswith(")", end) else end
            text, is_last = self.text[start:done], end == placement.tokens[-1].end
            yield Stretch(text, placement.status, placement.label(text) if is_last else "")
        yield from _left_over(self.text[done:])

    def _spans(self) -> list[Span]:
        """Return the runs of tokens that went to one place, and have only punctuation between them."""
        owners = {token: each for each in self.placements if each.status != UNUSED for token in each.tokens}
        spans: list[Span] = []
        for token, placement in sorted(owners.items()):
            last = spans[-1] if spans else None
            if (
                last
                and last.placement is placement
                and not LEFT_OVER.search(self.text, last.end, token.start)
            ):
                spans[-1] = last._replace(end=token.end)
            else:
                spans.append(Span(token.start, token.end, placement))
        return spans

    @property
    def unused_lines(self) -> list[str]:
        """The lines that have something which went nowhere. Each is whole, and keeps a heading above it."""
        statuses, number, kept = defaultdict[int, set[str]](set), 0, dict[int, str]()
        for stretch in self.stretches():
            statuses[number].add(stretch.status)
            number += stretch.text.count("\n")
        for number, line in enumerate(map(str.strip, self.text.split("\n"))):
            is_heading = statuses[number] - {""} == {HEADING}
            if UNUSED in statuses[number + 1 if is_heading else number]:
                # A number on a line of its own joins its label.
                label = "" if any(map(str.isalpha, line)) else kept.pop(number - 1, "")
                kept[number] = f"{label} {line}".strip()
        return list(kept.values())


def _left_over(text: str) -> Iterator[Stretch]:
    for place, stretch in enumerate(LEFT_OVER.split(text)):
        yield Stretch(stretch, UNUSED, "not used") if place % 2 else Stretch(stretch)
