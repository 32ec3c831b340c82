"""Appending entries to a character's ledger. Every change to a sheet goes through `append`."""

from collections import Counter
from collections.abc import Collection, Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.campaign.access import GM_ONLY, role_of
from campaigns.campaign.models import GameSession, Role
from campaigns.characters.access import lock_character, lock_to_change
from campaigns.characters.item_notes import describe_new_items, rename_note
from campaigns.characters.mended_sheets import follow_changed_awards
from campaigns.characters.models import Character, Entry
from campaigns.characters.namesakes import mark_namesakes
from campaigns.characters.renames import renames_among, renames_undone
from campaigns.characters.undoing import SELF_UNDO_RULE, entries_to_replay, is_self_undoable, try_undo
from campaigns.library.loading import ruleset_with_library
from campaigns.library.write_ins import WriteIn
from campaigns.notices.operations import notify_player, post_to_channel
from campaigns.players.models import User
from rules.engine import limits
from rules.engine.draft import Draft
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.ruleset import balance_changes
from rules.engine.step import AnySheet, AnyStep
from rules.engine.system import AnySystem
from rules.engine.words import join_words


class StaleSheet(Refusal):
    def __init__(self) -> None:
        super().__init__("The sheet or its rules changed while this was open. Check it again, then confirm.")


@transaction.atomic
def append(
    *,
    character: Character,
    author: User | None,
    idempotency_key: UUID,
    steps: Sequence[AnyStep] = (),
    undo: Collection[int] = (),
    story: str = "",
    approver: User | None = None,
    seen: str | None = None,
    dice: str = "",
    close_out_of: GameSession | None = None,
    write_ins: Sequence[WriteIn] = (),
) -> Entry:
    """Apply steps to the current sheet, or undo the entries numbered in `undo`, and record an entry.

    With both, the steps take the place of the earliest entry that is undone.
    A reused idempotency key returns its existing entry. `seen` is the character's version that the author
    last saw, for changes that depend on it. `close_out_of` is the game session whose awards these are.
    """
    character = lock_character(character)
    campaign, before = character.campaign, character.sheet
    by_gm = _check_actor(character, author, approver, steps)
    if entry := character.entry_for_key(idempotency_key):
        return entry
    if seen not in (None, character.version):
        raise StaleSheet
    if steps or not character.is_new:
        require_active(character)
    if undo:
        # A mend's own wording says why it was made.
        _check_can_undo(character, author, undo, by_gm=by_gm, is_explained=bool(story or close_out_of))
        entries = entries_to_replay({character: undo})[character.pk]
        history, summary = try_undo(character, entries, undo, steps)
        sheet, renames = history.sheet, renames_undone(character, entries, undo)
    else:
        history, sheet = None, campaign.ruleset.apply(before, steps)
        summary = campaign.ruleset.summarize(before, steps, sheet)
        renames = renames_among(steps)
    # A larger sheet could be exported but not imported again.
    limits.check_sheet(sheet, "After this the sheet")
    if character.is_new and character.is_imported:
        summary["lines"] = ["Joined the campaign, with a history from a file"]

    entry = character.entries.create(
        campaign=campaign,
        number=character.entry_count,
        undo=sorted(set(undo)),
        sheet_json=sheet.to_full_json(campaign.ruleset.house),
        house_rules=campaign.house_rules_versions.get(number=campaign.house_rules_number),
        game_session=close_out_of or campaign.closed_out_game_sessions.order_by("number").last(),
        is_close_out=close_out_of is not None,
        author=author,
        by_gm=by_gm,
        approver=approver,
        story=story,
        dice=dice,
        idempotency_key=idempotency_key,
        summary=summary,
        **step_fields(campaign.system, before, steps, sheet, joins=character.is_new, undoes=bool(undo)),
    )
    character.entries.filter(number__in=undo).update(undone_by=entry)
    if write_ins:
        describe_new_items(character, sheet, write_ins)
    for rename in renames:
        rename_note(character, rename, is_undo=bool(undo))
    character.sheet, character.sheet_json = sheet, entry.sheet_json
    character.entry_count += 1
    joins, character.status = character.is_new, Character.Status.ACTIVE
    character.save(update_fields=["sheet_json", "entry_count", "status", "item_notes"])
    if joins:
        mark_namesakes(campaign)
    # A close-out that is still being recorded isn't in its own entries' past.
    if undo or (close_out_of and close_out_of.idempotency_key != idempotency_key):
        follow_changed_awards(entry, history)
    _send_notices(entry, before, approver or author)
    return entry


def step_fields(
    system: AnySystem,
    before: AnySheet,
    steps: Sequence[AnyStep],
    after: AnySheet,
    *,
    joins: bool,
    undoes: bool,
) -> Json:
    """Return the Entry fields derived from its steps: their JSON, and the columns used for filtering."""
    tagline = system.presentation.tagline(after)
    return {
        "steps": [step.to_json() for step in steps],
        "balance_changes": balance_changes(before, after),
        "step_counts": Counter(step.step for step in steps),
        "milestone": tagline if joins or (steps and tagline != system.presentation.tagline(before)) else "",
        "is_quiet": bool(steps) and not undoes and all(step.quiet for step in steps),
        "is_reveal": any(step.reveals for step in steps),
    }


def _send_notices(entry: Entry, before: AnySheet, actor: User | None) -> None:
    character, campaign = entry.character, entry.campaign
    campaign.mark_changed()
    if not (entry.is_quiet or character.is_private):
        post_to_channel(
            campaign_id=campaign.pk,
            subject=str(character),
            text="; ".join(entry.summary["lines"]) or "Joined the campaign",
            story=entry.story,
            url=entry.get_absolute_url(),
            idempotency_key=entry.idempotency_key,
        )
    to_spend = campaign.system.rules.to_spend(character.sheet, campaign.ruleset.house)
    gained = any(amount > 0 for amount in entry.balance_changes.values())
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
    elif gained and to_spend and to_spend != campaign.system.rules.to_spend(before, campaign.ruleset.house):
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
    latest = character.entries.latest("number")
    is_own_latest = author and set(undo) == {latest.number} and is_self_undoable(latest, character, author)
    if not (by_gm or is_own_latest):
        gm_title = character.campaign.system.presentation.gm_title
        raise Refusal(f"{SELF_UNDO_RULE} For anything else, ask the {gm_title}.")
