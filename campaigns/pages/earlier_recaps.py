"""Adding and editing the recaps of game sessions from before Levelbook."""

from datetime import date
from uuid import UUID

from django.db import transaction

from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.earlier_game_sessions import require_free_number
from campaigns.campaign.models import Campaign, GameSession
from campaigns.campaign.references import Renumbering
from campaigns.characters.log_lines import date_from_log, logged_date
from campaigns.characters.models import LogLine
from campaigns.common.editing import Edits, apply_edits
from campaigns.pages.renumbering import follow_references
from campaigns.players.models import User
from rules.engine.words import pluralize


@transaction.atomic
def add_earlier_game_session(
    *,
    campaign: Campaign,
    gm: User,
    number: int,
    title: str,
    typed_date: date | None = None,
    recap: str = "",
    gm_notes: str = "",
    idempotency_key: UUID,
) -> GameSession:
    """Add a game session from before Levelbook to the journal. It pays no awards, and nobody is notified."""
    campaign = lock_as_gm(campaign.pk, gm)
    if added := campaign.game_sessions.filter(idempotency_key=idempotency_key).first():
        return added
    require_free_number(campaign, number)
    campaign.count_change()
    return campaign.game_sessions.create(
        number=number,
        title=title,
        typed_date=typed_date,
        played_on=typed_date or logged_date(campaign, number),
        recap=recap,
        gm_notes=gm_notes,
        idempotency_key=idempotency_key,
    )


@transaction.atomic
def edit_earlier_game_session(
    *, game_session: GameSession, gm: User, edits: Edits, follows_references: bool
) -> str:
    """Save edits to a game session from before Levelbook, and return what to tell the GM.

    With `follows_references`, a new number is also written into the texts that refer to the old one.
    """
    campaign = lock_as_gm(game_session.campaign_id, gm)
    stored = campaign.game_sessions.filter(pk=game_session.pk)
    game_session = stored.get()
    was = game_session.number
    number = edits["number"].after if "number" in edits else was
    assert isinstance(number, int)
    if number != was:
        require_free_number(campaign, number)
    apply_edits(game_session, edits)
    date_from_log(campaign, stored)
    campaign.count_change()
    if number == was:
        return "Saved."
    news = [f"Saved as #{number}."]
    if not follows_references:
        news.append(f"References to #{was} were left as they are.")
    elif count := follow_references(campaign, Renumbering(range(was, was + 1), number - was)):
        references = pluralize(count, "reference")
        news.append(f"{references} to #{was} in recaps, stories, comments and notes got that number.")
    if LogLine.objects.filter(character__campaign=campaign, game_session_number=was).exists():
        news.append(f"The log's lines for game session {was} kept their number.")
    return " ".join(news)
