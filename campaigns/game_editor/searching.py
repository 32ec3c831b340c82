"""Finding a game's parts and things by the words of their names."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.game_editor.forms import FORMS
from campaigns.game_editor.matching import matching
from campaigns.game_editor.parts import addresses_in
from rules.engine.model import Json


class Found(NamedTuple):
    """A part, or one of its things."""

    name: str
    section: str
    address: str
    is_thing: bool
    # What it is, such as "in Spells, tagged Wizard". A search reads this too.
    about: str


def search_game(definition: Json, search: str, section: str = "") -> list[Found]:
    """Return the parts and things that match. With a section, return only its parts."""
    found = _everything_in(definition)
    if section:
        found = (each for each in found if each.section == section and not each.is_thing)
    return matching(found, search, lambda each: each.name, lambda each: each.about)


def _everything_in(definition: Json) -> Iterator[Found]:
    for section, form in FORMS.items():
        parts = form.construct.parts_in(definition)
        for name, address in addresses_in(definition, form.construct).items():
            yield Found(name, section, address, False, form.heading.noun)
            for thing, table in form.construct.members_of(parts[name]).items():
                tags = ", ".join(table.get("tags", ()))
                yield Found(thing, section, address, True, f"in {name}{tags and f', tagged {tags}'}")
