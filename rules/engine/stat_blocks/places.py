"""The places in a game's character form where a phrase can go. A game's reader lists its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from rules.engine.model import Json
from rules.engine.stat_blocks.phrases import Phrase

# Values for the form. A list is added to the field's rows, and "" leaves the field to any other phrase.
Writes = Mapping[tuple[str, ...], Any]
# Patterns for the values that a place takes. One that matches "" can do without.
UNSIGNED, OPTIONAL, NO_VALUE = r"[^+-].*", r".*", r""


@dataclass(frozen=True, eq=False)
class Place:
    """A list such as Talents, a set of fields such as Attributes, or one field."""

    title: str
    write: Callable[["Thing"], Writes]
    # The key of the catalog's kind whose names it has, and any other names, each with what it stands for.
    kind: str = ""
    names: Mapping[str, str] | Sequence[str] = ()
    headings: Sequence[str] = ()
    # The place that its things are under, and the usual parents of a name.
    under: "Place | None" = None
    usual: Callable[[str], Sequence[str]] = lambda name: ()
    values: str = UNSIGNED
    # Whether a sheet has only some of its things, and whether it takes names that nobody lists.
    is_list: bool = False
    is_open: bool = False
    # Whether its names count only after its heading or under a parent.
    needs_heading: bool = False
    # Whether its names can be cut short, as in "Agi".
    has_short_names: bool = False

    @classmethod
    def number(cls, path: str, name: str, *others: str) -> "Place":
        """Return the place of a single number, which the text may call by any of these names."""
        forms = [form for each in (name, *others) for form in (each, f"Unspent {each}", f"{each} (unspent)")]
        return cls(name, write_at(path), names=dict.fromkeys(forms, name))

    @classmethod
    def rated(cls, kind: str, write: Callable[["Thing"], Writes], **more: Any) -> "Place":
        """Return the place of a kind of thing that a sheet may have, under any name."""
        usual: Json = {"headings": headings_for(kind), "is_list": True, "is_open": True}
        return cls(f"{kind.capitalize()}s", write, kind, **usual | more)

    @classmethod
    def unrated(cls, kind: str, write: Callable[["Thing"], Writes] | None = None, **more: Any) -> "Place":
        """Return the place of things that one simply has. Without `write`, its field is the kind's plural."""
        return cls.rated(kind, write or write_at(f"{kind}s+", "{name}"), values=NO_VALUE, **more)


class Thing(NamedTuple):
    """One reading of a phrase: something that could go in a place, such as a skill with its rating."""

    place: Place
    name: str
    value: str = ""
    parent: str = ""
    # The phrase's parts that this reading takes in. Any others are read in their turn.
    uses: Sequence[Phrase] = ()

    def __str__(self) -> str:
        title = "" if self.name == self.place.title else f"{self.place.title}: "
        text = f"{title}{self.name} {self.value}".strip()
        return f"{text}, under {self.parent}" if self.parent else text


class Position(Enum):
    """Where a phrase stands in the text."""

    # Outside any list.
    FREE = auto()
    # On its heading's line, or indented below it.
    AFTER_HEADING = auto()
    # On a later line than a heading that has a line to itself.
    BELOW_HEADING = auto()
    # After or below a thing that others go under, as a skill is below its attribute.
    UNDER_PARENT = auto()
    # In the brackets of a thing that nothing goes under, or after its colon.
    ASIDE = auto()
    # After a heading whose list has no stats, such as Gear.
    NO_STATS = auto()


class Context(NamedTuple):
    position: Position = Position.FREE
    # The places that the heading or the parent above the phrase suggests.
    places: Sequence[Place] = ()
    parent: Thing | None = None
    # The value that a label such as "Good:" gives to all that follows it.
    value: str = ""
    # Any words before the phrase that the game doesn't know, such as the label "Enemies".
    after_unknown: str = ""


# The character's name, which is no field of the sheet, and the numbers that a sheet derives.
NAME_KEY = "own name"
CHARACTER_NAME = Place(
    "Name", lambda each: {(NAME_KEY,): each.name}, headings=("Name", "Character", "Character name")
)
WORKED_OUT = Place("Worked out", lambda thing: {}, values=".+")


def headings_for(*nouns: str) -> list[str]:
    """Return each noun, and its plural."""
    return [heading for noun in nouns for heading in (noun, f"{noun}s")]


def write_at(path: str, holds: str = "{value}", **beside: str) -> Callable[[Thing], Writes]:
    """Return a place's `write`, which puts `holds` at a dotted path, and fills any fields `beside` that.

    `write_at("skills.{name}")` sets one skill to its value. A final + adds a row to a list, as in
    `write_at("powers+", "{name}")`.
    """

    def write(thing: Thing) -> Writes:
        filled = {"name": thing.name, "value": thing.value, "parent": thing.parent}
        *row, key = (each.format_map(filled) for each in path.removesuffix("+").split("."))
        values = {name: each.format_map(filled) for name, each in {key: holds, **beside}.items()}
        return {(*row, name): [each] if path.endswith("+") else each for name, each in values.items()}

    return write
