"""Who is at a planned game session's table: its GM, and those who said yes and have a place."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.campaign.models import Seat
from campaigns.characters.models import Character, CharacterQuerySet
from campaigns.schedule.models import Answer, PlannedGameSession, Reply


def planned_for(seat: Seat, planned_id: int) -> PlannedGameSession:
    """Return one of the seat's campaign's planned game sessions, or raise Http404."""
    return get_object_or_404(seat.campaign.planned_game_sessions.select_related("gm"), pk=planned_id)


def coming_to(planned: PlannedGameSession) -> QuerySet[Answer]:
    return Answer.objects.filter(planned=planned, reply=Reply.YES)


def characters_at(planned: PlannedGameSession) -> CharacterQuerySet:
    """Return the characters in play that are coming, whoever may see them.

    Someone who said yes before they had a character, or whose own has retired, brings those they have now.
    """
    coming = coming_to(planned)
    without_one = coming.exclude(character__status=Character.Status.ACTIVE)
    is_brought = Q(pk__in=coming.values("character")) | Q(player__in=without_one.values("seat__user"))
    return Character.objects.filter(is_brought, campaign=planned.campaign_id).active().individuals()


def seats_at(planned: PlannedGameSession) -> QuerySet[Seat]:
    """Return the seats of the table's GM and of the players who are coming."""
    is_there = Q(pk__in=coming_to(planned).values("seat")) | Q(user=planned.gm_id)
    return Seat.objects.filter(is_there, campaign=planned.campaign_id)
