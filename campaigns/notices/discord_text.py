"""Formatting a message in Discord's Markdown, with users' text escaped."""

from collections.abc import Iterable

from campaigns.common.chat import escape_for_chat
from campaigns.notices.models import Message
from rules.engine.spelling import in_dictionary_order
from rules.engine.words import join_words

# Discord's limit, in UTF-16 units.
MAX_POST = 2000
# These three and the link add up to less than MAX_POST.
MAX_SUBJECTS, MAX_TEXT, MAX_STORY = 300, 900, 400


def format_message(message: Message, site_url: str) -> str:
    """Return the message as Markdown. No line starts with a user's text, which could make it a heading."""
    lines = [_first_line(message)]
    if message.story:
        lines.append(f"> “{escape_and_cut(message.story, MAX_STORY)}”")
    return "\n".join([*lines, f"<{site_url}{message.url}>"])


def format_together(first: Message, others: Iterable[Message], link: str) -> tuple[str, list[Message]]:
    """Return one post with a line for `first` and for as many `others` as fit, and the others that did."""
    lines, included = [_first_line(first), f"<{link}>"], []
    for message in others:
        longer = [*lines[:-1], _first_line(message), lines[-1]]
        if len("\n".join(longer).encode("utf-16-le", "replace")) > 2 * MAX_POST:
            break
        lines = longer
        included.append(message)
    return "\n".join(lines), included


def _first_line(message: Message) -> str:
    subjects = escape_and_cut(join_words(in_dictionary_order(message.subjects)), MAX_SUBJECTS)
    return f"**{subjects}**: {escape_and_cut(message.text, MAX_TEXT)}"


def escape_and_cut(text: str, limit: int) -> str:
    """Return the text as one escaped line, cut to `limit` UTF-16 units."""
    escaped = escape_for_chat(text)
    units = escaped.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return escaped
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
