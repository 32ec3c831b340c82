"""Reading a stat block. A phrase's only reading is used, and if it has several the player is asked."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.engine.known_names import KnownNames
from rules.engine.names import MAX_NAME
from rules.engine.stat_blocks.block import ASKED, HEADING, UNUSED, USED, YES, Placement, StatBlock
from rules.engine.stat_blocks.phrases import Line, Phrase, read_lines
from rules.engine.stat_blocks.places import CHARACTER_NAME, WORKED_OUT, Context, Position, Thing
from rules.engine.stat_blocks.readings import Readings
from rules.engine.stat_blocks.tokens import KNOWN, NAME, Role, name_key, numbers_in, plain_text

MAX_STAT_BLOCK = 10_000
NOTHING = re.compile(r"(?:none|nothing)(?: yet)?|n/a|[-–—]+", re.IGNORECASE)


class StatBlockReader(Readings):
    """Reads one stat block. A game's subclass lists its places, and may add readings of its own."""

    # The main values, which the player is told about if the text lacks them.
    expected: Sequence[str] = ()

    def __init__(self, names: KnownNames, game_title: str = "") -> None:
        super().__init__(names)
        self.game_title = game_title
        # The context that the last heading gives, and whether no line has followed that heading yet.
        self.section, self._is_after_heading = Context(places=[CHARACTER_NAME]), True

    def finish(self) -> None:
        """Add what follows from the text as a whole. A game may override this."""

    def read(self, text: str, answers: Collection[str] = ()) -> StatBlock:
        """Return what the text says, given the keys of the answers to its questions."""
        self.block = StatBlock(plain_text(text), answers)
        lines = read_lines(self.block.text, self.learn_names(), self._is_one_name)
        # The indent of each line that this one may be indented below, with the context that it gives.
        outer: list[tuple[int, Context]] = []
        for line in lines:
            self.block.text = self.block.text.replace(line.text, line.text.replace("\n", " "))
            if line.phrases and CHARACTER_NAME in self.section.places:
                line.phrases[:], self.section = self._take_name(line.phrases, is_labelled=False), Context()
            indent = len(line.text) - len(line.text.lstrip())
            outer = [each for each in outer if each[0] < indent]
            if line.phrases and (inner := self._read_line(line, outer[-1][1] if outer else self.section)):
                outer.append((indent, inner))
            elif not (line.text or self._is_after_heading):
                self.section, self.above = Context(), {}
        self.finish()
        self.block.fill_in()
        things = [each for each in self.block.things(*self.places) if each.value or not each.place.values]
        found = {name for thing in things for name in (thing.name, thing.place.title)}
        self.block.missing = [name for name in self.expected if name not in found]
        return self.block

    def compare(self, block: StatBlock, sheet: Any) -> Iterator[str]:
        """Yield a warning for each derived number that isn't as the text has it, and mark it as not used."""
        ruleset = self.names.ruleset
        for placement, thing in ((each, each.thing) for each in block.placements if each.thing):
            if thing.place is WORKED_OUT and (measure := ruleset.rules.catalog.stats.get(thing.name)):
                number = measure.of(sheet, ruleset.house, None)
                shown, written = measure.show(number), numbers_in(thing.value)
                if any(each != shown and measure.read(each.lstrip("+")) != number for each in written):
                    placement.status, field = UNUSED, "" if written[1:] else measure.adjusted_by
                    advice = field and f" To close the gap, change “{field}”."
                    yield f"{thing.name} is {thing.value} in the text, and {shown} in the form.{advice}"

    def _is_one_name(self, label: Phrase, end: Phrase, start: Phrase) -> bool:
        """Ask whether a name goes on in the next line, if its list takes new names."""
        is_open = any(each.is_open for each in self.headings.get(name_key(label.name), Context()).places)
        return is_open and self.block.ask(f"Is “{end.name} {start.name}” one name?") == YES

    def _take_name(self, phrases: list[Phrase], *, is_labelled: bool) -> list[Phrase]:
        """Take the first words as the character's name, and return the rest. Ask if the game knows them."""
        first, *others = phrases
        while others and not others[0].values and f"{first.name} {others[0].name}" in self.block.text:
            first = replace(others[0], words=first.words + others.pop(0).words)
        if phrases[0].values or not 0 < len(first.name) <= MAX_NAME:
            return phrases
        if phrases[0].has_role(KNOWN) and not is_labelled:
            question = f"Is “{first.name}” the character's name?"
            if first.has_role(Role.HEADING) or self.block.ask(question) != YES:
                return phrases
        self._use(Phrase(first.words), Thing(CHARACTER_NAME, first.name))
        return first.parts + others

    def _read_line(self, line: Line, context: Context) -> Context | None:
        """Read a line, and return the context of any lines that are indented below it."""
        (first, *others), count = line.phrases, len(self.block.placements)
        is_title = line.text.startswith("#") or (line.text.isupper() and not self.block.text.isupper())
        is_title = first.has_role(Role.HEADING) or (is_title and not first.has_role(KNOWN))
        self._is_after_heading = bool(is_title or first.colon) and not (others or first.values or first.parts)
        if self._is_after_heading and not first.has_role(NAME):
            self.section = context = Context()
        inner = self._read_all(line.phrases, context)
        things = [each.thing for each in self.block.placements[count:] if each.thing]
        is_end = (first.colon and not context.after_unknown) or not all(each.place.is_list for each in things)
        kin = [kin for each in self.section.places for kin in (each, each.under, *self.places_under(each))]
        if self._is_after_heading and inner and (first.colon or not things):
            is_list = inner.position is Position.AFTER_HEADING
            self.section = inner._replace(position=Position.BELOW_HEADING) if is_list else inner
        elif is_end and not any(each.place in kin for each in things):
            self.section = Context()
        if things and not others and (inner_places := self.places_under(place := things[0].place)):
            # The last in a run of attributes isn't the parent of what follows them all.
            is_parent = len(self.block.things(place)) == 1 or self.block.things(*inner_places)
            self.above[place] = things[0].name if is_parent else ""
        return None if others else inner

    def _read_all(self, phrases: Sequence[Phrase], context: Context) -> Context | None:
        """Read a list of phrases, and return the context that the last gives to what is under it."""
        inner = None
        for phrase in phrases:
            inner = self._read_phrase(phrase, context)
            if inner and inner.after_unknown and context == Context():
                # What follows may be prose, or as the "Con 4" of "Saves Str 4, Con 4" is, another number.
                context = inner
        return inner

    def _read_phrase(self, phrase: Phrase, context: Context) -> Context | None:
        """Read a phrase and its parts, and return the context of whatever is under it."""
        text = self.block.text_of(phrase)
        if (context.places and NOTHING.fullmatch(text)) or name_key(text) == name_key(self.game_title):
            self.block.placements.append(Placement(phrase.tokens, HEADING))
            return None
        if inner := self._heading(phrase, context):
            return self._read_heading(phrase, inner)
        if context.position is Position.NO_STATS and not (context is self.section and phrase.values):
            return context
        if not (readings := {str(each): each for each in self.readings(phrase, context)}):
            return (
                None
                if context.position in (Position.ASIDE, Position.NO_STATS)
                else self._read_unknown(phrase)
            )
        (thing, *others), answer = readings.values(), YES
        if context.after_unknown and thing.place is not WORKED_OUT:
            answer = self.block.ask(f"Does the character have what comes after “{context.after_unknown}”?")
        if answer == YES and others:
            answer = self.block.ask(f"What is “{phrase.name or text}”?", list(readings))
        elif answer == YES and self.is_doubtful(thing, phrase, context):
            answer = self.block.ask(f"Should “{phrase.name}” be read as “{thing}”?")
        if answer == YES or answer in readings:
            return self._use(phrase, readings.get(answer, thing))
        self.block.placements.append(Placement(phrase.tokens, UNUSED if answer else ASKED))
        return None

    def _heading(self, phrase: Phrase, context: Context) -> Context | None:
        """Return the context that a phrase gives if it is a heading, or a rating such as "Good:"."""
        if phrase.values:
            is_label = phrase.colon and not phrase.words and context.position is not Position.NO_STATS
            return context._replace(value=phrase.values[0].text) if is_label else None
        is_heading = phrase.colon or (context.position is Position.FREE and not phrase.has_role(NAME))
        return self.headings.get(name_key(phrase.name)) if is_heading else None

    def _read_heading(self, phrase: Phrase, inner: Context) -> Context:
        if inner.position is not Position.NO_STATS:
            self.block.placements.append(Placement(phrase.words + phrase.values, HEADING))
        self.above, body = {}, [each for each in phrase.parts if each.tokens[0].start >= phrase.colon]
        if CHARACTER_NAME in inner.places and body:
            inner, body = Context(), self._take_name(body, is_labelled=True)
        self._read_all(body, inner)
        return inner

    def _read_unknown(self, phrase: Phrase) -> Context:
        """Read what is known after an unknown label or within an unknown phrase, such as "Sea Elf Bard 3"."""
        words, last, known = phrase.words, Phrase(phrase.words[-1:], phrase.values), []
        if words[1:] and last.values and any(each.place.is_list for each in self.named(last.name)):
            known = [*(Phrase([each]) for each in words[:-1] if each.role == Role.UNRATED), last]
        label = words[0].text if known else phrase.name or self.block.text_of(phrase)
        self._read_all(known + phrase.parts, inner := Context(after_unknown=label))
        return inner

    def _use(self, phrase: Phrase, thing: Thing) -> Context | None:
        """Put a reading in the form, and read the phrase's other values and parts under it."""
        places = self.places_under(thing.place)
        taken = {*phrase.words, *(token for part in thing.uses for token in part.tokens)}
        taken |= {each for each in phrase.ratings if numbers_in(thing.value)[0] in numbers_in(each.text)}
        self.block.placements.append(Placement(sorted(taken), USED, thing))
        values = [each for each in phrase.values if each not in taken]
        parts = [each for each in phrase.parts if each.tokens[0] not in taken]
        if parts and values and not thing.value:
            # In "Athletics (Lifting) 5D", the value is that of the name in brackets.
            parts[0], values = replace(parts[0], values=values), []
        inner = Context(Position.UNDER_PARENT if places else Position.ASIDE, places, thing)
        self._read_all([*(Phrase(values=[each]) for each in values), *parts], inner)
        if places:
            return inner
        return Context() if thing.place.is_list else None
