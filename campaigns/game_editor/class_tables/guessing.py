"""What a table's column, or a name among a class's features, most likely is. The GM is shown every guess."""

import re
from collections.abc import Iterable
from functools import cached_property

from campaigns.game_editor.class_tables.cells import DASH, FEATURES_HEADING, is_value, read_numbers
from campaigns.game_editor.class_tables.grid import GridColumn, Kind, names_by_level
from campaigns.game_editor.parts import names_of_kind
from campaigns.transfer.tables.columns import Column
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.engine.spelling import find_near_miss, match_key, plain_words
from rules.games.custom.constructs import IN_FORMULAS
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.effects import CHOICE
from rules.games.custom.constructs.keys import WORDS
from rules.games.custom.constructs.rule import STAT

XP_HEADING = re.compile(r"(?:total )?(?:xp|exp\.?|experience)(?: points| needed| total)?", re.IGNORECASE)
PICKS_HEADING = re.compile(r"\b(?:known|prepared|cantrips|invocations|feats|talents|picks)\b", re.IGNORECASE)
# Not "Spells per level", whose levels are the spells'.
GAINS_HEADING = re.compile(
    r"\bgain(?:ed|s)?\b|\b(?:hp|health|points|ranks) (?:per|each) level", re.IGNORECASE
)
SLOTS_HEADING = re.compile(r"(?:.*(?:slots|spells per).* )?([0-9])(?:st|nd|rd|th)?", re.IGNORECASE)
FEAT = re.compile(r"(?:\w+ )?feats?|ability score improvement", re.IGNORECASE)
CHOSEN = re.compile(r"(?:.+ )?(?:subclass|talent|choice|pick)", re.IGNORECASE)
# Such as "Subclass feature", which the subclass's own table gives.
GIVEN_ELSEWHERE = re.compile(r".+ features?", re.IGNORECASE)
KINDS_OF_NAME = {Kind.FEATURES: (STAT,), Kind.NUMBER: (Derived.kind, STAT), Kind.PICKS: (CHOICE,)}


class Guesser:
    def __init__(self, definition: Json) -> None:
        self.definition = definition

    @cached_property
    def _spellings(self) -> dict[Kind, dict[str, str]]:
        return {
            kind: {match_key(name): name for name in names_of_kind(self.definition, *kinds)}
            for kind, kinds in KINDS_OF_NAME.items()
        }

    def known(self, kind: Kind, name: str) -> str:
        """Return the game's own spelling of a thing, a number or a choice, or "" if it has none."""
        return self._spellings.get(kind, {}).get(match_key(name), "")

    def names(self, kind: Kind) -> list[str]:
        return list(self._spellings[kind].values())

    def meant(self, kind: Kind, name: str) -> str:
        """Return the game's name that a new one may be a typo for, or short for, as Prof. and HP are."""
        starts = list(name.lower()) if name.isupper() else plain_words(name)
        for known in self.names(kind) if name.isupper() or "." in name else ():
            if len(words := plain_words(known)) == len(starts) and all(map(str.startswith, words, starts)):
                return known
        return find_near_miss(name, self.names(kind)) or ""

    def kinds_of(self, columns: list[Column]) -> dict[Column, Kind]:
        kinds = {each: self._kind_of_column(each.heading, each.examples) for each in columns}
        worded = [each for each in columns if kinds[each] == Kind.FEATURES]
        main = [each for each in worded if FEATURES_HEADING.fullmatch(each.heading)] or worded[:1]
        return kinds | {each: Kind.LEFT_OUT for each in worded if each not in main}

    def _kind_of_column(self, heading: str, cells: list[str]) -> Kind:
        filled = [cell for cell in cells if cell and not DASH.fullmatch(cell)]
        numbers = [cell for cell in filled if is_value(cell) or cell.lstrip("+-")[:1].isdigit()]
        if FEATURES_HEADING.fullmatch(heading) or 2 * len(numbers) < len(filled):
            return Kind.FEATURES
        if XP_HEADING.fullmatch(heading):
            return Kind.XP
        if self.known(Kind.PICKS, heading) or PICKS_HEADING.search(heading):
            return Kind.PICKS
        return Kind.NUMBER if filled else Kind.LEFT_OUT

    def with_names(self, columns: list[GridColumn]) -> list[GridColumn]:
        """Return imported columns with their names. Those headed 1st, 2nd and so on are spell slots."""
        for column in columns:
            column.has_totals = not GAINS_HEADING.search(column.name)
            if slots := SLOTS_HEADING.fullmatch(column.name):
                column.name = f"Level {slots[1]} slots"
        self._name_numbers(columns)
        return columns

    def _name_numbers(self, columns: list[GridColumn]) -> None:
        """Give each column of numbers the game's name for it, or one that nothing else has.

        A derived number has no notation, so a new one for dice has the die in its name.
        """
        features = {match_key(name) for name in names_by_level(columns)}
        taken = {match_key(name) for name in (*names_of_kind(self.definition, *IN_FORMULAS), *WORDS)}
        derived = {match_key(name): name for name in Derived.parts_in(self.definition)}
        for column in (each for each in columns if each.kind == Kind.NUMBER):
            key, (_, dice) = match_key(column.name), read_numbers(column.cells)
            if known := derived.get(key) or derived.get(key.removesuffix("bonus")):
                column.name = known
            elif (
                dice
                and dice not in column.name
                and (key in features or not self.known(Kind.NUMBER, column.name))
            ):
                column.name += f" ({dice})"
            elif key in features or (key in taken and not self.known(Kind.NUMBER, column.name)):
                column.name += " total"

    def kind_of_name(self, name: str) -> Kind:
        if self.known(Kind.FEATURES, name):
            return Kind.FEATURES
        if GIVEN_ELSEWHERE.fullmatch(name):
            return Kind.LEFT_OUT
        is_chosen = FEAT.fullmatch(name) or CHOSEN.fullmatch(name)
        return Kind.PICKS if is_chosen or self.known(Kind.PICKS, self.choice_for(name)) else Kind.FEATURES

    def choice_for(self, name: str) -> str:
        """Return the choice of which a name among the features would be one more pick."""
        known = self.known(Kind.PICKS, name) or self.known(Kind.PICKS, _plural(name))
        return known or ("Feats" if FEAT.fullmatch(name) else name)


def group_for(choice: str, things: Iterable[str]) -> str:
    """Return a name for the group that a new choice picks from: Spells, for Spells Known."""
    name = _plural(re.sub(r"(?i)\s*\b(?:known|prepared)\b\s*", " ", choice).strip() or choice)
    return f"{name} list" if find_name(name, things) else name


def needs_approval(choice: str) -> bool:
    return bool(FEAT.fullmatch(choice))


def _plural(name: str) -> str:
    if re.search("(?:ss|sh|ch|x)$", name):
        return f"{name}es"
    return name if re.search(r"[s\W\d]$", name) else re.sub("(?<=[^aeiou])y$", "ie", name) + "s"
