"""Adding a character. A starting sheet that needs the GM waits as a proposal with no steps."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.drafts import discard_creation_drafts
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import GM_ONLY, lock_campaign, role_of
from campaigns.campaign.models import Campaign, Role
from campaigns.characters import ledger
from campaigns.characters.access import lock_to_change
from campaigns.characters.another_gm import needs_another_gm
from campaigns.characters.item_notes import set_descriptions
from campaigns.characters.models import Character, Entry
from campaigns.characters.namesakes import label_namesakes
from campaigns.characters.prepared_entries import SheetChange
from campaigns.common.stale_forms import Stale
from campaigns.library.write_ins import WriteIn
from campaigns.players.models import User
from rules.engine.draft import Draft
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


def require_kind(campaign: Campaign, shared_as: str) -> None:
    """Refuse a kind of shared sheet that the game doesn't have. Call it with the campaign locked."""
    if shared_as and shared_as not in campaign.ruleset.house.shared_kinds:
        raise Refusal(f"This campaign's game has no shared sheet called {shared_as}.")


def has_stages(campaign: Campaign, shared_as: str) -> bool:
    """Return whether the game's new characters are made on the creation pages."""
    ruleset = campaign.ruleset_for(shared_as)
    draft = Draft(ruleset, ruleset.new_sheet)
    return draft.sheet.is_creating or bool(campaign.system_for(shared_as).presentation.creation_stages(draft))


@transaction.atomic
def create_character(
    *,
    campaign: Campaign,
    actor: User,
    name: str,
    sheet: AnySheet | None = None,
    idempotency_key: UUID,
    story: str = "",
    notes: str = "",
    gm_notes: str = "",
    earlier_game_session_count: int = 0,
    for_guest: bool = False,
    write_ins: Sequence[WriteIn] = (),
    shared_as: str = "",
) -> Character:
    """Add a character, or a sheet that the whole campaign shares. It plays at once, or waits for the GM.

    With no `sheet` it is the game's new character. If the game has stages, that is still being made.
    """
    campaign = lock_campaign(campaign.pk)
    role = require_may_add_character(campaign, actor, for_guest=for_guest)
    require_room_for_character(campaign, idempotency_key)
    if earlier := campaign.characters.filter(idempotency_key=idempotency_key).first():
        return earlier
    require_kind(campaign, shared_as)
    ruleset = campaign.ruleset_for(shared_as)
    is_being_made = sheet.is_creating if sheet else has_stages(campaign, shared_as)
    sheet = (sheet or ruleset.new_sheet).fitted_to(ruleset.house)
    start = present = sheet.to_full_json(ruleset.house)
    has_head_start = sheet.is_creating and sheet != ruleset.new_sheet
    if sheet.is_creating and not has_head_start:
        # Not fitted to the game, so that it follows any change to what a new character starts with.
        start = sheet.for_new_character(ruleset.house).to_json()
    character = Character(
        campaign=campaign,
        name=name,
        status=Character.Status.BEING_MADE if is_being_made else Character.Status.NEW,
        description=story,
        notes=notes,
        gm_notes=gm_notes,
        earlier_game_session_count=earlier_game_session_count,
        player=None if for_guest or shared_as else actor,
        shared_as=shared_as,
        is_shared_by_all=bool(shared_as),
        start_json=start,
        sheet_json=present,
        idempotency_key=idempotency_key,
    )
    set_descriptions(character, write_ins)
    character.save()
    by_gm = role == Role.GM and not needs_another_gm(character, actor.pk)
    if has_head_start and not by_gm:
        raise Refusal("A character that is being made starts from the game's new sheet, with nothing added.")
    label_namesakes(campaign, [character])
    campaign.count_change()
    return character if is_being_made else send_start(character, actor, by_gm=by_gm).character


def send_start(character: Character, actor: User, *, by_gm: bool) -> Entry | Proposal:
    """Bring a starting sheet into play, or send it to the GM if it needs them. Lock the campaign first."""
    # A sheet that was sent back has used the character's own key.
    story, key = character.description, uuid4() if character.proposals.exists() else character.idempotency_key
    if character.is_being_made:
        character.status = Character.Status.NEW
        character.save(update_fields=["status"])
        discard_creation_drafts(character)
    if by_gm or not character.needs_accepting:
        return ledger.append({character: SheetChange()}, author=actor, story=story, idempotency_key=key)[0]
    proposal = character.proposals.create(
        author=actor, status=Proposal.Status.WAITING, story=story, idempotency_key=key
    )
    transitions.notify_other_side(proposal, actor, "sent it")
    return proposal


def reopen_stages(character: Character) -> bool:
    """Return a starting sheet to the stages that it was made in, and return whether it went back.

    One that has been sent again or accepted stays where it is. Lock the campaign first.
    """
    is_sent_again = character.proposals.filter(status__in=Proposal.UNDECIDED).exists()
    if is_sent_again or not (character.is_new and character.was_made_in_stages):
        return False
    character.status = Character.Status.BEING_MADE
    character.save(update_fields=["status"])
    return True


@transaction.atomic
def edit_start(
    *, character: Character, actor: User, sheet: AnySheet, seen: AnySheet, write_ins: Sequence[WriteIn] = ()
) -> None:
    """Change a starting sheet that isn't accepted yet. Unless it is still being made, put it in the queue."""
    character = lock_to_change(character, actor).character
    if not character.is_new:
        raise Refusal(ALREADY_ACCEPTED)
    if character.is_imported:
        raise Refusal(f"{character}'s sheet is what the file's history gives, so it can't be edited.")
    if character.sheet.is_creating or sheet.is_creating:
        raise Refusal("A character is made stage by stage in this game, so this sheet can't be typed in.")
    if character.sheet not in (seen, sheet):
        raise Stale(ledger.STALE_SHEET)
    character.start_json = character.sheet_json = sheet.to_full_json(character.ruleset.house)
    set_descriptions(character, write_ins)
    character.save(update_fields=["start_json", "sheet_json", "item_notes"])
    if not character.is_being_made:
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
