"""What a typed roll can use besides dice and numbers: a sheet's names, and the game's die codes."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.engine.catalog import Rating
from rules.engine.die_codes import DieCode
from rules.engine.play_dice import Attempt, Rolled
from rules.engine.refusals import Refusal
from rules.engine.spelling import did_you_mean, find_near_miss, match_key
from rules.engine.step import AnySheet
from rules.engine.system import AnySystem
from rules.engine.words import join_words

# A rating that a formula can hold: 3, +2, d8 or 3D+1, but not a word such as Veteran.
NUMBER_OR_DICE = re.compile(r"[-+]?[0-9]+|d[0-9]+|[0-9]+D(\+[0-9])?")
# The longest that a name without square brackets can be: some words, and then some in round brackets.
PHRASE = re.compile(r"[^-+*/^,()<>=!\[\]]+(?:[-/,][^-+*/^,()<>=!\[\]]+)*(?:\([^-+*/^,()<>=!\[\]]+\))?")
# After a name, it says which of that stat's numbers is meant: "Strength mod".
WHICH_NUMBER = re.compile(r" (mod|modifier|bonus|score)\b", re.IGNORECASE)
MAX_WORDS = 10
ABBREVIATION_LETTERS = 3


@dataclass(frozen=True)
class Vocabulary:
    # None for a roll that is made away from any sheet.
    ratings: Sequence[Rating] | None = None
    has_die_codes: bool = False
    roll_die_code: Callable[[DieCode, Attempt], Rolled] | None = None
    # Whether the game has ways of its own to roll, so that advantage may not be the higher die.
    has_modes: bool = False
    # What the rulebook prints after some names, and is no part of them.
    markers: Sequence[str] = ()

    @classmethod
    def of(
        cls,
        system: AnySystem,
        house: Any,
        sheet: AnySheet | None = None,
        marks: Iterable[Rating] = (),
        shown_marks: Mapping[str, int] | None = None,
    ) -> "Vocabulary":
        """Return the vocabulary of a game, and of a sheet with its marks if there is one."""
        catalog, ratings = system.rules.catalog, None
        if sheet is not None:
            ratings = [
                each
                for each in catalog.ratings_on(sheet, house, shown_marks or {})
                if NUMBER_OR_DICE.fullmatch(each.text)
            ]
            held = sheet.balances()
            balances = [
                Rating(name, str(held.get(key, 0))) for key, name in system.rules.balance_names.items()
            ]
            taken = {match_key(each.name) for each in ratings}
            ratings += [each for each in (*balances, *marks) if match_key(each.name) not in taken]
        rolling = system.extras.rolling
        markers = [kind.marker for kind in catalog.kinds if kind.marker]
        return cls(ratings, catalog.has_die_codes, rolling.roll_die_code, bool(rolling.modes), markers)

    @cached_property
    def _by_key(self) -> dict[str, list[Rating]]:
        """The ratings that each name can mean. A rating that is within another has its short name too."""
        found: dict[str, list[Rating]] = {}
        for each in self.ratings or ():
            found.setdefault(match_key(each.full_name), []).append(each)
        full_names = set(found)
        for each in self.ratings or ():
            if match_key(each.name) not in full_names:
                found.setdefault(match_key(each.name), []).append(each)
        marked = {key + match_key(marker): each for key, each in found.items() for marker in self.markers}
        return marked | found

    def has(self, name: str) -> bool:
        return match_key(name) in self._by_key

    def find(self, name: str) -> Rating:
        """Return the rating with this name, or the only one-word name that these three letters begin."""
        which = WHICH_NUMBER.search(name)
        if which and which.end() == len(name) and not self.has(name):
            return self._number_of(name[: which.start()], which[1])
        key = match_key(name)
        found = self._by_key.get(key) or [
            each
            for each in self.ratings or ()
            if len(key) == ABBREVIATION_LETTERS
            and each.name.isalpha()
            and match_key(each.name).startswith(key)
        ]
        if not found:
            raise self._unknown(name)
        if len({(each.full_name, each.text) for each in found}) > 1:
            choices = join_words((f"[{each.full_name}] ({each.text})" for each in found), "or")
            raise Refusal(f"“{name}” could be {choices}. Type the one that you mean, or its number.")
        return found[0]

    def _number_of(self, name: str, which: str) -> Rating:
        """Return a stat's score, or else its modifier, which only a number with a sign can be."""
        rating = self.find(name)
        if which.lower() == "score":
            return Rating(f"{rating.full_name} score", rating.score) if rating.score else rating
        if not rating.text.startswith(("+", "-")):
            raise self._unknown(f"{name} {which}", hint="Type the number, or its name on the sheet.")
        return rating

    def find_at_start(self, text: str) -> tuple[Rating, int]:
        """Return the rating with the longest name that begins the text, and where that name ends.

        A longer name that is nearly there is refused, so that its last word can't pass for a label.
        """
        run = PHRASE.match(text)
        assert run
        ends = [word.end() for word in re.finditer(r"[^-\s/,(]+", run[0])][:MAX_WORDS]
        # A ( after a name may be the formula's own, so a phrase can't stop inside one.
        phrases = [text[:end] for end in reversed(ends) if text.count("(", 0, end) == text.count(")", 0, end)]
        name = next((each for each in phrases if self._is_name(each)), phrases[-1])
        for phrase in (each for each in phrases if len(each) > len(name) and not _signs_in(each)):
            longer = [each.full_name for each in self.ratings or () if len(each.full_name) > len(name) + 1]
            if meant := find_near_miss(phrase, longer):
                raise Refusal(f"This sheet has no “{phrase}”. Did you mean {meant}?")
        if which := WHICH_NUMBER.match(text, len(name)):
            return self._number_of(name, which[1]), which.end()
        return self.find(name), len(name)

    def _is_name(self, phrase: str) -> bool:
        """Return whether it is a name, signs and all, so that "Armor-1" isn't taken for "Armor 1"."""
        found = self._by_key.get(match_key(phrase), ())
        return any(_signs_in(phrase) <= _signs_in(each.full_name) for each in found)

    def _unknown(self, name: str, hint: str = "") -> Refusal:
        if self.ratings is None:
            return Refusal(f"Only a roll on a sheet can use a name, such as {name}. Type its number.")
        names = [each.full_name for each in self.ratings]
        begun = [each for each in names if match_key(each).startswith(match_key(name))][:3]
        begun = begun or [each for each in names if match_key(each) == match_key(name)[:ABBREVIATION_LETTERS]]
        hint = hint or (f"Did you mean {join_words(begun, 'or')}?" if begun else did_you_mean(name, names))
        return Refusal(
            f"This sheet has no number called “{name}”. {hint or 'Check its name, or type the number.'}"
        )


def _signs_in(text: str) -> set[str]:
    return set(text) & set("-/,")
