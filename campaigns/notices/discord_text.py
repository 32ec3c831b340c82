"""Formatting a message in Discord's Markdown, with users' text escaped."""

from campaigns.common.chat import escape_for_chat
from campaigns.notices.models import Message
from rules.engine.spelling import in_dictionary_order
from rules.engine.words import join_words

# With the link, these stay under Discord's 2,000 characters.
MAX_SUBJECTS, MAX_TEXT, MAX_STORY = 300, 900, 400


def format_message(message: Message, site_url: str) -> str:
    """Return the message as Markdown. No line starts with a user's text, which could make it a heading."""
    subjects = escape_and_cut(join_words(in_dictionary_order(message.subjects)), MAX_SUBJECTS)
    lines = [f"**{subjects}**: {escape_and_cut(message.text, MAX_TEXT)}"]
    if message.story:
        lines.append(f"> “{escape_and_cut(message.story, MAX_STORY)}”")
    return "\n".join([*lines, f"<{site_url}{message.url}>"])


def escape_and_cut(text: str, limit: int) -> str:
    """Return the text as one escaped line, cut to `limit` UTF-16 units."""
    escaped = escape_for_chat(text)
    units = escaped.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return escaped
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
