"""A campaign as one zip: character files, portraits, the library, and the rest as Markdown."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from textwrap import indent
from zoneinfo import ZoneInfo

from django.db.models import Prefetch, prefetch_related_objects

from campaigns.approvals.access import visible_proposals
from campaigns.approvals.models import Comment, Proposal
from campaigns.campaign.models import Campaign, GameSession, Picture, Recollection, Role, Seat
from campaigns.characters.access import CharacterAccess, is_large, made_characters, visible_characters
from campaigns.characters.models import Character, FormerNotes, Portrait
from campaigns.common.downloads import ZipMember, file_stem
from campaigns.library.files import library_csv, library_file_name
from campaigns.library.loading import libraries_of
from campaigns.party.clocks import visible_clocks
from campaigns.party.models import Clock
from campaigns.play.stash_log import stash_changes, told_to
from campaigns.players.models import User
from campaigns.schedule.attendance import visibly_present
from campaigns.schedule.models import PlannedGameSession
from campaigns.transfer.attendance import attendance_csv
from campaigns.transfer.exporting import character_file, to_json_text
from campaigns.transfer.spreadsheet import as_csv
from campaigns.wiki.models import Page, PagePicture
from rules.engine.spelling import in_dictionary_order
from rules.engine.words import join_words

MARKUP = re.compile(r"[\\`*_\[\]<>&|~]|^[#=+-]|(?<= )#+$", re.MULTILINE)
HTML_TAG = re.compile(r"<(?=/?[A-Za-z][A-Za-z0-9-]*[\s/>]|[!?])")
PAGES_AT_ONCE = 100


def campaign_files(seat: Seat) -> Iterator[ZipMember]:
    """Yield all that this seat may see of its campaign. A GM also gets the GMs' notes, in a separate file."""
    characters = in_dictionary_order(made_characters(seat).prefetch_related("gear", "goal", "log_lines"))
    game_sessions = list(seat.campaign.game_sessions.select_related("gm").order_by("number"))
    prefetch_related_objects(game_sessions, "recollections__author")
    plans = list(seat.campaign.planned_game_sessions.select_related("gm").soonest_first())
    yield "journal.md", _journal(seat, game_sessions)
    if plans:
        yield "schedule.md", _schedule(seat.campaign, plans)
    if seat.is_gm and (notes := _gm_notes(game_sessions, plans, characters)):
        heading = f"# {_escape(seat.campaign)}: private notes, for GMs only"
        yield "gm-notes.md", _markdown([heading, *notes])
    if picture := Picture.read(seat.campaign):
        yield "picture.webp", picture
    if game_file := seat.campaign.system.extras.game_file:
        yield "game.toml", game_file()
    if licences := _licences(seat.campaign):
        yield "licence.md", licences
    yield from _library_files(seat)
    yield from character_files(characters, {seat.campaign_id: seat})
    yield from _page_files(seat)
    if attendance := attendance_csv(seat, game_sessions, plans):
        yield "attendance.csv", attendance
    if threads := _proposals(seat):
        yield "proposals.md", _markdown([f"# {_escape(seat.campaign)}: proposals", *threads])
    if stash := _stash(seat):
        yield "stash.md", _markdown([f"# {_escape(seat.campaign)}: the stash", *stash])
    if clocks := _bullets(map(_clock, visible_clocks(seat))):
        yield "clocks.md", _markdown([f"# {_escape(seat.campaign)}: clocks and counters", clocks])


def party_files(campaign: Campaign) -> Iterator[ZipMember]:
    """Yield the files that every player may see, by acting as a player with no character."""
    # No account has the id 0. With None, the seat would count as the player of every guest's character.
    return campaign_files(Seat(campaign=campaign, user_id=0, role=Role.PLAYER))


def character_files(characters: Iterable[Character], seats: Mapping[int, Seat]) -> Iterator[ZipMember]:
    """Yield each character's file and portrait in turn. `seats` are the reader's, by campaign id."""
    for character in characters:
        path = f"characters/{_character_stem(character)}"
        access = CharacterAccess(character, seats[character.campaign_id])
        file = character_file(character, with_notes=access.can_change)
        yield f"{path}.json", to_json_text(file)
        if "left_out" in file:
            yield f"{path}.csv", as_csv(character)
        if portrait := Portrait.read(character):
            yield f"{path}.webp", portrait


