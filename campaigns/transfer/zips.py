"""A campaign as one zip: character files, portraits, and the journal as Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from campaigns.campaign.models import Campaign, GameSession, Seat
from campaigns.characters.access import CharacterAccess, visible_characters
from campaigns.characters.models import Character, Portrait
from campaigns.common.downloads import ZipMember, file_stem, zip_files
from campaigns.transfer.exporting import as_text, entries_of, file_of

MARKUP = re.compile(r"[\\`*_\[\]<>&|~]|^[#=+-]|(?<= )#+$", re.MULTILINE)
HTML_TAG = re.compile(r"<(?=/?[A-Za-z][A-Za-z0-9-]*[\s/>]|[!?])")


def campaign_zip(seat: Seat) -> bytes:
    """All that this seat may see of its campaign. Only a GM's has the GMs' notes, in a file of their own."""
    return zip_files(_files(seat))


def _files(seat: Seat) -> Iterator[ZipMember]:
    characters = list(visible_characters(seat))
    game_sessions = list(seat.campaign.game_sessions.order_by("number"))
    yield "journal.md", _journal(seat.campaign, game_sessions)
    if seat.is_gm and (notes := _gm_notes(game_sessions, characters)):
        yield "gm-notes.md", _markdown([f"# {_plain(seat.campaign)}: private notes, for GMs only", *notes])
    yield from character_files(characters, {seat.campaign_id: seat})


def character_files(characters: Sequence[Character], seats: Mapping[int, Seat]) -> Iterator[ZipMember]:
    """Each one's character file and portrait. `seats` are the reader's, by campaign."""
    entries = defaultdict(list)
    for entry in entries_of(characters):
        entries[entry.character_id].append(entry)
    portraits = dict(Portrait.objects.filter(character__in=characters).values_list("character", "webp"))
    for character in characters:
        # Two characters may share a name.
        path = f"characters/{file_stem(character.name, 'character')}-{character.pk}"
        access = CharacterAccess(character, seats[character.campaign_id])
        file = file_of(character, entries[character.pk], with_notes=access.can_change)
        yield f"{path}.json", as_text(file)
        if character.pk in portraits:
            yield f"{path}.webp", bytes(portraits[character.pk])


def _journal(campaign: Campaign, game_sessions: Sequence[GameSession]) -> str:
    blocks = [f"# {_plain(campaign)}", f"A campaign of {campaign.system.title}."]
    for each in game_sessions:
        blocks += [_heading(each), f"Played on {each.played_on.isoformat()}.", _without_html(each.recap)]
    return _markdown(blocks)


def _gm_notes(game_sessions: Sequence[GameSession], characters: Sequence[Character]) -> list[str]:
    notes = [(_heading(each), each.gm_notes) for each in game_sessions]
    notes += [(f"## {_plain(each)}", each.gm_notes) for each in characters]
    return [f"{heading}\n\n{_plain(text)}" for heading, text in notes if text]


def _heading(game_session: GameSession) -> str:
    return f"## Game session {game_session.number}: {_plain(game_session.title)}"


def _markdown(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _without_html(recap: str) -> str:
    """A recap is Markdown already, but the site shows HTML in it as text, and other readers may not."""
    return HTML_TAG.sub("&lt;", recap)


def _plain(text: object) -> str:
    """Markdown that reads as the text did on the site: nothing is markup, and lines break where they did."""
    lines = "\n".join(line.strip() for line in str(text).splitlines())
    return re.sub(r"(?<=.)\n(?=.)", "  \n", MARKUP.sub(r"\\\g<0>", lines))
