"""Reading a C22 character from its text."""

from collections.abc import Sequence

from rules.engine.spelling import find_match
from rules.engine.stat_blocks.phrases import Phrase, is_value, plain_number, read_phrases
from rules.engine.stat_blocks.reader import StatBlockReader, headings_for
from rules.games.c22.cards import ANY_CARD, JOKERS, SUITS
from rules.games.c22.sheet import POTENTIALS, Sheet
from rules.games.c22.suggestions import listed_skill

SUIT_SIGNS = [sign for spellings in SUITS.values() for sign in spellings]
POTENTIAL_FIELDS = {name: ("potentials", name) for name in POTENTIALS}


class Reader(StatBlockReader):
    fields = {
        **dict.fromkeys(("Level", "Lvl"), ("level",)),
        **{f"{unspent}{key}": (key,) for key in Sheet.BALANCES for unspent in ("", "Unspent ")},
        **POTENTIAL_FIELDS,
    }
    headings = {
        **headings_for("", "potential"),
        **headings_for("skill", "skill", "general skill", *(f"{name} skill" for name in POTENTIALS)),
        **headings_for("style", "style"),
        **headings_for("deck", "deck", "card"),
    }
    expected = {"Level": ("level",), **POTENTIAL_FIELDS, "the deck": ("deck",)}
    worked_out = ("Recovery", "Deck average", "Deck spread")
    parents = POTENTIALS

    # The General Skill that was last named, and its indent if it had its line to itself.
    skill = ""
    skill_indent: int | None = None
    is_skill_the_label = False
    # What the phrases on this line belong to.
    style = effect = suit = ""

    def start_line(self) -> None:
        self.style = self.effect = self.suit = ""
        self.is_skill_the_label = False

    def forget_parents(self) -> None:
        super().forget_parents()
        self.skill = ""

    def open_label(self, label: Phrase, body: Sequence[Phrase]) -> bool:
        if self.kind_of(label.name) == "style":
            self.style = self.spelled("style", label.text)
            return self.put(("styles", self.style), {})
        if super().open_label(label, body):
            return True
        if self.kind_of(label.name) == "skill" and self._take_skill(
            label._replace(value=label.rating or "0")
        ):
            self.skill_indent, self.is_skill_the_label = self.line.indent, True
            return True
        return False

    def take_item(self, phrase: Phrase) -> bool:
        if self.section == "deck":
            return self._take_cards(phrase.text)
        if self.style:
            return self._take_effect(phrase)
        if self.kind_of(phrase.name) == "style":
            return self._take_style(phrase)
        if not (phrase.name and is_value(phrase.rating)):
            return False
        is_indented = self.skill_indent is not None and self.line.indent > self.skill_indent
        is_listed = find_match(phrase.name, listed_skill(self.skill).specifics)
        is_specific = self.is_skill_the_label or is_indented or is_listed
        if self.skill and is_specific and not self.known("skill", phrase.name):
            return self._take_specific(phrase)
        return (self.kind_of(phrase.name) == "skill" or self.is_under_parent) and self._take_skill(phrase)

    def _take_skill(self, phrase: Phrase) -> bool:
        name = self.spelled("skill", phrase.name)
        if not self.put(("skills", name, "ranks"), plain_number(phrase.rating)):
            return False
        usual = self.names.usual_parent(self.names.kinds["skill"], name)
        self.put(("skills", name, "potential"), self.parent_for(name, usual))
        self.skill, self.skill_indent = name, self.line.indent if self.is_alone else None
        for part in read_phrases(phrase.rest):
            if not (part.name and part.value and self._take_specific(part)):
                self.skip(f"{name} ({part.text})")
        return True

    def _take_specific(self, phrase: Phrase) -> bool:
        path = ("skills", self.skill, "specifics", self.spelled("specific", phrase.name))
        return not phrase.rest and self.put(path, plain_number(phrase.rating))

    def _take_style(self, phrase: Phrase) -> bool:
        self.style = self.spelled("style", f"{phrase.name} {phrase.value}".strip())
        if is_taken := bool(self.style) and self.put(("styles", self.style), {}):
            self.take_all(read_phrases(phrase.aside))
        self.style = self.effect = ""
        return is_taken

    def _take_effect(self, phrase: Phrase) -> bool:
        """Take "Stun +1", or the "2 turns" that follow it."""
        if not phrase.name:
            is_turns = bool(self.effect) and "turn" in phrase.value.lower()
            return is_turns and self.put(
                ("styles", self.style, self.effect, "duration"), plain_number(phrase.value)
            )
        self.effect = self.spelled("effect", phrase.name)
        is_taken = self.put(("styles", self.style, self.effect, "influence"), phrase.value)
        self.take_all(read_phrases(phrase.aside))
        return is_taken

    def _take_cards(self, text: str) -> bool:
        """Take "Queen of clubs", "2C 4D 10H" or "♣ 2 4 Q". Every deck has its Jokers."""
        first, *others = words = text.split()
        if find_match(first, SUIT_SIGNS):
            self.suit, words = first, others
        words = [word for word in words if not find_match(word, ("★", "Joker", "Jokers"))]
        written = [text] if ANY_CARD.find(text) else [f"{word} {self.suit}" for word in words]
        cards = [ANY_CARD.find(each) for each in written]
        if None in cards:
            return False
        deck = self.block.fields.get("deck", [])
        return self.put(("deck",), deck) and all(
            self.append(("deck",), card) for card in (*cards, *JOKERS) if card and card not in deck
        )
