"""Starting a campaign, and editing its settings and its journal."""

from collections.abc import Mapping

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign, GameSession, Picture, Role
from campaigns.common.editing import Edits, apply_edits
from campaigns.common.repeated_posts import record_change
from campaigns.players.models import User
from rules.engine.house_rules import BaseHouseRules
from rules.engine.refusals import Refusal
from rules.systems import SYSTEMS

MAX_CAMPAIGNS = 200


@transaction.atomic
def start_campaign(
    *,
    gm: User,
    name: str,
    game: str,
    time_zone: str = "UTC",
    house: BaseHouseRules | None = None,
    played_before: int = 0,
) -> Campaign:
    """Start a campaign with these house rules, or else the game's usual ones.

    `played_before` is the number of game sessions that it played before Levelbook.
    """
    record_change()
    if gm.seats.filter(role=Role.GM).count() >= MAX_CAMPAIGNS:
        raise Refusal(f"You run {MAX_CAMPAIGNS} campaigns, which is the most. Hand one over first.")
    system = SYSTEMS[game]
    house_rules = (house or system.read_house_rules(system.first_house_rules)).to_json()
    campaign = Campaign.objects.create(
        name=name,
        game=game,
        time_zone=time_zone,
        house_rules=house_rules,
        game_session_count=played_before,
        earlier_game_session_count=played_before,
    )
    campaign.house_rules_versions.create(number=1, values=house_rules, author=gm)
    campaign.seats.create(user=gm, role=Role.GM)
    return campaign


@transaction.atomic
def change_details(*, campaign: Campaign, gm: User, edits: Edits) -> None:
    campaign = lock_as_gm(campaign.pk, gm)
    apply_edits(campaign, edits)
    campaign.count_change()


@transaction.atomic
def set_picture(*, campaign: Campaign, gm: User, webp: bytes | None) -> None:
    """Store a WebP as the campaign's picture, or go back to the game's if `webp` is None."""
    Picture.store(lock_as_gm(campaign.pk, gm), webp)
    campaign.count_change()


@transaction.atomic
def change_gates(*, campaign: Campaign, gm: User, gates: Mapping[str, str]) -> None:
    """Set the gates of the given step types, and leave the others unchanged."""
    campaign = lock_as_gm(campaign.pk, gm)
    step_types = campaign.system.rules.step_types
    campaign.gates = {
        type_name: gate
        for type_name, gate in {**campaign.gates, **gates}.items()
        if gate != step_types[type_name].gate
    }
    campaign.save(update_fields=["gates"])
    campaign.count_change()


@transaction.atomic
def edit_game_session(*, game_session: GameSession, gm: User, edits: Edits) -> None:
    campaign = lock_as_gm(game_session.campaign_id, gm)
    apply_edits(campaign.game_sessions.get(pk=game_session.pk), edits)
    campaign.count_change()


@transaction.atomic
def set_account_name(*, user: User, name: str) -> None:
    """Set a user's display name, which may be blank, and refresh the open pages of their campaigns."""
    record_change()
    # Lock the campaigns in order of id and the account last, as other writers do, to avoid a deadlock.
    for seat in user.seats.select_related("campaign").order_by("campaign_id"):
        seat.campaign.count_change()
    user.first_name = name
    user.save(update_fields=["first_name"])
