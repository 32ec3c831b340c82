"""Reading a stat block. A phrase's only reading is used, and if it has several the player is asked."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.engine.known_names import KnownNames
from rules.engine.names import MAX_NAME
from rules.engine.stat_blocks.block import ASKED, HEADING, UNUSED, USED, Part, StatBlock
from rules.engine.stat_blocks.phrases import Line, Phrase, read_lines
from rules.engine.stat_blocks.places import NAMED, Context, Place, Setting, Thing
from rules.engine.stat_blocks.readings import Readings
from rules.engine.stat_blocks.tokens import KNOWN, NAME, Role, name_key, plain_number, plain_text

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
        self.section, self._is_after_heading = Context(), False

    def finish(self) -> None:
        """Add what follows from the text as a whole. A game may override this."""

    def read(self, text: str, answers: Collection[str] = ()) -> StatBlock:
        """Return what the text says, given the keys of the answers to its questions."""
        self.block = StatBlock(plain_text(text), answers)
        lines = read_lines(self.block.text, self.learn_names(), self._is_one_name)
        if first := next((line.phrases for line in lines if line.phrases), None):
            first[:] = self._take_name(first)
        outer: list[tuple[int, Context]] = []
        for line in lines:
            outer = [each for each in outer if each[0] < line.indent]
            if line.phrases and (inner := self._read_line(line, outer[-1][1] if outer else self.section)):
                outer.append((line.indent, inner))
            elif not (line.text or self._is_after_heading):
                self.section, self.above = Context(), {}
        self.finish()
        self.block.fill_in()
        things = [each for each in self.block.things(*self.places) if each.value or not each.place.values]
        found = {name for thing in things for name in (thing.name, thing.place.title)}
        self.block.missing = [name for name in self.expected if name not in found]
        return self.block

    def _is_one_name(self, label: Phrase, end: Phrase, start: Phrase) -> bool:
        """Ask whether a name goes on in the next line, if its list takes new names."""
        if not any(each.is_open for each in self.headings.get(name_key(label.name), Context()).places):
            return False
        options = [f"The rest of “{end.name} {start.name}”"]
        return self.block.ask(f"What is “{start.name}”, at the start of a line?", options) in options

    def _take_name(self, phrases: list[Phrase]) -> list[Phrase]:
        """Take the first words as the character's name, unless the game knows them. Return the rest."""
        first, *others = phrases
        if first.values or first.has_role(KNOWN) or not 0 < len(first.name) <= MAX_NAME:
            return phrases
        self._use(Phrase(first.words), Thing(NAMED, first.name))
        return first.parts + others

    def _read_line(self, line: Line, context: Context) -> Context | None:
        """Read a line, and return the context of any lines that are indented below it."""
        (first, *others), count = line.phrases, len(self.block.parts)
        is_title = line.text.startswith("#") or (line.text.isupper() and not self.block.text.isupper())
        is_title = first.has_role(Role.HEADING) or (is_title and not first.has_role(KNOWN))
        self._is_after_heading = bool(is_title or first.colon) and not (others or first.values or first.parts)
        if self._is_after_heading and not first.has_role(NAME):
            self.section = context = Context()
        inner = self._read_all(line.phrases, context)
        things = [part.thing for part in self.block.parts[count:] if part.thing]
        if self._is_after_heading and inner and (first.colon or not things):
            is_list = inner.setting is Setting.AFTER_HEADING
            self.section = inner._replace(setting=Setting.BELOW_HEADING) if is_list else inner
        elif not any(self._is_in_section(each.place) for each in things):
            ends_list = first.colon or not all(each.place.is_list for each in things)
            self.section = Context() if ends_list else self.section
        if things and not others and (inner_places := self.places_under(place := things[0].place)):
            # The last in a run of attributes isn't the parent of what follows them all.
            is_parent = len(self.block.things(place)) == 1 or self.block.things(*inner_places)
            self.above[place] = things[0].name if is_parent else ""
        return None if others else inner

    def _is_in_section(self, place: Place) -> bool:
        return any(each in (place, place.under) or each.under is place for each in self.section.places)

    def _read_all(self, phrases: Sequence[Phrase], context: Context) -> Context | None:
        """Read a list of phrases, and return the context that the last gives to what is under it."""
        inner = None
        for phrase in phrases:
            count = len(self.block.parts)
            inner = self._read_phrase(phrase, context)
            if len(self.block.parts) == count and context.setting is Setting.FREE:
                # What follows may be prose, or as the "Con 4" of "Saves Str 4, Con 4" is, another number.
                context = Context(Setting.AMONG_UNKNOWN)
        return inner

    def _read_phrase(self, phrase: Phrase, context: Context) -> Context | None:
        """Read a phrase and its parts, and return the context of whatever is under it."""
        text = self.block.text_of(phrase)
        if (context.places and NOTHING.fullmatch(text)) or name_key(text) == name_key(self.game_title):
            self.block.parts.append(Part(phrase.tokens, HEADING))
            return None
        if inner := self._heading(phrase, context):
            return self._read_heading(phrase, inner)
        if context.setting is Setting.SHUT and not (context is self.section and phrase.values):
            return context
        if not (readings := {str(each): each for each in self.readings(phrase, context)}):
            return None if context.setting in (Setting.ASIDE, Setting.SHUT) else self._read_unknown(phrase)
        chosen, *others = readings
        if others or self.is_doubtful(readings[chosen], phrase, context):
            chosen = self.block.ask(f"What is “{phrase.own_text}”?", list(readings))
        if chosen in readings:
            return self._use(phrase, readings[chosen])
        self.block.parts.append(Part(phrase.tokens, UNUSED if chosen else ASKED))
        return None

    def _heading(self, phrase: Phrase, context: Context) -> Context | None:
        """Return the context that a phrase gives if it is a heading, or a rating such as "Good:"."""
        if phrase.values:
            is_label = phrase.colon and not phrase.words and context.setting is not Setting.SHUT
            return context._replace(value=phrase.values[0].text) if is_label else None
        is_heading = phrase.colon or (context.setting is Setting.FREE and not phrase.has_role(NAME))
        return self.headings.get(name_key(phrase.name)) if is_heading else None

    def _read_heading(self, phrase: Phrase, inner: Context) -> Context:
        if inner.setting is not Setting.SHUT:
            self.block.parts.append(Part(phrase.words + phrase.values, HEADING))
        self.above, body = {}, [each for each in phrase.parts if each.tokens[0].start >= phrase.colon]
        if NAMED in inner.places:
            inner, body = Context(), body and self._take_name(body)
        self._read_all(body, inner)
        return inner

    def _read_unknown(self, phrase: Phrase) -> Context | None:
        """Read what is known after an unknown label or within an unknown phrase, such as "Sea Elf Bard 3"."""
        inner, words = Context(Setting.AFTER_UNKNOWN if phrase.colon else Setting.AMONG_UNKNOWN), phrase.words
        last = Phrase(words[-1:], phrase.values)
        if words[1:] and last.values and any(each.place.is_list for each in self.named(last.name)):
            others = [Phrase([each]) for each in words[:-1] if each.role == Role.UNRATED]
            self._read_all([*others, last], inner)
        self._read_all(phrase.parts, inner)
        return inner if phrase.colon else None

    def _use(self, phrase: Phrase, thing: Thing) -> Context | None:
        """Put a reading in the form, and read the phrase's other values and parts under it."""
        places = self.places_under(thing.place)
        taken = {token for part in thing.uses for token in part.tokens}
        taken |= {*phrase.words, *(each for each in phrase.values if plain_number(each.text) == thing.value)}
        self.block.parts.append(Part(sorted(taken), USED, thing))
        values = [each for each in phrase.values if each not in taken]
        parts = [each for each in phrase.parts if each.tokens[0] not in taken]
        if parts and values and not thing.value:
            # In "Athletics (Lifting) 5D", the value is that of the name in brackets.
            parts[0], values = replace(parts[0], values=values), []
        inner = Context(Setting.UNDER_PARENT if places else Setting.ASIDE, places, thing)
        self._read_all([*(Phrase(values=[each]) for each in values), *parts], inner)
        if places:
            return inner
        return Context() if thing.place.is_list else None
