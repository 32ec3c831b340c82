"""Comparing names as people do. Replay never uses this: it matches with `normalize_name` alone."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import takewhile
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

T = TypeVar("T")

# Letters whose accent Unicode doesn't separate, and letters that are typed as an apostrophe.
PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "þ": "th", "\u0131": "i", "\u02bc": ""}
)
# Other combining marks are parts of letters, as in Hindi and Japanese.
ACCENTS = re.compile("[\u0300-\u036f]")
DIGITS = re.compile(r"\d+")
# No name has room for more.
MAX_WORDS = 40
MIN_LETTERS_FOR_ONE_TYPO = 4
MIN_LETTERS_FOR_TWO_TYPOS = 9


def _is_ignored(char: str) -> bool:
    """Return whether a character is punctuation or invisible. + and # aren't, so that C++ isn't C#."""
    category = unicodedata.category(char)
    return char != "#" and (category.startswith("P") or category in ("Sk", "Cf"))


def plain_letters(text: str) -> str:
    """Return the text without case or accents, and with spaces for its punctuation."""
    letters = ACCENTS.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()))
    return "".join(" " if _is_ignored(char) else char for char in letters.translate(PLAIN_LETTERS))


def plain_words(text: str) -> list[str]:
    """Return the text's words, without case, accents or punctuation."""
    return plain_letters(text).split()


@lru_cache(maxsize=32_768)
def match_key(name: str) -> str:
    """Return a key that is equal for names that differ only by case, accents, spacing or punctuation."""
    return "".join(plain_words(name)) or name.strip()


@lru_cache(maxsize=1024)
def _placed_words(text: str) -> list[tuple[int, int, str]]:
    spaced = "".join(" " if _is_ignored(char) else char for char in text)
    return [(*word.span(), match_key(word[0])) for word in re.finditer(r"\S+", spaced)]


def find_names(text: str, keys: Collection[str]) -> list[tuple[int, int, str]]:
    """Return the start, end and key of each phrase with such a `match_key`, leftmost and longest first."""
    if not keys:
        return []
    # A name such as "???" has no words, and is its own key.
    found = [(*mark.span(), mark[0]) for mark in re.finditer(r"[^\w\s,;()]+", text) if mark[0] in keys]
    words = _placed_words(text)
    for first, (start, _, _) in enumerate(words):
        key = ""
        for _, end, word in words[first : first + MAX_WORDS]:
            if (key := key + word) in keys:
                found.append((start, end, key))
    return sorted(found, key=lambda at: (at[0], -at[1]))


def replace_names_in_text(text: str, new_names: Mapping[str, str]) -> str:
    """Return the text with each of these names replaced, however it is spelt there. The longest wins."""
    old_names = {match_key(old): old for old in new_names}
    pieces, copied = [], 0
    for start, end, key in find_names(text, old_names):
        if start >= copied:
            old = old_names[key]
            # Punctuation at either end may be part of the name, as in "Ally (Guild)".
            opening, closing = takewhile(_is_ignored, old), takewhile(_is_ignored, reversed(old))
            pieces += [text[copied:start].removesuffix("".join(opening)), new_names[old]]
            copied = len(text) - len(text[end:].removeprefix("".join(closing)[::-1]))
    return "".join([*pieces, text[copied:]])


def dictionary_order(name: str) -> tuple[str, str]:
    """Return a key that sorts names letter by letter, as a dictionary does."""
    return match_key(name), name


def in_dictionary_order(things: Iterable[T], name: Callable[[T], object] = str) -> list[T]:
    return sorted(things, key=lambda thing: dictionary_order(str(name(thing))))


def search_by_words(
    things: Iterable[T], search: str, name: Callable[[T], str], text: Callable[[T], str]
) -> list[T]:
    """Return the things that have every word searched for. One of that very name comes first.

    Those with all the words in their name follow. `text` returns what else a thing is found by, without
    case, accents or punctuation.
    """
    if not (words := plain_words(search)):
        return list(things)

    def has_words(searched: str) -> bool:
        return all(word in searched for word in words)

    def rank(key: str) -> tuple[bool, bool]:
        return key != "".join(words), not has_words(key)

    found = (each for each in things if has_words(f"{match_key(name(each))} {text(each)}"))
    return sorted(found, key=lambda each: rank(match_key(name(each))))


def whole_names_first(things: Iterable[T], search: str, names: Callable[[T], Iterable[str]]) -> list[T]:
    """Return the things with a name that is the search, then those with one that begins so, then the rest."""
    if not (wanted := "".join(plain_words(search))):
        return list(things)

    def rank(thing: T) -> tuple[bool, bool]:
        keys = [match_key(name) for name in names(thing)]
        return wanted not in keys, not any(key.startswith(wanted) for key in keys)

    return sorted(things, key=rank)


def find_match(name: str, among: Iterable[str]) -> str | None:
    """Return the first of `among` that has the same `match_key`."""
    key = match_key(name)
    return next((known for known in among if match_key(known) == key), None)


def find_near_miss(name: str, among: Collection[str]) -> str | None:
    """Return the name that this one is most likely a typo for. Armor 2 is no typo for Armor 1."""
    key = match_key(name)
    typos = (len(key) >= MIN_LETTERS_FOR_ONE_TYPO) + (len(key) >= MIN_LETTERS_FOR_TWO_TYPOS)
    keys = {known: match_key(known) for known in among}
    close = process.extract(key, keys, scorer=OSA.distance, score_cutoff=typos)
    return next((known for other, _, known in close if DIGITS.sub("", other) != DIGITS.sub("", key)), None)


def did_you_mean(name: str, among: Iterable[str]) -> str:
    """Return "Did you mean X?" with the closest name in `among`, or "" if none is close."""
    known = {each.casefold(): each for each in among}
    return "".join(f"Did you mean {known[each]}?" for each in get_close_matches(name.casefold(), known, 1))
