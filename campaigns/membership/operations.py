"""Changing who plays a character or a shared sheet, and changing a seat's role."""

from collections.abc import Collection

from django.db import transaction

from campaigns.approvals import transitions
from campaigns.approvals.claims import end_lapsed_claims
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import lock_as_gm, require_gm, role_of
from campaigns.campaign.models import Role, Seat
from campaigns.campaign.seats import require_a_gm_remains
from campaigns.characters.access import lock_character
from campaigns.characters.another_gm import require_not_own
from campaigns.characters.ledger import require_active
from campaigns.characters.models import Character
from campaigns.characters.namesakes import label_namesakes
from campaigns.membership.former_notes import give_notes_back, set_notes_aside
from campaigns.notices.operations import notify
from campaigns.players.models import User
from campaigns.schedule.places import tidy_tables
from campaigns.transfer.sharing import delete_lapsed_links
from rules.engine.refusals import Refusal


@transaction.atomic
def hand_over(*, character: Character, gm: User, player: User | None) -> None:
    """Change the character's player, and withdraw the open proposals that the old one can't act on now.

    The old player's notes and goal are set aside. A guest's, which the GMs wrote, go with the character.
    """
    character = lock_character(character)
    require_gm(gm, character.campaign_id)
    require_active(character)
    if character.is_shared:
        raise Refusal(f"{character} is shared, so it can't be handed to one player. Choose its players.")
    if player == character.player:
        return
    require_not_own(character, gm)
    if player and not role_of(player, character.campaign_id):
        raise Refusal(f"{player} has no seat in this campaign.")
    for proposal in character.proposals.filter(status__in=Proposal.UNDECIDED, awards_of=None):
        transitions.transition(
            proposal, Proposal.Status.WITHDRAWN, gm, "withdrew it", f"{character} has a new player."
        )
    character.proposals.filter(status=Proposal.Status.DRAFT, author=character.player).delete()
    transitions.delete_proposal_notices(character)
    for person, recipient, url in (
        (character.player, "another player" if player else "a guest", character.url_in_party),
        (player, "you", character.get_absolute_url()),
    ):
        if person:
            text = f"{gm} handed {character} to {recipient}."
            notify(character.campaign.seats.filter(user=person), actor=gm, text=text, url=url)
    if character.player:
        set_notes_aside(character)
    character.player, character.player_has_left = player, False
    character.save(update_fields=["player", "player_has_left"])
    # Or a GM could make a guest's character as they liked, and then take it.
    require_not_own(character, gm)
    label_namesakes(character.campaign, [character])
    give_notes_back(character)
    tidy_tables(character.campaign)
    delete_lapsed_links(campaign_id=character.campaign_id)
    character.campaign.count_change()


@transaction.atomic
def set_shared_players(*, character: Character, gm: User, players: Collection[User]) -> None:
    """Say who plays a shared sheet: these people or, with none, the whole campaign.

    Its notes, draft and proposals are the sheet's, so they stay with it.
    """
    character = lock_character(character)
    require_gm(gm, character.campaign_id)
    require_active(character)
    if not character.is_shared:
        raise Refusal(f"{character} has one player, and can't be shared.")
    if stranger := next((each for each in players if not role_of(each, character.campaign_id)), None):
        raise Refusal(f"{stranger} has no seat in this campaign.")
    require_not_own(character, gm)
    before = set(character.player_seats)
    character.is_shared_by_all = not players
    character.save(update_fields=["is_shared_by_all"])
    character.shared_players.set(players)
    require_not_own(character, gm)
    end_lapsed_claims(character.campaign)
    after, seats = set(character.player_seats), character.campaign.seats
    for changed, text in ((after - before, "made you one"), (before - after, "took you off the list")):
        told = seats.filter(pk__in=[seat.pk for seat in changed])
        notify(
            told, actor=gm, text=f"{gm} {text} of {character}'s players.", url=character.get_absolute_url()
        )
    transitions.delete_proposal_notices(character, [seat for seat in before - after if not seat.is_gm])
    delete_lapsed_links(campaign_id=character.campaign_id)
    character.campaign.count_change()


@transaction.atomic
def change_role(*, seat: Seat, gm: User, role: Role) -> None:
    campaign = lock_as_gm(seat.campaign_id, gm)
    if not campaign.seats.filter(pk=seat.pk).exclude(role=role).update(role=role):
        return
    title = campaign.system.presentation.gm_title if role == Role.GM else "a player"
    text = f"{gm} made you {title} in this campaign."
    notify(campaign.seats.filter(pk=seat.pk), actor=gm, text=text, url=campaign.get_absolute_url())
    campaign.count_change()
    require_a_gm_remains(campaign)
    end_lapsed_claims(campaign)
    tidy_tables(campaign)
    delete_lapsed_links(campaign_id=campaign.pk)
