"""Appending entries to ledgers. Every change to a sheet goes through `append` or `append_all`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.campaign.access import GM_ONLY, lock_campaign, role_of
from campaigns.campaign.models import Campaign, GameSession, Role
from campaigns.characters.access import lock_character, lock_to_change
from campaigns.characters.item_notes import describe_new_items, rename_notes
from campaigns.characters.mended_sheets import save_mended_sheets
from campaigns.characters.models import Character, Entry
from campaigns.characters.namesakes import flag_namesakes
from campaigns.characters.prepared_entries import PreparedEntry, SheetChange, prepare_entry
from campaigns.characters.undoing import SELF_UNDO_RULE, is_self_undoable
from campaigns.common.stale_forms import Stale, require_unchanged
from campaigns.library.loading import ruleset_with_library
from campaigns.library.write_ins import WriteIn
from campaigns.notices.operations import notify_player, post_to_channel
from campaigns.players.models import User
from rules.engine.draft import Draft
from rules.engine.history import UndoBlocked
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.words import join_words

# None for a character whose ledger has the entry already.
PreparedEntries = Mapping[Character, PreparedEntry | None]

STALE_SHEET = "The sheet or its rules changed while this was open. Check it again, then confirm."


class CharacterUndoBlocked(UndoBlocked):
    """Says whose entry it is, since an undo may be for a whole party."""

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


@transaction.atomic
def append(
    *,
    character: Character,
    author: User | None,
    idempotency_key: UUID,
    steps: Sequence[AnyStep] = (),
    story: str = "",
    approver: User | None = None,
    seen: str | None = None,
    dice: str = "",
    write_ins: Sequence[WriteIn] = (),
) -> Entry:
    """Apply steps to the current sheet, and record an entry.

    A reused idempotency key returns its existing entry. `seen` is the character's version that the author
    last saw, for changes that depend on it.
    """
    character = lock_character(character)
    by_gm = _check_actor(character, author, approver, steps)
    if entry := character.entry_for_key(idempotency_key):
        return entry
    entry = _write(
        character,
        _prepare(character, SheetChange(steps=steps, seen=seen)),
        write_ins,
        author=author,
        by_gm=by_gm,
        approver=approver,
        story=story,
        dice=dice,
        idempotency_key=idempotency_key,
        **_campaign_fields(character.campaign),
    )
    character.campaign.count_change()
    return entry


def prepare_all(changes: Mapping[Character, SheetChange], idempotency_key: UUID) -> PreparedEntries:
    """Work out an entry for each of these characters of one campaign. Call it before taking the lock."""
    if not changes:
        return {}
    present = _as_they_are_now(Campaign.objects.filter(pk=_campaign_id(changes)).first(), changes)
    recorded = _recorded(changes, idempotency_key)
    prepared: dict[Character, PreparedEntry | None] = {}
    for character, change in changes.items():
        with prefix_refusals(character):
            is_recorded = character.pk in recorded
            prepared[character] = None if is_recorded else _prepare(present[character.pk], change)
    return prepared


@transaction.atomic
def append_all(
    *,
    prepared: PreparedEntries,
    author: User,
    idempotency_key: UUID,
    story: str = "",
    close_out_of: GameSession | None = None,
    write_ins: Sequence[WriteIn] = (),
) -> list[Entry]:
    """Record what `prepare_all` worked out, all or nothing, as the awards of `close_out_of` if that is given.

    Steps are applied again to a sheet that has changed since. A replay would hold the lock too long, so a
    change that needs one is refused as stale.
    """
    if not prepared:
        return []
    campaign = lock_campaign(_campaign_id(prepared))
    present, entries = _as_they_are_now(campaign, prepared), _recorded(prepared, idempotency_key)
    by_gm, fields = role_of(author, campaign.pk) == Role.GM, _campaign_fields(campaign, close_out_of)
    fields |= {"author": author, "by_gm": by_gm, "story": story, "idempotency_key": idempotency_key}
    for asked, each in prepared.items():
        character = present[asked.pk]
        if not by_gm:
            _check_actor(character, author, None, each.change.steps if each else ())
        if each is None or character.pk in entries:
            continue
        with prefix_refusals(character):
            require_active(character)
            if undo := each.change.undo:
                # A mend's own wording says why it was made.
                _check_can_undo(
                    character, author, undo, by_gm=by_gm, is_explained=bool(story or close_out_of)
                )
            if not (holds := each.is_current_for(character)) and each.change.replays:
                raise Stale(STALE_SHEET)
            entry = each if holds else _prepare(character, each.change)
            entries[character.pk] = _write(character, entry, write_ins, **fields)
    campaign.count_change()
    return [entries[each.pk] for each in prepared]


def _campaign_id(party: Collection[Character]) -> int:
    return next(iter(party)).campaign_id


def _as_they_are_now(campaign: Campaign | None, party: Collection[Character]) -> dict[int, Character]:
    ids = [each.pk for each in party]
    present = campaign.characters.select_related("player").in_bulk(ids) if campaign else {}
    if gone := next((each for each in party if each.pk not in present), None):
        raise Refusal(f"{gone} was deleted while this was open.")
    return present


def _recorded(party: Collection[Character], idempotency_key: UUID) -> dict[int, Entry]:
    entries = Entry.objects.filter(character__in=list(party), idempotency_key=idempotency_key)
    return {entry.character_id: entry for entry in entries}


def _prepare(character: Character, change: SheetChange) -> PreparedEntry:
    if change.seen is not None:
        require_unchanged(change.seen, character.version, STALE_SHEET)
    if change.steps or not character.is_new:
        require_active(character)
    return prepare_entry(character, change)


def _campaign_fields(campaign: Campaign, close_out_of: GameSession | None = None) -> Json:
    """Return the fields that place a new entry in its campaign."""
    return {
        "campaign": campaign,
        "house_rules": campaign.house_rules_versions.get(number=campaign.house_rules_number),
        "game_session": close_out_of or campaign.closed_out_game_sessions.order_by("number").last(),
        "is_close_out": close_out_of is not None,
    }


def _write(
    character: Character, prepared: PreparedEntry, write_ins: Sequence[WriteIn], **fields: object
) -> Entry:
    """Save the entry and the character's new sheet, and send the notices. The campaign must be locked."""
    entry = character.entries.create(number=character.entry_count, **prepared.fields, **fields)
    if entry.undo:
        character.entries.filter(number__in=entry.undo).update(undone_by=entry)
    if write_ins:
        describe_new_items(character, prepared.sheet, write_ins)
    rename_notes(character, prepared.renames, leaves_library=not entry.undo)
    character.sheet, character.sheet_json = prepared.sheet, entry.sheet_json
    character.entry_count += 1
    joins, character.status = character.is_new, Character.Status.ACTIVE
    character.save(update_fields=["sheet_json", "entry_count", "status", "item_notes"])
    if joins:
        flag_namesakes(character.campaign)
    if prepared.mended_sheets:
        save_mended_sheets(prepared.mended_sheets, entry)
    _send_notices(entry, prepared.newly_to_spend)
    return entry


