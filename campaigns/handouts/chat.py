"""A sheet as Markdown, to paste into a chat."""

import re
from collections import defaultdict

from campaigns.characters.models import Character

# The longest message that Discord takes from a free account.
MESSAGE_LENGTH = 2000
MARKUP = re.compile(r"[\\`*_~|<>\[\]]|&(?=#?\w+;)|:(?=\S)")
# Chats find mentions, channels and addresses even behind a backslash, but not across an invisible space.
SUMMONS = re.compile(r"[@<#]|:(?=//)|\bwww(?=\.)", re.IGNORECASE)


def as_markdown(character: Character) -> str:
    campaign, system = character.campaign, character.campaign.system
    groups: dict[str, list[str]] = defaultdict(list)
    for fact in (system.presentation.chat_facts or system.rules.facts)(
        character.sheet, campaign.ruleset.house
    ):
        groups[fact.group].append(_as_text(f"{fact.name} {fact.value}"))
    lines = [f"**{_as_text(character.name)}** · {_as_text(system.title)}"]
    for group, facts in groups.items():
        lines.append(f"- **{_as_text(group)}:** {', '.join(facts)}" if group else f"- {' · '.join(facts)}")
    return "\n".join(lines)


def _as_text(text: str) -> str:
    """One line that a chat shows as it was typed, and that pings no one."""
    line = SUMMONS.sub("\\g<0>\N{ZERO WIDTH SPACE}", " ".join(text.split()))
    return MARKUP.sub(r"\\\g<0>", line)
