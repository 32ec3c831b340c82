"""Reading a Fallen Empire character from its text."""

import re
from collections.abc import Iterator

from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.places import NO_VALUE, Context, Place, Thing, Writes, write_at
from rules.engine.stat_blocks.reader import StatBlockReader
from rules.engine.words import label_for_key
from rules.games.fallen_empire.sheet import FREE_ABILITIES, FREE_BOXES, FREE_HARM, MUNDANE_ABILITIES

ENEMY = re.compile(r"^enemy\b:? *", re.IGNORECASE)
IN_THE_SOUL = re.compile(r"(?:with )?([0-9]+) points? in the soul", re.IGNORECASE)
ABILITY = Place("Abilities", write_at("abilities.{name}"), names=list(FREE_ABILITIES), has_short_names=True)
ALLY = Place("Allies", write_at("allies.{name}"), headings=("Ally", "Allies"), is_list=True)
SOUL = Place.number("soul", "Soul")


def _write_detail(thing: Thing) -> Writes:
    """Write a detail. What is under the magical ability is a Magic Path."""
    return {("details", thing.parent) if thing.parent in MUNDANE_ABILITIES else ("paths",): [thing.name]}


class Reader(StatBlockReader):
    places = (
        *(ABILITY, ALLY, SOUL, Place.number("points", "Points", "Points to spend")),
        *(Place.unrated("detail", _write_detail, under=ABILITY), *map(Place.unrated, ("path", "trait"))),
        *(Place.number(f"boxes.{key}", label_for_key(key), f"{key} boxes") for key in FREE_BOXES),
        *(Place.number(f"harm.{key}", f"{key.title()} harm", key, f"{key} harm boxes") for key in FREE_HARM),
        Place("Dead", write_at("alive", "false"), names=["Dead"], values=NO_VALUE),
    )
    also_called = {"paths": ["Magic Paths"], "Stats": ["Boxes", "Harm"]}
    expected = ("Points", *FREE_ABILITIES)

    def readings(self, phrase: Phrase, context: Context) -> Iterator[Thing]:
        """Also read "Tam (enemy: the Duke)" and "with 5 points in the soul"."""
        if soul := IN_THE_SOUL.fullmatch(self.block.text_of(phrase)):
            yield Thing(SOUL, "Soul", soul[1], uses=[phrase])
        elif ALLY in context.places and phrase.words and not phrase.values:
            enemy = ENEMY.sub("", ", ".join(map(self.block.text_of, phrase.parts)))
            yield Thing(ALLY, phrase.name, enemy, uses=[phrase])
        else:
            yield from super().readings(phrase, context)
