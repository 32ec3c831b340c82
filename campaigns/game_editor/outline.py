"""A game draft as the editor's first page lists it: each section, its parts, and their mistakes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from campaigns.game_editor.forms import FORMS
from campaigns.game_editor.forms.base import Heading
from campaigns.game_editor.models import GameDraft
from campaigns.game_editor.parts import addresses_in
from rules.engine.model import Json
from rules.engine.refusals import Path
from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.constructs.about import About
from rules.games.custom.constructs.base import MEMBERS, Construct
from rules.games.custom.mistakes import Mistake
from rules.games.custom.wording.meanings import Meaning

# In place of a section and a name, for the mistakes that belong to no one part.
NO_PART = ("", "")
# Later parts are listed only if they have a mistake. The search has them all.
MAX_LISTED = 20


class ListedPart(NamedTuple):
    name: str
    url: str
    # None while the game has a mistake.
    meaning: Meaning | None
    mistakes: Sequence[Mistake]

    @property
    def mistakes_by_thing(self) -> list[tuple[str, str]]:
        return [(thing_of(each), each.message) for each in self.mistakes]


class ListedSection(NamedTuple):
    key: str
    heading: Heading
    parts: Sequence[ListedPart]
    # Of all its parts, listed or not.
    part_count: int


def part_url(campaign_id: int, section: str, address: str = "", stat: str = "") -> str:
    query = {key: value for key, value in {"name": address, "stat": stat}.items() if value}
    return reverse("game_part", args=[campaign_id, section], query=query)


def outline_of(game_draft: GameDraft) -> list[ListedSection]:
    mistakes = mistakes_by_part(game_draft)

    def listed(section: str, name: str, address: str) -> ListedPart:
        campaign_id = game_draft.campaign.pk
        url = (
            part_url(campaign_id, section, address)
            if section in FORMS
            else reverse("game_text", args=[campaign_id])
        )
        return ListedPart(name, url, game_draft.meaning_of(section, name), mistakes[section, name])

    def listed_section(construct: type[Construct], heading: Heading) -> ListedSection:
        key, addresses = construct.section, addresses_in(game_draft.definition, construct)
        parts = [
            listed(key, name, address)
            for place, (name, address) in enumerate(addresses.items())
            if place < MAX_LISTED or mistakes[key, name] or heading.is_text_only
        ]
        return ListedSection(key, heading, parts, len(addresses))

    return [listed_section(*each) for each in _headings(game_draft.definition).items()]


def _headings(definition: Json) -> dict[type[Construct], Heading]:
    """Return each construct to list. One with no form is edited as text, and listed only if used."""
    return {form.construct: form.heading for form in FORMS.values()} | {
        each: Heading(each.heading or each.section.capitalize(), is_text_only=True)
        for each in CONSTRUCTS
        if each.section not in FORMS and each.parts_in(definition)
    }


def mistakes_by_part(game_draft: GameDraft) -> dict[tuple[str, str], list[Mistake]]:
    """Return each part's mistakes, with their paths within it, by its section and its name."""
    parts: dict[Path, tuple[str, str]] = {
        construct.path_of(name, place): (construct.section, name)
        for construct in CONSTRUCTS
        for place, name in enumerate(construct.parts_in(game_draft.definition))
    }
    found = defaultdict(list)
    for path, message in game_draft.mistakes:
        if path and path[0] in About.written_keys():
            found[parts[()]].append(Mistake(path, message))
        elif path and path[:2] in parts:
            found[parts[path[:2]]].append(Mistake(path[2:], message))
        else:
            found[NO_PART].append(Mistake(path, message))
    return found


def thing_of(mistake: Mistake) -> str:
    """Return the thing that has one of a group's mistakes, or "" if the group itself has it."""
    return str(mistake.path[1]) if mistake.path[:1] == (MEMBERS,) and mistake.path[1:] else ""