def _character_stem(character: Character) -> str:
    """Return such as "vesna-7" or, for a namesake, "vesna-pat-no2-7", so that no id reads as its number."""
    if character.has_namesake:
        stem = file_stem(f"{character.name} {character.whose}", "character")
        return f"{stem}-no{character.namesake_number}-{character.pk}"
    # Two names may differ only in what a file's name leaves out.
    return f"{file_stem(character.name, 'character')}-{character.pk}"


def _library_files(seat: Seat) -> Iterator[ZipMember]:
    """Yield each library that has a row for this seat to see."""
    taken = set()
    for number, (shared_as, library) in enumerate(libraries_of(seat.campaign).items()):
        name = library_file_name(shared_as)
        # Two kinds of shared sheet may differ only in what a file's name leaves out.
        while name in taken:
            name = name.replace(".csv", f"-{number}.csv")
        taken.add(name)
        if library.rows(with_secrets=seat.is_gm):
            licence = seat.campaign.system_for(shared_as).licence
            yield name, library_csv(library, with_secrets=seat.is_gm, licence=licence)


def _pages_in_batches(seat: Seat) -> Iterator[Page]:
    """Yield the visible pages, without holding all their texts or keeping a cursor open between files."""
    pages = Page.objects.visible_to(seat).order_by("title_key", "key")
    ids = list(pages.values_list("pk", flat=True))
    for start in range(0, len(ids), PAGES_AT_ONCE):
        yield from pages.filter(pk__in=ids[start : start + PAGES_AT_ONCE])


def _page_files(seat: Seat) -> Iterator[ZipMember]:
    """Yield each page and its picture. Secrets have a folder of their own, so a GM can pass the rest on."""
    for page in _pages_in_batches(seat):
        # Two pages may share a title, and Windows allows no file to be called "con".
        name = f"{file_stem(page.title, 'page')}-{page.key.hex[:12]}"
        path = f"{'secret-pages' if page.is_secret else 'pages'}/{name}"
        picture, heading = PagePicture.read(page), f"# {_escape(page)}"
        tags = page.tags and f"Tags: {_escape(', '.join(page.tags))}"
        shown = f"![The page's picture]({name}.webp)" if picture else ""
        yield f"{path}.md", _markdown([heading, tags, shown, _escape_html(page.text)])
        if picture:
            yield f"{path}.webp", picture
        if seat.is_gm and page.secret_text:
            secret_part = [f"{heading}: the secret part", _escape_html(page.secret_text)]
            yield f"secret-pages/{name}-secret-part.md", _markdown(secret_part)


def _licences(campaign: Campaign) -> str:
    """Return each licence of the game, under its title and credit, or "" if it has none."""
    blocks = []
    for each in campaign.credited_systems:
        if each.licence:
            blocks += [f"# {_escape(each.title)}", _escape(each.credit), _escape_html(each.licence)]
    return _markdown(blocks) if blocks else ""


def _journal(seat: Seat, game_sessions: Sequence[GameSession]) -> str:
    campaign = seat.campaign
    present = visibly_present(seat, game_sessions) if is_large(campaign) else {}
    blocks = [f"# {_escape(campaign)}", f"A campaign of {campaign.system.title}."]
    blocks.append(_escape_html(campaign.description))
    for each in game_sessions:
        played_on = f"Played on {each.played_on.isoformat()}." if each.played_on else ""
        run_by = f"Run by {_escape(each.run_by)}." if each.run_by else ""
        names = ", ".join(map(_escape, present.get(each.pk, ())))
        byline = " ".join(filter(None, [played_on, run_by, names and f"With {names}."]))
        blocks += [_heading(each), byline, _escape_html(each.recap)]
        blocks += map(_recollection, each.recollections.all())
    return _markdown(blocks)


def _recollection(recollection: Recollection) -> str:
    author = _escape(recollection.author or "a former player")
    return f"### As {author} tells it\n\n{_escape_html(recollection.text)}"


def _schedule(campaign: Campaign, plans: Sequence[PlannedGameSession]) -> str:
    prefetch_related_objects(plans, "offered_dates")
    zone = ZoneInfo(campaign.time_zone)
    blocks = [f"# {_escape(campaign)}: planned game sessions", f"Times are in {_escape(zone.key)}."]
    for each in plans:
        offered = ", ".join(_local_time(date.starts_at, zone) for date in each.offered_dates.all())
        facts = {
            "State": each.state.label,
            "Dates on offer": offered,
            "Run by": each.gm,
            "Place": each.place,
            "Places": each.places,
        }
        lines = _bullets(f"{label}: {value}" for label, value in facts.items() if value)
        blocks += [_plan_heading(each), lines, _escape_html(each.pitch)]
    return _markdown(blocks)


