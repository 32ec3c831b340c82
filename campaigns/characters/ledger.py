"""Appending entries to ledgers. Every change to a sheet goes through `append`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.campaign.access import GM_ONLY, lock_campaign, role_of
from campaigns.campaign.models import Campaign, GameSession, Role
from campaigns.characters.access import PLAYER_OR_GM_ONLY, require_joined
from campaigns.characters.another_gm import NeedsAnotherGM, needs_another_gm, require_not_own
from campaigns.characters.item_notes import describe_new_items, rename_notes
from campaigns.characters.kept_dice import how_rolled, require_kept_dice
from campaigns.characters.last_game_sessions import last_game_sessions
from campaigns.characters.mended_sheets import save_mended_sheets
from campaigns.characters.models import Character, Entry
from campaigns.characters.namesakes import label_namesakes
from campaigns.characters.prepared_entries import PreparedEntry, SheetChange, prepare_entry
from campaigns.characters.undoing import SELF_UNDO_RULE, is_self_undoable
from campaigns.common.stale_forms import Stale, require_unchanged
from campaigns.library.write_ins import WriteIn
from campaigns.notices.operations import notify, post_to_channel
from campaigns.players.models import User
from rules.engine.creation import FINISH, ends_creation
from rules.engine.draft import Draft, without_latest
from rules.engine.history import UndoBlocked
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep

# Maps characters of one campaign to their changes, or to the entries that `prepare_all` computed.
Changes = Mapping[Character, SheetChange | PreparedEntry]

STALE_SHEET = "The sheet or its rules changed while this was open. Check it again, then confirm."


class CharacterUndoBlocked(UndoBlocked):
    """An UndoBlocked that names its character, since an undo may be for a whole party."""

    def __init__(self, character: Character, blocked: UndoBlocked) -> None:
        super().__init__(blocked.entry, blocked.reason)
        self.character, self.args = character, (f"{character}: {blocked}",)


@contextmanager
def prefix_refusals(character: Character) -> Iterator[None]:
    """Prefix the message of a refusal raised in the block with the character's name."""
    try:
        yield
    except UndoBlocked as blocked:
        raise CharacterUndoBlocked(character, blocked) from None
    except Refusal as refusal:
        if not isinstance(refusal, Stale):
            refusal.args = (f"{character}: {refusal}",)
        raise


def prepare_all(changes: Mapping[Character, SheetChange], idempotency_key: UUID) -> Changes:
    """Compute the entries that aren't recorded yet. Call it before locking, so that the lock is brief."""
    if not changes:
        return {}
    present = _reload_characters(Campaign.objects.filter(pk=_campaign_id(changes)).first(), changes)
    recorded = recorded_with(changes, idempotency_key)
    prepared: dict[Character, SheetChange | PreparedEntry] = {}
    for asked, change in changes.items():
        with prefix_refusals(asked):
            prepared[asked] = change if asked.pk in recorded else _prepare(present[asked.pk], change)
    return prepared


