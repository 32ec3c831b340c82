"""A draft as the editor's first page lists it: each section, its parts, and their mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from campaigns.game_editor.models import GameDraft
from campaigns.game_editor.parts import ABOUT, ABOUT_KEYS, WHOLE_GAME, address_of, parts_in
from rules.engine.refusals import Path
from rules.games.custom.mistakes import Mistake
from rules.games.custom.wording import Part


class Heading(NamedTuple):
    title: str
    help: str = ""
    # What one of its parts is called.
    noun: str = ""
    is_rare: bool = False


HEADINGS = {
    "points": Heading(
        "What do characters earn?", "XP, Skill points: anything that is handed out and spent.", "a balance"
    ),
    "groups": Heading(
        "What can they improve?",
        "Attributes, skills, talents, a level. Stats in a group follow the same rules.",
        "a group",
    ),
    "derived": Heading(
        "What is worked out from their stats?",
        "A number such as Defence, worked out by a formula.",
        "a derived number",
    ),
    "tracks": Heading("What do they mark in play?", "Wounds, stress, hit points left.", "a track"),
    "awards": Heading(
        "What else can you award?", "A milestone that gives several things at once.", "an award", True
    ),
    "options": Heading(
        "What else can they do?",
        "Trade one balance for another, or spend a point in play.",
        "an option",
        True,
    ),
    "checks": Heading(
        "What must always hold?", "A rule about the whole sheet, checked after a level-up.", "a check", True
    ),
    "texts": Heading(
        "What do they write about?", "Free text on each sheet, such as an Ambition.", "a text", True
    ),
    ABOUT: Heading("Name, colour and credit"),
}


class ListedPart(NamedTuple):
    name: str
    url: str
    # None while the game has a mistake.
    meaning: Part | None
    mistakes: Sequence[str]


class ListedSection(NamedTuple):
    key: str
    heading: Heading
    parts: Sequence[ListedPart]


def part_url(campaign_id: int, section: str, address: str = "", stat: str = "") -> str:
    query = {key: value for key, value in {"name": address, "stat": stat}.items() if value}
    return reverse("game_part", args=[campaign_id, section], query=query)


def locate(mistake: Mistake) -> tuple[str, str, Path]:
    """Return a mistake's section, its part's name, and its path in that part. A name is "" if it has none."""
    section, name, *rest = (*mistake.path, "", "")[: max(2, len(mistake.path))]
    if section in ABOUT_KEYS:
        return ABOUT, WHOLE_GAME, mistake.path
    if isinstance(name, int):
        name = f"Check {name + 1}" if section == "checks" else ""
    return str(section), name, tuple(rest)


def meanings_of(draft: GameDraft) -> dict[tuple[str, str], Part]:
    return {(part.section, part.name): part for part in draft.game.parts} if draft.game else {}


def outline_of(draft: GameDraft) -> list[ListedSection]:
    meanings = meanings_of(draft)
    return [
        ListedSection(
            section,
            heading,
            [
                ListedPart(
                    name,
                    part_url(draft.campaign.pk, section, address_of(draft.definition, section, name)),
                    meanings.get((section, name)),
                    [message for _, message in part_mistakes(draft, section, name)],
                )
                for name in parts_in(draft.definition, section)
            ],
        )
        for section, heading in HEADINGS.items()
    ]


def part_mistakes(draft: GameDraft, section: str, name: str) -> list[tuple[Path, str]]:
    """Return each mistake of one part, as its path in that part and its message."""
    return [(locate(each)[2], each.message) for each in draft.mistakes if locate(each)[:2] == (section, name)]


def general_mistakes(draft: GameDraft) -> list[str]:
    """Return the mistakes that belong to no one part."""
    return [str(each) for each in draft.mistakes if not locate(each)[1]]
