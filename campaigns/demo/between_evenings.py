"""What the demo's groups do between their evenings: planning the next one, and writing pages."""

from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from campaigns.demo.calendar import EVENING_BEGINS
from campaigns.demo.table import Table
from campaigns.players.models import User
from campaigns.schedule.answering import answer
from campaigns.schedule.models import Reply
from campaigns.schedule.planning import plan_game_session
from campaigns.wiki.operations import add_page


def plan_weekly_evening(table: Table, *replies: Reply, **details: Any) -> None:
    """Plan the next evening and those after it. The players give these replies, in their order."""
    table.calendar.wait()
    planned = plan_game_session(
        campaign=table.campaign,
        gm=table.gm,
        times=[datetime.combine(table.calendar.next_evening, EVENING_BEGINS, UTC)],
        weeks_apart=1,
        idempotency_key=uuid4(),
        **details,
    )
    for player, reply in zip(table.players, replies, strict=False):
        answer(planned=planned, actor=player, reply=reply, seen=planned.time_key)


def write_page(table: Table, author: User, title: str, text: str, **details: Any) -> None:
    table.calendar.wait()
    add_page(campaign=table.campaign, author=author, title=title, text=text, **details)
