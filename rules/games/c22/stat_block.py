"""Reading a C22 character from its text."""

from collections.abc import Iterator

from rules.engine.spelling import find_match
from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.places import OPTIONAL, WORKED_OUT, Context, Place, Thing, write_at
from rules.engine.stat_blocks.reader import StatBlockReader
from rules.engine.stat_blocks.tokens import numbers_in
from rules.engine.words import label_for_key
from rules.games.c22.cards import ANY_CARD, JOKERS, SUITS
from rules.games.c22.sheet import POTENTIALS, Sheet
from rules.games.c22.suggestions import LISTED_SKILLS, listed_skill

SUIT_SIGNS = [sign for spellings in SUITS.values() for sign in spellings]
POTENTIAL = Place("Potentials", write_at("potentials.{name}"), names=POTENTIALS, has_short_names=True)
SKILL = Place.rated(
    "skill",
    write_at("skills.{name}.ranks", potential="{parent}"),
    under=POTENTIAL,
    usual=lambda name: listed_skill(name).potentials,
)
SPECIFIC = Place.rated(
    "specific",
    write_at("skills.{parent}.specifics.{name}"),
    under=SKILL,
    usual=lambda name: [skill for skill, listed in LISTED_SKILLS.items() if name in listed.specifics],
    is_list=False,
)
STYLE = Place.rated("style", lambda thing: {("styles", thing.name): {}}, values=OPTIONAL)
EFFECT = Place.rated("effect", write_at("styles.{parent}.{name}.influence"), under=STYLE, values=OPTIONAL)
TURNS = Place("Turns", write_at("styles.{parent}.{name}.duration"))
DECK = Place("Deck", lambda thing: {("deck",): thing.value.split()}, headings=("Deck", "Cards"))


class Reader(StatBlockReader):
    places = (
        *(POTENTIAL, SKILL, SPECIFIC, STYLE, EFFECT, DECK, Place.number("level", "Level", "Lvl")),
        *(Place.number(key, label_for_key(key)) for key in Sheet.BALANCES),
    )
    also_called = {"skills": ["General Skills"], "Stats": ["Potentials"]}
    expected = ("Level", *POTENTIALS, "Deck")
    worked_out = ("Recovery", "Deck average")
    # The suit that was last named in the deck.
    suit = ""

    def readings(self, phrase: Phrase, context: Context) -> Iterator[Thing]:
        """Also read "Queen of clubs", "2C 4D", "♣ 2 4 Q", "Rally(R)", and the "2 turns" after an Effect."""
        text, last = self.block.text_of(phrase), self.block.things(STYLE, EFFECT)[-1:]
        if DECK in context.places:
            words = [text] if ANY_CARD.find(text) else text.replace(":", " ").split()
            self.suit = words.pop(0) if words and find_match(words[0], SUIT_SIGNS) else self.suit
            words = [word for word in words if not find_match(word, ("★", "Joker", "Jokers", *JOKERS))]
            cards = [ANY_CARD.find(word) or ANY_CARD.find(f"{word} {self.suit}") or "" for word in words]
            if all(cards):
                deck = " ".join(each for each in cards if each not in JOKERS)
                yield Thing(DECK, "Deck", deck, uses=[phrase])
        if text.startswith("Deck spread"):
            yield Thing(WORKED_OUT, "Deck spread", uses=[phrase])
        elif not phrase.words and "turn" in text.lower() and last and last[0].place is EFFECT:
            yield last[0]._replace(place=TURNS, value=numbers_in(text)[0])
        elif [self.block.text_of(each).upper() for each in phrase.parts] == ["R"]:
            plain = super().readings(Phrase(phrase.words, phrase.values), context)
            yield from (each._replace(uses=phrase.parts) for each in plain)
        else:
            yield from super().readings(phrase, context)

    def finish(self) -> None:
        """Add the Jokers, which every deck has."""
        if self.block.things(DECK):
            self.block.add(Thing(DECK, "Deck", " ".join(JOKERS)))
