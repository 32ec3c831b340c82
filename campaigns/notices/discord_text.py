"""News in Discord's Markdown, in which users' text stays text."""

import re

from campaigns.notices.models import Message
from rules.engine.words import join_words

# With the link, these stay under Discord's 2,000 characters.
MAX_SUBJECTS, MAX_TEXT, MAX_STORY = 300, 900, 400

INLINE_MARKUP = re.compile(r"[\\*_~`|\[\]<>]")
# Where a mention, a link, an invitation or an emoji's name would form.
JOINT = re.compile(r"(?<=@)|(?<=:)(?=\S)|(?<=\w\.)(?=[^\W\d])")
ZERO_WIDTH_SPACE = "\u200b"


def content(message: Message, site_url: str) -> str:
    """No line begins with a user's text, so none can become a heading, a list or a quotation."""
    subjects = literal(join_words(sorted(message.subjects)), MAX_SUBJECTS)
    lines = [f"**{subjects}**: {literal(message.text, MAX_TEXT)}"]
    if message.story:
        lines.append(f"> “{literal(message.story, MAX_STORY)}”")
    return "\n".join([*lines, f"<{site_url}{message.url}>"])


def literal(text: str, limit: int) -> str:
    """One line that Discord shows as it was typed, cut to `limit` UTF-16 units."""
    escaped = INLINE_MARKUP.sub(r"\\\g<0>", JOINT.sub(ZERO_WIDTH_SPACE, " ".join(text.split())))
    units = escaped.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return escaped
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"
