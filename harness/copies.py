"""Long histories and many campaigns, copied row by row: playing them would take an hour."""

from collections.abc import Iterable
from copy import copy
from datetime import timedelta
from typing import TypeVar
from uuid import uuid4

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from campaigns.approvals.models import Comment, Proposal
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from campaigns.notices.models import Notice
from campaigns.players.models import User

M = TypeVar("M", bound=Model)
ENTRIES_AN_EVENING = 4
Attendance = Character.game_sessions.through


def _like(row: M, **changes: object) -> M:
    twin = copy(row)
    twin._state.fields_cache = {}
    for name, value in ({"pk": None} | changes).items():
        setattr(twin, name, value)
    return twin


def _save(rows: Iterable[M]) -> list[M]:
    rows = list(rows)
    return type(rows[0]).objects.bulk_create(rows, batch_size=1000) if rows else []


@transaction.atomic
def repeat_evening(campaign: Campaign, entries: int) -> None:
    """Have the first game session again, with all that followed it, until each ledger is that long."""
    campaign.refresh_from_db()
    first = campaign.game_sessions.get(number=1)
    evening = list(first.entries.order_by("pk"))
    approved = Proposal.objects.filter(entry__game_session=first)
    proposals = {each.entry_id: each for each in approved}
    numbers = range(campaign.game_session_count + 1, entries // ENTRIES_AN_EVENING + 1)
    sessions = _save(_like(first, number=number, idempotency_key=uuid4()) for number in numbers)
    keys = {(session.pk, entry.idempotency_key): uuid4() for session in sessions for entry in evening}
    copies = _save(
        _like(
            entry,
            number=entry.number + (session.number - 1) * ENTRIES_AN_EVENING,
            game_session_id=session.pk,
            created_at=timezone.now(),
            idempotency_key=keys[session.pk, entry.idempotency_key],
        )
        for session in sessions
        for entry in evening
    )
    _save(
        _like(proposals[entry.pk], entry_id=twin.pk, idempotency_key=twin.idempotency_key)
        for entry, twin in zip(evening * len(sessions), copies, strict=True)
        if entry.pk in proposals
    )
    party = list(campaign.characters.all())
    _save(Attendance(character=each, gamesession=session) for session in sessions for each in party)
    seats = list(campaign.seats.all())
    _save(Notice(seat=seat, text="Approved.", url="/", is_read=True) for _ in sessions for seat in seats)
    campaign.characters.update(entry_count=entries + 1)
    Campaign.objects.filter(pk=campaign.pk).update(game_session_count=entries // ENTRIES_AN_EVENING)


@transaction.atomic
def add_campaigns(model: Campaign, many: int) -> None:
    """Each has a signed-in GM, a character with a goal, and a row in every other table that a page reads."""
    seat, version = model.seats.earliest("pk"), model.house_rules_versions.earliest("pk")
    character, session = model.characters.earliest("pk"), model.game_sessions.earliest("pk")
    entry, proposal = character.entries.get(number=0), character.proposals.filter(status="waiting")[0]
    tomorrow = timezone.now() + timedelta(days=1)

    users = _save(User(username=f"other-{number}") for number in range(many))
    _save(Session(uuid4().hex, "", tomorrow) for _ in users)
    campaigns = _save(_like(model, game_session_count=1) for _ in users)
    owners = list(zip(campaigns, users, strict=True))
    seats = _save(_like(seat, campaign_id=each.pk, user_id=gm.pk) for each, gm in owners)
    _save(Notice(seat=each, text="A proposal waits.", url="/") for each in seats)
    versions = _save(_like(version, campaign_id=each.pk, author_id=gm.pk) for each, gm in owners)
    sessions = _save(_like(session, campaign_id=each.pk) for each in campaigns)
    party = _save(
        _like(character, campaign_id=each.pk, player_id=gm.pk, entry_count=1) for each, gm in owners
    )
    _save(Attendance(character=each, gamesession=at) for each, at in zip(party, sessions, strict=True))
    _save(_like(character.goal, character_id=each.pk) for each in party)
    _save(
        _like(entry, character_id=each.pk, campaign_id=each.campaign_id, house_rules_id=rules.pk)
        for each, rules in zip(party, versions, strict=True)
    )
    proposals = _save(_like(proposal, character_id=each.pk, author_id=each.player_id) for each in party)
    _save(Comment(proposal=each, author_id=each.author_id, action="sent it") for each in proposals)