def _plan_heading(planned: PlannedGameSession) -> str:
    zone = ZoneInfo(planned.campaign.time_zone)
    when = f"Planned for {_local_time(planned.starts_at, zone)}" if planned.starts_at else "No date yet"
    return f"## {when}: {_escape(planned)}"


def _local_time(moment: datetime, zone: ZoneInfo) -> str:
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M}"


def _gm_notes(
    game_sessions: Sequence[GameSession], plans: Sequence[PlannedGameSession], characters: Sequence[Character]
) -> list[str]:
    notes = [(_heading(each), each.gm_notes) for each in game_sessions]
    # A close-out takes its plan's notes into the game session's own.
    notes += [(_plan_heading(each), each.gm_notes) for each in plans if each.game_session_id is None]
    notes += [(f"## {_escape(each)}", each.gm_notes) for each in characters]
    handed_over = [each for each in characters if each.has_former_notes]
    former = FormerNotes.objects.filter(character__in=handed_over).select_related("player")
    notes += [(f"## {_escape(each)}", each.text) for each in former]
    return [f"{heading}\n\n{_escape(text)}" for heading, text in notes if text]


def _proposals(seat: Seat) -> list[str]:
    """Return the proposals that this seat may see, oldest first, each with its thread."""
    characters, zone = visible_characters(seat).in_bulk(), ZoneInfo(seat.campaign.time_zone)
    comments = Prefetch("comments", Comment.objects.select_related("author"))
    proposals = visible_proposals(seat).filter(character__in=list(characters)).select_related("author")
    blocks: list[str] = []
    for proposal in proposals.prefetch_related(comments).iterator(chunk_size=200):
        proposal.character = characters[proposal.character_id]
        blocks += _thread(proposal, zone)
    return blocks


def _thread(proposal: Proposal, zone: ZoneInfo) -> Iterator[str]:
    def message(author: User | None, action: str, at: datetime, text: str) -> Iterator[str]:
        yield f"**{_escape(author or 'A former player')}** {action}, {at.astimezone(zone):%Y-%m-%d %H:%M}"
        yield indent(_escape(text), "> ", lambda line: True)

    yield f"## {_escape(proposal.character)}: proposal {proposal.pk}, {proposal.status}"
    yield _bullets(proposal.lines)
    if proposal.asked_json:
        yield from ["That was the counter-offer. First asked for:", _bullets(proposal.asked_lines)]
    if proposal.is_returned and proposal.counter:
        yield from ["The counter-offer:", _bullets(proposal.describe(proposal.counter))]
    yield from message(proposal.author, "last sent it", proposal.sent_at, proposal.story)
    for each in proposal.comments.all():
        yield from message(each.author, each.action or "commented", each.created_at, each.text)


def _stash(seat: Seat) -> list[str]:
    """Return the stash's lines and then its log, oldest first, or nothing if it has never been used."""
    gear = _bullets(
        " · ".join(filter(None, [each.in_words, each.small_print])) for each in seat.campaign.stash.all()
    )
    zone = ZoneInfo(seat.campaign.time_zone)
    log = _bullets(
        f"{_local_time(change.created_at, zone)}: {text}"
        for change, text in told_to(seat, stash_changes(seat).reverse())
    )
    return [gear or "It is empty.", "## Log", log] if gear or log else []


def _clock(clock: Clock) -> str:
    value = clock.mark_value
    ticked = value.mark.ticked(value.stored) if value.mark.has_single_boxes else ()
    boxes = f", with {join_words(f'box {each}' for each in ticked)} ticked" if ticked else ""
    return f"{clock}: {value}{boxes}{' (secret)' if clock.is_secret else ''}"


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_escape(line)}" for line in lines)


def _heading(game_session: GameSession) -> str:
    return f"## Game session {game_session.number}: {_escape(game_session.title)}"


def _markdown(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _escape_html(recap: str) -> str:
    """Escape HTML tags in a Markdown recap. The site shows them as text, but other viewers may not."""
    return HTML_TAG.sub("&lt;", recap)


def _escape(text: object) -> str:
    """Escape plain text for Markdown, and keep its line breaks."""
    lines = "\n".join(line.strip() for line in str(text).splitlines())
    return re.sub(r"(?<=.)\n(?=.)", "  \n", MARKUP.sub(r"\\\g<0>", lines))
