"""A new character, whose starting sheet waits for the GM as a proposal with no steps."""

from collections.abc import Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import GM_ONLY, lock_campaign, role_of
from campaigns.campaign.models import Campaign, Role
from campaigns.characters import ledger
from campaigns.characters.access import lock_to_change
from campaigns.characters.item_notes import set_descriptions
from campaigns.characters.models import Character
from campaigns.characters.namesakes import flag_namesakes
from campaigns.characters.prepared_entries import SheetChange
from campaigns.common.stale_forms import Stale
from campaigns.library.write_ins import WriteIn
from campaigns.players.models import User
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet

ALREADY_ACCEPTED = "This starting sheet has been accepted. From now on only a GM can correct it."
MAX_CHARACTERS = 200


def require_may_add_character(campaign: Campaign, actor: User, *, for_guest: bool) -> str:
    """Return the actor's role. Anyone with a seat may add a character, but only a GM may add a guest's."""
    role = role_of(actor, campaign.pk)
    if role is None or (for_guest and role != Role.GM):
        raise PermissionDenied(GM_ONLY)
    return role


def require_room_for_character(campaign: Campaign, idempotency_key: UUID) -> None:
    """Refuse if the campaign is full, unless this key repeats a request. Call it with the campaign locked."""
    if campaign.characters.exclude(idempotency_key=idempotency_key).count() >= MAX_CHARACTERS:
        raise Refusal(f"This campaign has {MAX_CHARACTERS} characters, which is the most.")


@transaction.atomic
def create_character(
    *,
    campaign: Campaign,
    actor: User,
    name: str,
    sheet: AnySheet,
    idempotency_key: UUID,
    story: str = "",
    notes: str = "",
    earlier_game_session_count: int = 0,
    for_guest: bool = False,
    write_ins: Sequence[WriteIn] = (),
) -> Character:
    campaign = lock_campaign(campaign.pk)
    role = require_may_add_character(campaign, actor, for_guest=for_guest)
    require_room_for_character(campaign, idempotency_key)
    start = sheet.to_full_json(campaign.ruleset.house)
    character, created = campaign.characters.get_or_create(
        idempotency_key=idempotency_key,
        defaults={
            "name": name,
            "description": story,
            "notes": notes,
            "earlier_game_session_count": earlier_game_session_count,
            "player": None if for_guest else actor,
            "start_json": start,
            "sheet_json": start,
        },
    )
    flag_namesakes(campaign)
    if created and write_ins:
        set_descriptions(character, write_ins)
        character.save(update_fields=["item_notes"])
    if created and (role == Role.GM or not campaign.ruleset.needs_accepting(sheet)):
        [entry] = ledger.append(
            {character: SheetChange()}, author=actor, story=story, idempotency_key=idempotency_key
        )
        return entry.character
    if created:
        proposal = character.proposals.create(
            author=actor, status=Proposal.Status.WAITING, story=story, idempotency_key=idempotency_key
        )
        transitions.notify_other_side(proposal, actor, "sent it")
    return character


@transaction.atomic
def edit_start(
    *, character: Character, actor: User, sheet: AnySheet, seen: AnySheet, write_ins: Sequence[WriteIn] = ()
) -> None:
    """Change a starting sheet that isn't accepted yet, and put it in the queue if it isn't there."""
    character = lock_to_change(character, actor).character
    if not character.is_new:
        raise Refusal(ALREADY_ACCEPTED)
    if character.is_imported:
        raise Refusal(f"{character}'s sheet is what the file's history gives, so it can't be edited.")
    if character.sheet not in (seen, sheet):
        raise Stale(ledger.STALE_SHEET)
    character.start_json = character.sheet_json = sheet.to_full_json(character.campaign.ruleset.house)
    set_descriptions(character, write_ins)
    character.save(update_fields=["start_json", "sheet_json", "item_notes"])
    _put_in_queue(character, actor, "changed it")


@transaction.atomic
def send_unchanged(*, character: Character, actor: User) -> None:
    """Put a character that isn't accepted yet back in the queue, as it is."""
    character = lock_to_change(character, actor).character
    if not character.is_new:
        raise Refusal(ALREADY_ACCEPTED)
    if not character.proposals.filter(status=Proposal.Status.WAITING).exists():
        _put_in_queue(character, actor, "sent it again")


def _put_in_queue(character: Character, actor: User, action: str) -> None:
    latest = character.proposals.exclude(status=Proposal.Status.DRAFT).latest("pk")
    if latest.status not in Proposal.OPEN:
        latest = character.proposals.create(author=latest.author, story=latest.story)
    transitions.transition(latest, Proposal.Status.WAITING, actor, action)