@transaction.atomic
def append(
    changes: Changes,
    *,
    author: User | None,
    idempotency_key: UUID,
    story: str = "",
    approver: User | None = None,
    dice: str = "",
    close_out_of: GameSession | None = None,
    write_ins: Sequence[WriteIn] = (),
    earned: Sequence[AnyStep] = (),
) -> list[Entry]:
    """Record and return an entry for each character, all or nothing. A reused key returns its own entries.

    A player's steps can't be the GM's, but for those that the game says they have `earned` in play.
    A GM whose own character needs another GM counts as its player.
    """
    if not changes:
        return []
    campaign = lock_campaign(_campaign_id(changes))
    present, entries = _reload_characters(campaign, changes), recorded_with(changes, idempotency_key)
    role = role_of(author, campaign.pk) if author and not approver else None
    followed = {} if close_out_of else last_game_sessions(campaign, changes)
    fields = {
        "campaign": campaign,
        "house_rules": campaign.house_rules_versions.get(number=campaign.house_rules_number),
        "is_close_out": close_out_of is not None,
        "author": author,
        "approver": approver,
        "story": story,
        "idempotency_key": idempotency_key,
    }
    for asked, each in changes.items():
        character, change = present[asked.pk], each if isinstance(each, SheetChange) else each.change
        by_gm = author is not None and role == Role.GM and not needs_another_gm(character, author.pk)
        if approver:
            check_approver(approver, character, author)
        elif role != Role.GM:
            _check_player(character, author if role else None, change.steps, earned)
        elif not by_gm and (close_out_of or _needs_gm(character, change.steps, earned)):
            raise NeedsAnotherGM(character)
        if character.pk in entries:
            continue
        if change.undo:
            # A mend's own wording says why it was made.
            is_explained = bool(story or close_out_of)
            _check_can_undo(character, author, change.undo, by_gm=by_gm, is_explained=is_explained)
        prepared = _prepare(character, each) if isinstance(each, SheetChange) else _renewed(character, each)
        require_kept_dice(character, change.steps)
        own_dice = dice or how_rolled(character, change.steps)
        game_session = close_out_of or followed[character.pk]
        entries[character.pk] = _write(
            character, prepared, write_ins, dice=own_dice, by_gm=by_gm, game_session=game_session, **fields
        )
    campaign.count_change()
    return [entries[each.pk] for each in changes]


def _campaign_id(party: Collection[Character]) -> int:
    return next(iter(party)).campaign_id


def _reload_characters(campaign: Campaign | None, party: Collection[Character]) -> dict[int, Character]:
    ids = [each.pk for each in party]
    present = campaign.characters.select_related("player").in_bulk(ids) if campaign else {}
    if gone := next((each for each in party if each.pk not in present), None):
        raise Refusal(f"{gone} was deleted while this was open.")
    return present


def recorded_with(party: Collection[Character], idempotency_key: UUID) -> dict[int, Entry]:
    """Return the entries that this key has made already, by their characters' ids."""
    entries = Entry.objects.filter(character__in=list(party), idempotency_key=idempotency_key)
    return {entry.character_id: entry for entry in entries}


def _prepare(character: Character, change: SheetChange) -> PreparedEntry:
    if change.seen is not None:
        require_unchanged(change.seen, character.version, STALE_SHEET)
    is_acceptance = character.is_new and not (change.steps or character.is_being_made_by_steps)
    if not is_acceptance:
        require_open_to(character, change.steps)
    return prepare_entry(character, change)


def _renewed(character: Character, prepared: PreparedEntry) -> PreparedEntry:
    """Return the entry, recomputed if the sheet has changed. Raise Stale if that would take a replay."""
    with prefix_refusals(character):
        require_active(character)
        if prepared.is_current_for(character):
            return prepared
        if prepared.change.replays:
            raise Stale(STALE_SHEET)
        return _prepare(character, prepared.change)


def _write(
    character: Character, prepared: PreparedEntry, write_ins: Sequence[WriteIn], **fields: object
) -> Entry:
    """Save the entry and the character's new sheet, and send the notices. The campaign must be locked."""
    # What a GM had to approve is never bookkeeping.
    own = prepared.fields | ({"is_quiet": False} if fields["approver"] else {})
    entry = character.entries.create(number=character.entry_count, **own, **fields)
    if entry.undo:
        character.entries.filter(number__in=entry.undo).update(undone_by=entry)
    notes_before = character.item_notes
    if write_ins:
        describe_new_items(character, prepared.sheet, write_ins)
    rename_notes(character, prepared.renames, leaves_library=not entry.undo)
    character.sheet, character.sheet_json = prepared.sheet, entry.sheet_json
    character.entry_count += 1
    joins, character.status = character.is_new, Character.Status.ACTIVE
    changed_notes = ["item_notes"] if character.item_notes != notes_before else []
    character.save(update_fields=["sheet_json", "entry_count", "status", *changed_notes])
    if joins:
        label_namesakes(character.campaign, [character])
    if prepared.mended_sheets:
        save_mended_sheets(prepared.mended_sheets, entry)
    _send_notices(entry, is_news=prepared.is_news)
    return entry