def _send_notices(entry: Entry, to_spend: Sequence[str]) -> None:
    character, campaign, actor = entry.character, entry.campaign, entry.approver or entry.author
    if not (entry.is_quiet or character.is_private):
        post_to_channel(
            campaign_id=campaign.pk,
            subject=str(character),
            text="; ".join(entry.summary["lines"]) or "Joined the campaign",
            story=entry.story,
            url=entry.get_absolute_url(),
            idempotency_key=entry.idempotency_key,
        )
    if entry.undo and entry.is_close_out:
        text, url = (
            f"{actor} mended {character}'s awards for {entry.game_session}.",
            entry.get_absolute_url(),
        )
    elif entry.undo:
        text, url = (
            f"{actor} undid a change to {character}'s sheet: “{entry.story}”",
            entry.get_absolute_url(),
        )
    elif to_spend:
        text, url = f"{character} has {join_words(to_spend)} to spend.", character.get_absolute_url()
    else:
        return
    notify_player(campaign_id=campaign.pk, player_id=character.player_id, actor=actor, text=text, url=url)


def require_active(character: Character) -> None:
    if character.is_new:
        raise Refusal(f"{character}'s starting sheet has to be accepted first.")
    if character.is_retired:
        raise Refusal(f"{character} is retired. Bring the character back first.")


def check_approver(approver: User, character: Character, author: User | None) -> None:
    """Raise PermissionDenied unless the approver is a GM, or a site owner who isn't the author."""
    is_owner = approver.is_superuser and approver != author
    if not is_owner and role_of(approver, character.campaign_id) != Role.GM:
        raise PermissionDenied(GM_ONLY)


def _check_actor(
    character: Character, author: User | None, approver: User | None, steps: Sequence[AnyStep]
) -> bool:
    """Raise unless these people may record these steps. Return whether the author acts as a GM."""
    if approver is not None:
        check_approver(approver, character, author)
        return False
    if author is None:
        raise PermissionDenied(GM_ONLY)
    if lock_to_change(character, author).is_gm:
        return True
    unaccepted = character.is_new and (
        character.is_imported or character.campaign.system.rules.needs_accepting(character.sheet)
    )
    draft = Draft(ruleset_with_library(character.campaign), character.sheet, steps)
    if unaccepted or draft.gated or any(step.gm_only for step in steps):
        raise PermissionDenied(GM_ONLY)
    return False


def _check_can_undo(
    character: Character, author: User | None, undo: Collection[int], *, by_gm: bool, is_explained: bool
) -> None:
    if by_gm and not is_explained:
        raise Refusal("Say why, for the history.")
    if by_gm:
        return
    latest = character.entries.latest("number")
    is_own_latest = author and set(undo) == {latest.number} and is_self_undoable(latest, character, author)
    if not is_own_latest:
        gm_title = character.campaign.system.presentation.gm_title
        raise Refusal(f"{SELF_UNDO_RULE} For anything else, ask the {gm_title}.")
