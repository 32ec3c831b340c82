"""A line or two from a text, without its Markdown, as HTML in which what was looked for is marked."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from itertools import accumulate

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.campaign.folded_text import fold_letter
from campaigns.campaign.links import link_key, links_in, name_in, without_links, words_in

LENGTH = 160
# How much of the text is shown before the first match.
LEAD_IN = 50
# The commonest Markdown. To parse a page of results properly would take longer than to find them.
LINE_MARKUP = re.compile(r"\n *(?:#+|[>*-]) ")
# Stars, backticks, and a link's brackets and address.
INLINE_MARKUP = re.compile(r"[*`]|~~|\[(?=[^\[\]\n]*\]\()|\]\([^()\s]*\)")
# The row under a table's headings, and the bars between its cells.
TABLE_MARKUP = re.compile(r"\n[-|: ]{3,}(?=\n|$)|\|")
SPACES = re.compile(r"\s{2,}|[^\S ]")

# Where a match begins and ends.
Span = tuple[int, int]


def opening_of(text: str) -> SafeString:
    return _cut(plain_text(text), [])


def around_words(text: str, words: Sequence[str]) -> SafeString | None:
    """Return the excerpt that has the first of these folded words, or None if the text has none of them."""
    plain = plain_text(text)
    letters = list(map(fold_letter, plain))
    matches = list(
        re.finditer("|".join(map(re.escape, sorted(words, key=len, reverse=True))), "".join(letters))
    )
    if not matches:
        return None
    # Folding changes lengths, as ß becomes ss. This is where each character's folded form ends.
    ends = list(accumulate(map(len, letters)))
    return _cut(plain, [(bisect_right(ends, each.start()), _end_of(ends, each.end())) for each in matches])


def around_link(text: str, keys: Collection[str]) -> SafeString | None:
    """Return the excerpt that has the first link to a name with one of these keys, if there is one."""
    link = next((each for each in links_in(text) if link_key(name_in(each)) in keys), None)
    if link is None:
        return None
    before, words = plain_text(text[: link.start()]), _without_markup(words_in(link))
    after = _without_markup(text[link.end() :])
    return _cut(before + words + after, [(len(before), len(before) + len(words))])


def _end_of(ends: Sequence[int], folded_end: int) -> int:
    """Return where a match ends in the text, after any accents that are typed apart from its last letter."""
    return bisect_right(ends, ends[bisect_left(ends, folded_end)])


def plain_text(text: str) -> str:
    """Return a text, or the beginning of one, as one line without its Markdown."""
    return _without_markup(f"\n{text}").lstrip()


def _without_markup(text: str) -> str:
    lines = LINE_MARKUP.sub(" ", TABLE_MARKUP.sub(" ", without_links(text)))
    return SPACES.sub(" ", INLINE_MARKUP.sub("", lines))


def _cut(text: str, matches: Sequence[Span]) -> SafeString:
    """Return the part of the text around the first match. It is cut between words, where it has spaces."""
    first, first_end = matches[0] if matches else (0, 0)
    start = 0
    if first > LEAD_IN and len(text) > LENGTH:
        start = text.find(" ", first - LEAD_IN, first) + 1 or first - LEAD_IN
    end = start + LENGTH
    if end < len(text) and (space := text.rfind(" ", max(first_end, end - LEAD_IN), end)) > 0:
        end = space
    pieces, copied = [escape("…" if start else "")], start
    for begins, ends in matches:
        if copied <= begins < end:
            pieces.append(
                format_html("{}<mark>{}</mark>", text[copied:begins], text[begins : min(ends, end)])
            )
            copied = ends
    rest = f"{text[copied:end].rstrip('.,')}…" if end < len(text) else text[copied:]
    return SafeString("".join(pieces)) + escape(rest)