def _send_notices(entry: Entry, *, is_news: bool) -> None:
    character, campaign, actor = entry.character, entry.campaign, entry.approver or entry.author
    if not (entry.is_quiet or character.is_private):
        post_to_channel(
            campaign_id=campaign.pk,
            subject=str(character),
            text=entry.news,
            story=entry.story,
            url=entry.get_absolute_url(),
            idempotency_key=entry.idempotency_key,
        )
    url = entry.get_absolute_url()
    if entry.undo and entry.is_close_out:
        text = f"{actor} mended {character}'s awards for {entry.game_session}."
    elif entry.undo:
        why = f": “{entry.story}”" if entry.story else "."
        text = f"{actor} undid a change to {character}'s sheet{why}"
    elif is_news and character.announcement:
        text, url = character.announcement.about(str(character)), character.get_absolute_url()
    else:
        return
    notify(character.player_seats, actor=actor, text=text, url=url)


def require_may_pick(character: Character) -> None:
    """Refuse unless the character can have a draft: it is in play, or is being made by steps."""
    if not character.is_being_made_by_steps:
        require_active(character)


def require_open_to(character: Character, steps: Sequence[AnyStep]) -> None:
    """Refuse unless the character is in play, or these steps are the whole of its creation."""
    require_may_pick(character)
    if reason := why_unfinished(character, steps):
        raise Refusal(reason)


def why_unfinished(character: Character, steps: Sequence[AnyStep]) -> str:
    """Return why these steps would leave the character half made, or ""."""
    if character.is_being_made and not ends_creation(steps):
        return f"{character} is still being made. Creation is one entry, whose last step is “{FINISH}”."
    return ""


def require_active(character: Character) -> None:
    require_joined(character)
    if character.is_retired:
        raise Refusal(f"{character} is retired. Bring the character back first.")


def check_approver(approver: User, character: Character, author: User | None) -> None:
    """Refuse unless the approver may act as this character's GM, or is a site owner and not the author."""
    is_owner = approver.is_superuser and approver != author
    if not is_owner and role_of(approver, character.campaign_id) != Role.GM:
        raise PermissionDenied(GM_ONLY)
    require_not_own(character, approver)


def _check_player(
    character: Character, player: User | None, steps: Sequence[AnyStep], earned: Sequence[AnyStep]
) -> None:
    """Raise PermissionDenied unless this is the character's player, and these steps need no GM."""
    if player is None or not character.is_played_by(player.pk):
        raise PermissionDenied(PLAYER_OR_GM_ONLY)
    if _needs_gm(character, steps, earned):
        raise PermissionDenied(GM_ONLY)


def _needs_gm(character: Character, steps: Sequence[AnyStep], earned: Sequence[AnyStep]) -> bool:
    draft = Draft(character.ruleset_with_library, character.sheet, steps)
    has_gm_steps = any(step.gm_only for step in without_latest(steps, earned))
    return character.needs_accepting or draft.gated or has_gm_steps


def _check_can_undo(
    character: Character, author: User | None, undo: Collection[int], *, by_gm: bool, is_explained: bool
) -> None:
    """Refuse a GM's undo that has no reason, and a player's of anything but their own latest entry."""
    if by_gm:
        if not is_explained:
            raise Refusal(f"{character}: Say why, for the history.")
        return
    latest = character.entries.latest("number")
    if not (author and set(undo) == {latest.number} and is_self_undoable(latest, character, author)):
        if author:
            require_not_own(character, author)
        gm_title = character.system.presentation.gm_title
        raise Refusal(f"{character}: {SELF_UNDO_RULE} For anything else, ask the {gm_title}.")
