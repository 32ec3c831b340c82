"""The readings that a phrase can have in one game, going by the names that it knows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rules.engine.known_names import KnownNames
from rules.engine.names import MAX_NAME
from rules.engine.stat_blocks.block import StatBlock
from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.places import (
    CHARACTER_NAME,
    WORKED_OUT,
    Context,
    Place,
    Position,
    Thing,
    headings_for,
)
from rules.engine.stat_blocks.tokens import DIE_CODE, Role, name_key, numbers_in

# What follows these is never a stat, even if it has a stat's name, as a carried Shield has a spell's.
OTHER_HEADINGS = headings_for("Gear", "Equipment", "Inventory", "Item", "Possession", "Note", "Description")
STAT_HEADINGS = ("Stats", "Attributes", "Abilities", "Ability scores", "Characteristics")
SHORT_NAME_LETTERS = (3, 4, 5)
MAX_PARENTS_OFFERED = 50


class Readings:
    """Indexes a game's names, and says what a phrase could mean. `StatBlockReader` chooses among those."""

    places: Sequence[Place] = ()
    # The numbers that a sheet derives, the words that stand for ratings, and the titles of free texts.
    worked_out: Sequence[str] = ()
    rating_words: Sequence[str] = ()
    texts: Sequence[str] = ()
    # Other names for any name or heading.
    also_called: Mapping[str, Sequence[str]] = {}
    # Whether a listed name always means the listed thing, under its listed parent.
    has_fixed_names = False
    block: StatBlock

    def __init__(self, names: KnownNames) -> None:
        self.names = names
        # The things that each name can mean and the context that each heading gives, by `name_key`.
        self.known: dict[str, list[Thing]] = defaultdict(list)
        self.headings: dict[str, Context] = {}
        # The parents that have had a line to themselves in this paragraph.
        self.above: dict[Place | None, str] = {}

    def learn_names(self) -> dict[str, Role]:
        """Index the names and headings of the game and its library, and return the role of each."""
        self.headings = {
            name_key(each): Context(Position.NO_STATS) for each in (*OTHER_HEADINGS, *self.texts)
        }
        self.headings |= {key: Context() for each in STAT_HEADINGS for key in self._keys(each)}
        for place in (CHARACTER_NAME, *self.places):
            self._learn_headings(place)
            for written, name in self.names_in(place).items():
                self._learn(Thing(place, name), self._keys(written))
        for name in self.worked_out:
            self._learn(Thing(WORKED_OUT, name), self._keys(name))
        whole = {*self.known, *self.headings}
        for place in (each for each in self.places if each.has_short_names):
            for written, name in self.names_in(place).items():
                keys = {name_key(written)[:letters] for letters in SHORT_NAME_LETTERS if written.isalpha()}
                self._learn(Thing(place, name), keys - whole)
        roles = dict.fromkeys(self.headings, Role.HEADING)
        for key, things in self.known.items():
            role = Role.RATED if any(each.place.values for each in things) else Role.UNRATED
            roles[key] = roles.get(key, role) | role
        return roles | dict.fromkeys(map(name_key, self.rating_words), Role.VALUE)

    def _keys(self, name: str) -> set[str]:
        return {name_key(each) for each in (name, *self.also_called.get(name, ()))} - {""}

    def names_in(self, place: Place) -> dict[str, str]:
        kind, own = self.names.kinds.get(place.kind), place.names
        rows = self.names.ruleset.library.rows(kind.key, with_secrets=self.names.for_gm) if kind else []
        names = {name: name for name in (*(kind.listed if kind else ()), *(row.name for row in rows))}
        return names | (dict(own) if isinstance(own, Mapping) else {name: name for name in own})

    def _learn(self, thing: Thing, keys: set[str]) -> None:
        for key in keys:
            if name_key(thing.name) not in [name_key(each.name) for each in self.named(key, thing.place)]:
                self.known[key].append(thing)

    def _learn_headings(self, place: Place) -> None:
        """Index a place's headings, and those that name a parent too, such as "Agility skills"."""
        others = headings_for(*self.names.kinds[place.kind].also_called) if place.kind else ()
        for key in {key for heading in (*place.headings, *others) for key in self._keys(heading)}:
            places = [*self.headings.get(key, Context()).places, place]
            self.headings[key] = Context(Position.AFTER_HEADING, places)
            if (under := place.under) and under.has_short_names:
                for parent in (Thing(under, name) for name in self.names_in(under).values()):
                    self.headings[name_key(parent.name) + key] = self.headings[key]._replace(parent=parent)

    def places_under(self, place: Place) -> list[Place]:
        return [each for each in self.places if each.under is place]

    def named(self, name: str, *places: Place | None) -> list[Thing]:
        """Return the known things of this name in these places, or with none given, in any."""
        return [each for each in self.known.get(name_key(name), ()) if each.place in places or not places]

    def readings(self, phrase: Phrase, context: Context) -> Iterator[Thing]:
        """Yield each thing that a phrase could be, with each value and parent that the text allows it.

        A game overrides this for its own forms.
        """
        for thing in self._candidates(phrase, context):
            bare = (part for part in phrase.parts if not (part.values or part.parts or thing.uses))
            parents = {part: each.name for part in bare for each in self.named(part.name, thing.place.under)}
            for value in [""] if thing.uses else self._values(thing.place, phrase, context, bool(parents)):
                for parent in parents.values() or self._parents(thing, context):
                    yield thing._replace(value=value, parent=parent, uses=thing.uses or [*parents])

    def _candidates(self, phrase: Phrase, context: Context) -> list[Thing]:
        """Return the known and the new things that a phrase's name could be, with no value or parent yet."""
        position, known = context.position, self.named(phrase.name)
        if near := [each for each in known if each.place in context.places]:
            return near
        known = [each for each in known if not each.place.needs_heading]
        if position is Position.ASIDE:
            return [each for each in known if each.place.is_list and not each.place.values]
        stats = [each for each in known if not each.place.is_list and each.place is not WORKED_OUT]
        places = [each for each in context.places if each.is_open and not (known and self.has_fixed_names)]
        has_die_code = any(re.fullmatch(DIE_CODE, each.text, re.IGNORECASE) for each in phrase.values)
        if position is Position.FREE and has_die_code and not known:
            places = self._places_of_a_die_code(phrase)
        new = [each for place in places for each in self._new_thing(place, phrase, position)]
        if self.has_fixed_names and new and not known:
            # "Lightfoot Halfling" may be a new species, or the game's Halfling.
            new += [each for word in phrase.words for each in self.named(word.text, *places)]
        if position is Position.AFTER_HEADING and new:
            return [each for each in stats if each.place is places[0].under] or new + stats
        return stats if stats or position is Position.NO_STATS else new + known

    def _places_of_a_die_code(self, phrase: Phrase) -> list[Place]:
        """Return where an unknown name with a die code could go.

        It is a skill of the table's own or, unless it simply follows an attribute, may be an attribute.
        """
        places = [each for each in self.places if each.is_open and each.under and not each.under.under]
        parents = (each.under for each in places if phrase.colon or not self.above.get(each.under))
        return [*places, *(each for each in parents if each and each.is_open)]

    def _new_thing(self, place: Place, phrase: Phrase, position: Position) -> Iterator[Thing]:
        """Yield a thing whose name nobody lists. If it has no rating, all that is written is its name."""
        name, text = phrase.name, self.block.text_of(phrase).strip('“”"')
        has_parent = place.under and any(self.named(each.name, place.under) for each in phrase.parts)
        if (place.values or has_parent) and 0 < len(name) <= MAX_NAME:
            spelled = self.names.match(self.names.kinds[place.kind], name, ())
            yield Thing(place, spelled or (name.capitalize() if name.islower() else name))
        elif name and len(text) <= MAX_NAME and not phrase.colon:
            is_label = phrase.has_role(Role.HEADING) or ":" in text or "\t" in text
            if not (phrase.values and (is_label or position is Position.UNDER_PARENT)):
                yield Thing(place, text, uses=[phrase])

    def _values(self, place: Place, phrase: Phrase, context: Context, has_parent: bool) -> list[str]:
        """Return the phrase's values that fit a place, or "" if it can do without one."""
        if place is WORKED_OUT:
            return [each.text for each in phrase.values[:1]]
        values = phrase.ratings if place.is_list and place.values else phrase.values
        written = [number for each in values for number in numbers_in(each.text)]
        if not written and context.value and place.values:
            written = [context.value]
        is_parent = any(each.is_open for each in self.places_under(place))
        if not written:
            is_heading = is_parent and (
                phrase.parts or (context.position is Position.FREE and not place.under)
            )
            return [""] if is_heading or re.fullmatch(place.values, "") else []
        if phrase.values and phrase.parts and phrase.parts[0].tokens[0] < phrase.values[0] and not has_parent:
            # In "Athletics (Lifting) 5D" and "Points (total) 31", the value isn't the plain name's.
            if is_parent:
                return [""]
            return written[:1] if place.is_list else []
        fitting = [each for each in dict.fromkeys(written) if re.fullmatch(place.values, each)]
        has_signed = any(each[0] in "+-" for each in fitting)
        return [each for each in fitting if not (has_signed and each.isdigit())]

    def _shown_parent(self, place: Place, context: Context) -> str:
        """Return the parent that the text has a phrase under, or ""."""
        if context.parent and context.parent.place is place.under:
            return context.parent.name
        return self.above.get(place.under, "")

    def _parents(self, thing: Thing, context: Context) -> Sequence[str]:
        """Return what the text or else the game has a thing under. With neither, it could be under any."""
        if (under := thing.place.under) is None:
            return [""]
        kind, shown = self.names.kinds[thing.place.kind], self._shown_parent(thing.place, context)
        listed = self.names.usual_parent(kind, thing.name)
        usual = [listed] if listed else thing.place.usual(thing.name)
        if self.has_fixed_names and kind.is_listed(thing.name):
            return thing.place.usual(thing.name)
        if shown and (context.parent or shown in usual or not usual):
            return [shown]
        every = [*(each.name for each in self.block.things(under)), *self.names_in(under).values()]
        return [*filter(None, [shown]), *usual] or [*dict.fromkeys(every)][:MAX_PARENTS_OFFERED]

    def is_doubtful(self, thing: Thing, phrase: Phrase, context: Context) -> bool:
        """Return whether a phrase's only reading may still not be what it means."""
        place, position = thing.place, context.position
        shown = self._shown_parent(place, context) if place.is_open and place.under and not thing.uses else ""
        if place.is_list and position is Position.BELOW_HEADING and not self.named(thing.name, place):
            # It may be another heading or, in a game that lists such things, a line that describes one.
            is_label = phrase.colon and not (thing.value or self.places_under(place))
            return bool(is_label or (self.has_fixed_names and self.names_in(place)))
        is_stray = place.is_list and position is Position.AFTER_HEADING and place not in context.places
        return is_stray or shown not in ("", thing.parent)
