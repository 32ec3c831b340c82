"""What was read from a stat block: the parts of its text, and the questions that it leaves."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.forms import field_key
from rules.engine.model import Json
from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.places import NAME_KEY, WORKED_OUT, Place, Thing
from rules.engine.stat_blocks.tokens import Token, name_key

YES, NO, NONE_OF_THESE = "Yes", "No", "None of these"
USED, HEADING, ASKED, UNUSED = "used", "heading", "asked", "unused"
# Words on one line, with any whole brackets among them, and without the punctuation at either end.
WORDS = r"(?:\([^()\n]+\)|-(?=[0-9])|[^\s,;:=·•#/()\[\]–—-])+"
LEFT_OVER = re.compile(rf"({WORDS}(?:[ \t,;:=·•#/–—-]+{WORDS})*)")


@dataclass(eq=False)
class Part:
    """Some tokens of the text, and where they went. The form's values and the marks both come from these."""

    tokens: Sequence[Token]
    status: str
    thing: Thing | None = None
    # What else it implies, as words to follow where it went.
    implied: str = ""

    def label(self, shown: str) -> str:
        """Return where it went, to put beside the text `shown`. It is named only if that lacks its name."""
        if self.status == ASKED or not (thing := self.thing):
            return "see the question" * (self.status == ASKED)
        is_named = thing.place.is_list or thing.place is WORKED_OUT or name_key(thing.name) in name_key(shown)
        parent = f" › {thing.parent}" if thing.parent and thing.place.is_open else ""
        return f"→ {thing.place.title if is_named else thing.name}{parent}{self.implied}"


class Question(NamedTuple):
    text: str
    # Each option by its key, which stays the same if another part of the text is corrected.
    options: dict[str, str]
    answer: str


class Mark(NamedTuple):
    """A stretch of the text to show. One with no status is only spaces and punctuation."""

    text: str
    status: str = ""
    label: str = ""


class StatBlock:
    """A text without its Markdown, and what it comes to with these answers."""

    def __init__(self, text: str, answers: Collection[str]) -> None:
        self.text, self.answers = text, answers
        self.parts: list[Part] = []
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
        """Add a thing that the text only implies, and say so beside the part that it follows from."""
        for part in (each for each in self.parts if because_of and each.thing is because_of):
            part.implied += f", and so {thing.name} {thing.value}".rstrip()
        self.parts.append(Part((), USED, thing))

    def things(self, *places: Place) -> list[Thing]:
        """Return what has been read into these places."""
        return [part.thing for part in self.parts if part.thing and part.thing.place in places]

    def text_of(self, phrase: Phrase) -> str:
        """Return a phrase as it was written, with its parts."""
        text = " ".join(self.text[phrase.tokens[0].start : phrase.tokens[-1].end].split())
        return text + ")" * (text.count("(") - text.count(")"))

    def fill_in(self) -> None:
        """Ask about each field that two parts disagree on, and fill in the fields from the other parts."""
        writes = {part: part.thing.place.write(part.thing) for part in self.parts if part.thing}
        claims: dict[tuple[str, ...], dict[str, list[Part]]] = defaultdict(lambda: defaultdict(list))
        for part, fields in writes.items():
            for path, value in fields.items():
                if value and isinstance(value, str):
                    claims[path][value.casefold()].append(part)
        for rivals in (list(each.values()) for each in claims.values() if len(each) > 1):
            options = [str(parts[0].thing) for parts in rivals]
            chosen = self.ask(f"The text has “{options[0]}” and “{options[1]}”. Which is right?", options)
            for part in (each for parts in rivals if str(parts[0].thing) != chosen for each in parts):
                part.status = UNUSED if chosen else ASKED
        for path, value in (each for part in writes if part.status == USED for each in writes[part].items()):
            holder = self.fields
            for key in path[:-1]:
                holder = holder.setdefault(key, {})
            had = holder.get(path[-1])
            holder[path[-1]] = had + value if isinstance(had, list) else had or value
        self.name = self.fields.pop(NAME_KEY, "")

    def marks(self) -> Iterator[Mark]:
        """Yield the whole text in stretches. What no part has taken is UNUSED, so nothing is overlooked."""
        owners = {token: part for part in self.parts if part.status != UNUSED for token in part.tokens}
        spans, done = list[tuple[int, int, Part]](), 0
        for token, part in sorted(owners.items()):
            is_next = spans and spans[-1][2] is part and not LEFT_OVER.search(self.text, done, token.start)
            spans.append((spans.pop()[0] if is_next else token.start, done := token.end, part))
        done = 0
        for start, end, part in spans:
            yield from _left_over(self.text[done:start])
            is_open = self.text.count("(", start, end) > self.text.count(")", start, end)
            done = end + (is_open and self.text.startswith(")", end))
            is_last = end == part.tokens[-1].end
            yield Mark(self.text[start:done], part.status, part.label(self.text[start:done]) * is_last)
        yield from _left_over(self.text[done:])

    @property
    def unused_lines(self) -> list[str]:
        """The lines that have something which went nowhere. Each is whole, and keeps a heading above it."""
        statuses, number, kept = defaultdict[int, set[str]](set), 0, dict[int, str]()
        for mark in self.marks():
            statuses[number].add(mark.status)
            number += mark.text.count("\n")
        for number, line in enumerate(map(str.strip, self.text.split("\n"))):
            if UNUSED in statuses[number + 1 if statuses[number] - {""} == {HEADING} else number]:
                # A number on a line of its own joins its label.
                label = "" if any(map(str.isalpha, line)) else kept.pop(number - 1, "")
                kept[number] = f"{label} {line}".strip()
        return list(kept.values())


def _left_over(text: str) -> Iterator[Mark]:
    for place, stretch in enumerate(LEFT_OVER.split(text)):
        yield Mark(stretch, UNUSED, "not used") if place % 2 else Mark(stretch)
