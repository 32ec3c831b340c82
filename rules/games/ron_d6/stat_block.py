"""Reading a Ron D6 character from its text."""

from collections.abc import Iterator

from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.places import NO_VALUE, OPTIONAL, Context, Place, Thing, write_at
from rules.engine.stat_blocks.reader import StatBlockReader
from rules.games.ron_d6.ranks import RANKS
from rules.games.ron_d6.sheet import ATTRIBUTES

ATTRIBUTE = Place.rated("attribute", write_at("attributes.{name}"), is_list=False, has_short_names=True)
CLASS = Place(
    "Class attribute",
    write_at("class_attribute", "{name}"),
    "attribute",
    headings=["Class attribute"],
    values=NO_VALUE,
    needs_heading=True,
)
SKILL = Place.rated("skill", write_at("skills.{name}.ranks", attribute="{parent}"), under=ATTRIBUTE)
TRAITS = [
    Place.rated(kind, write_at(kind + "s.{name}.points"), values=OPTIONAL) for kind in ("talent", "drawback")
]
LIFTING = Place("Lifting", write_at("{parent}s.{name}.lifting"))


class Reader(StatBlockReader):
    places = (
        *(ATTRIBUTE, CLASS, SKILL, *TRAITS, Place.unrated("power")),
        Place.rated(
            "specialization", write_at("skills.{parent} ({name}).ranks"), under=SKILL, needs_heading=True
        ),
        Place("Rank", write_at("rank", "{name}"), names=RANKS, headings=["Rank"], values=NO_VALUE),
        Place.number("character_points", "Character Points", "Character Point", "Char Points", "CP"),
        Place.number("advancements", "Advancements"),
    )
    expected = ("Rank", "Character Points", *ATTRIBUTES)
    worked_out = ("Strength Damage", "Toughness")

    def readings(self, phrase: Phrase, context: Context) -> Iterator[Thing]:
        """Also read the brackets of "Agility 4D (class)" and of "Size (2 points, lifting +1)"."""
        parent, name = context.parent, phrase.name.lower()
        if parent and parent.place is ATTRIBUTE and name == "class":
            yield Thing(CLASS, parent.name)
        elif parent and parent.place in TRAITS and name == "lifting" and phrase.values:
            yield Thing(LIFTING, parent.name, phrase.values[0].text, parent.place.kind)
        else:
            yield from super().readings(phrase, context)
