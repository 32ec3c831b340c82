"""News in Discord's Markdown, in which users' text stays text."""

from campaigns.common.chat import escape_for_chat
from campaigns.notices.models import Message
from rules.engine.words import join_words

# With the link, these stay under Discord's 2,000 characters.
MAX_SUBJECTS, MAX_TEXT, MAX_STORY = 300, 900, 400


def format_message(message: Message, site_url: str) -> str:
    """No line begins with a user's text, so none can become a heading, a list or a quotation."""
    subjects = escape_and_cut(join_words(sorted(message.subjects)), MAX_SUBJECTS)
    lines = [f"**{subjects}**: {escape_and_cut(message.text, MAX_TEXT)}"]
    if message.story:
        lines.append(f"> “{escape_and_cut(message.story, MAX_STORY)}”")
    return "\n".join([*lines, f"<{site_url}{message.url}>"])


def escape_and_cut(text: str, limit: int) -> str:
    """One line that Discord shows as it was typed, cut to `limit` UTF-16 units."""
    escaped = escape_for_chat(text)
    units = escaped.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return escaped
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
