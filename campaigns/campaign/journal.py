"""Adding and editing game sessions."""

from datetime import date
from uuid import UUID

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign, GameSession
from campaigns.common.editing import Edits, apply_edits
from campaigns.players.models import User
from rules.engine.model import Json


@transaction.atomic
def add_game_session(
    *,
    campaign: Campaign,
    gm: User,
    played_on: date,
    title: str,
    recap: str,
    gm_notes: str,
    answers: Json,
    idempotency_key: UUID,
) -> GameSession:
    campaign = lock_as_gm(campaign.pk, gm)
    campaign.game_session_count += 1
    campaign.save(update_fields=["game_session_count"])
    campaign.mark_changed()
    return campaign.game_sessions.create(
        number=campaign.game_session_count,
        played_on=played_on,
        title=title,
        recap=recap,
        gm_notes=gm_notes,
        answers=answers,
        idempotency_key=idempotency_key,
    )


@transaction.atomic
def edit_game_session(*, game_session: GameSession, gm: User, edits: Edits) -> None:
    campaign = lock_as_gm(game_session.campaign_id, gm)
    apply_edits(campaign.game_sessions.get(pk=game_session.pk), edits)
    campaign.mark_changed()
