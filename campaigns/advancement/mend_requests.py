"""Asking another GM to finish a mend, which couldn't change the awards of its GM's own character."""

from collections.abc import Mapping

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.advancement.close_out import active_awards
from campaigns.campaign.models import GameSession, Role
from campaigns.characters.another_gm import needs_another_gm
from campaigns.characters.models import Character, MendRequest
from campaigns.notices.operations import notify
from campaigns.players.models import User


def open_requests(campaign_id: int) -> QuerySet[MendRequest]:
    """Return the requests whose awards still stand, on a sheet that is in play."""
    requests = MendRequest.objects.filter(
        campaign=campaign_id, entry__undone_by=None, entry__character__status=Character.Status.ACTIVE
    )
    return requests.select_related("entry__character__player", "entry__game_session").order_by("pk")


def request_mend(
    character: Character, *, game_session: GameSession, gm: User, is_awarded: bool, reason: str
) -> None:
    """Ask the other GMs to mend this character's awards. Lock the campaign first."""
    for entry in active_awards(game_session).filter(character=character):
        MendRequest.objects.update_or_create(
            campaign_id=entry.campaign_id, entry=entry, defaults={"is_awarded": is_awarded}
        )
        notify(
            game_session.campaign.seats.filter(role=Role.GM),
            actor=gm,
            text=f"{gm} mended {game_session}, and needs you to mend {character}'s awards to match.",
            url=reverse("mend_close_out", args=[game_session.campaign_id, game_session.number]),
            quote=reason,
        )


def close_requests(is_left_out: Mapping[Character, bool], *, game_session: GameSession, gm: User) -> None:
    """Close the requests that a mend answers. Leaving a sheet out declines one, unless it is the GM's own."""
    answered = [
        each for each, is_out in is_left_out.items() if not (is_out and needs_another_gm(each, gm.pk))
    ]
    MendRequest.objects.filter(entry__game_session=game_session, entry__character__in=answered).delete()
