"""Building long histories and many campaigns by copying rows. The real operations would take an hour."""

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
from campaigns.goals.models import SavedGoal
from campaigns.notices.models import Notice
from campaigns.players.models import User
from campaigns.schedule.models import Answer, PlannedGameSession, Reply, Series

M = TypeVar("M", bound=Model)
ENTRIES_PER_SESSION = 4
MOMENT = timedelta(microseconds=1)
Attendance = Character.game_sessions.through


def clone_row(row: M, **changes: object) -> M:
    clone = copy(row)
    # Undocumented. Without it, the clone would keep the original's related objects.
    clone._state.fields_cache = {}
    for name, value in ({"pk": None} | changes).items():
        setattr(clone, name, value)
    return clone


def create_rows(rows: Iterable[M]) -> list[M]:
    rows = list(rows)
    return type(rows[0]).objects.bulk_create(rows, batch_size=1000) if rows else []


@transaction.atomic
def repeat_game_session(campaign: Campaign, entries: int) -> None:
    """Copy the first game session and its entries until each ledger has `entries` after its first."""
    campaign.refresh_from_db()
    first = campaign.game_sessions.get(number=1)
    originals = list(first.entries.order_by("pk"))
    approved = Proposal.objects.filter(entry__game_session=first)
    proposals = {each.entry_id: each for each in approved}
    numbers = range(campaign.game_session_count + 1, entries // ENTRIES_PER_SESSION + 1)
    now = timezone.now()
    sessions = create_rows(
        clone_row(first, number=number, closed_at=now + 2 * number * MOMENT, idempotency_key=uuid4())
        for number in numbers
    )
    keys = {(session.pk, entry.idempotency_key): uuid4() for session in sessions for entry in originals}
    copies = create_rows(
        clone_row(
            entry,
            number=entry.number + (session.number - 1) * ENTRIES_PER_SESSION,
            game_session_id=session.pk,
            created_at=session.closed_at + MOMENT * (not entry.is_close_out),
            idempotency_key=keys[session.pk, entry.idempotency_key],
        )
        for session in sessions
        for entry in originals
    )
    create_rows(
        clone_row(proposals[entry.pk], entry_id=clone.pk, idempotency_key=clone.idempotency_key)
        for entry, clone in zip(originals * len(sessions), copies, strict=True)
        if entry.pk in proposals
    )
    party = list(campaign.characters.all())
    create_rows(Attendance(character=each, gamesession=session) for session in sessions for each in party)
    seats = list(campaign.seats.all())
    create_rows(
        Notice(seat=seat, text="Approved.", url="/", is_read=True) for _ in sessions for seat in seats
    )
    campaign.characters.update(entry_count=entries + 1)
    Campaign.objects.filter(pk=campaign.pk).update(game_session_count=entries // ENTRIES_PER_SESSION)


@transaction.atomic
def add_campaigns(model: Campaign, many: int) -> None:
    """Add copies of a campaign, each with a signed-in GM, a character and a row in every table pages read."""
    seat, version = model.seats.earliest("pk"), model.house_rules_versions.earliest("pk")
    character, session = model.characters.earliest("pk"), model.game_sessions.earliest("pk")
    entry, proposal = character.entries.get(number=0), character.proposals.filter(status="waiting")[0]
    tomorrow = timezone.now() + timedelta(days=1)

    users = create_rows(User(username=f"other-{number}") for number in range(many))
    create_rows(Session(uuid4().hex, "", tomorrow) for _ in users)
    campaigns = create_rows(clone_row(model, game_session_count=1) for _ in users)
    owners = list(zip(campaigns, users, strict=True))
    seats = create_rows(clone_row(seat, campaign_id=each.pk, user_id=gm.pk) for each, gm in owners)
    create_rows(Notice(seat=each, text="A proposal waits.", url="/") for each in seats)
    versions = create_rows(clone_row(version, campaign_id=each.pk, author_id=gm.pk) for each, gm in owners)
    sessions = create_rows(clone_row(session, campaign_id=each.pk) for each in campaigns)
    party = create_rows(
        clone_row(character, campaign_id=each.pk, player_id=gm.pk, entry_count=1) for each, gm in owners
    )
    create_rows(Attendance(character=each, gamesession=at) for each, at in zip(party, sessions, strict=True))
    weekly = {"weeks_apart": 1, "next_day": (tomorrow + timedelta(weeks=1)).date(), "time": tomorrow.time()}
    series = create_rows(Series(campaign=each, time_zone="UTC", **weekly) for each in campaigns)
    plans = create_rows(
        PlannedGameSession(campaign=each.campaign, gm=gm, starts_at=tomorrow, series=each)
        for each, gm in zip(series, users, strict=True)
    )
    create_rows(
        Answer(planned=planned, seat=each, character=brought, reply=Reply.YES)
        for planned, each, brought in zip(plans, seats, party, strict=True)
    )
    # A game with no planner has no goals, but other campaigns on its site do.
    goal = getattr(character, "goal", None) or SavedGoal(json={}, first_length=0)
    create_rows(clone_row(goal, character_id=each.pk) for each in party)
    create_rows(
        clone_row(entry, character_id=each.pk, campaign_id=each.campaign_id, house_rules_id=rules.pk)
        for each, rules in zip(party, versions, strict=True)
    )
    proposals = create_rows(
        clone_row(proposal, character_id=each.pk, author_id=each.player_id) for each in party
    )
    create_rows(Comment(proposal=each, author_id=each.author_id, action="sent it") for each in proposals)
