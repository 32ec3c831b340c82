"""Reading a hero from its text."""

from collections.abc import Iterator

from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.places import Context, Place, Thing, write_at
from rules.engine.stat_blocks.reader import StatBlockReader
from rules.games.four_color_hack.abilities import ABILITIES, ABILITY_BY_NAME
from rules.games.four_color_hack.hero_dice import read_size

ABILITY = Place("Abilities", write_at("abilities.{name}"), names=ABILITY_BY_NAME, has_short_names=True)
SKILL = Place.unrated("skill", write_at("skills.{name}", "{parent}"), under=ABILITY)
CONTAINER = Place(
    "Containers",
    write_at("containers.{name}.limitation"),
    names=["Powers"],
    headings=["Containers", "Powers"],
    needs_heading=True,
)
POWER = Place.rated(
    "power",
    lambda thing: {("containers", thing.parent, "powers", thing.name): read_size(thing.value)},
    headings=("Containers", "Powers", "Power"),
    under=CONTAINER,
    values=r"1?[dD](4|6|8|10|12|20)",
)
HERO_DICE = Place("Hero Dice", write_at("hero_dice+"), headings=["Hero Dice", "Hero Die"])


class Reader(StatBlockReader):
    places = (
        *(ABILITY, SKILL, CONTAINER, POWER, HERO_DICE, Place.unrated("idiom")),
        *(Place.number(name.lower(), name) for name in ("Level", "XP", "Body", "Spirit", "Issues")),
        Place.number("improvement_die", "Improvement Die"),
    )
    also_called = {"XP": ["Experience"], "Issues": ["Issues ended"], "Name": ["Hero"]}
    expected = ("Level", "XP", "Body", "Spirit", *ABILITIES)

    def readings(self, phrase: Phrase, context: Context) -> Iterator[Thing]:
        """Also read Hero Dice, "Piloting DEX", and a container, as in "Hive (Smoke): Sting d8"."""
        dice = [read_size(each.text) for each in phrase.values]
        limits = [part for part in phrase.parts if not any(read_size(each.text) for each in part.values)]
        limitation = ", ".join(map(self.block.text_of, limits))
        if HERO_DICE in context.places and not phrase.words and len(dice) == 1 and dice[0]:
            yield Thing(HERO_DICE, "Hero Dice", dice[0], uses=[phrase])
        elif SKILL in context.places and phrase.words[1:] and phrase.words[-1].text in ABILITIES:
            yield Thing(SKILL, Phrase(phrase.words[:-1]).name, parent=phrase.words[-1].text)
        elif context.parent and context.parent.place is CONTAINER and phrase.name.lower() == "limitation":
            yield context.parent._replace(value=limitation, uses=limits)
        elif not dice and (CONTAINER in context.places or limits != phrase.parts):
            yield Thing(CONTAINER, phrase.name, limitation, uses=limits)
        else:
            yield from super().readings(phrase, context)
