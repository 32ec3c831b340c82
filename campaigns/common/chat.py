"""Escaping users' text for a chat app's Markdown."""

import re

MARKUP = re.compile(r"[\\`*_~|<>\[\]]|&(?=#?\w+;)")
# Chat apps link these even after a backslash, so a zero-width space is inserted instead.
LINK_BREAKS = re.compile(
    r"""
      (?<=[@<]) | (?<=\#)(?=[^\d\s])              # mentions and channels
    | (?<=:)(?=\S)                                # addresses and emoji names
    | (?<=\w\.)(?=[^\W\d]) | (?<=www\.)           # host names
    """,
    re.IGNORECASE | re.VERBOSE,
)


def escape_for_chat(text: str) -> str:
    """Return one line that a chat shows as it was typed, and that pings no one."""
    return MARKUP.sub(r"\\\g<0>", LINK_BREAKS.sub("\N{ZERO WIDTH SPACE}", " ".join(text.split())))
