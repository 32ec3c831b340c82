"""Telling people. Call these inside the transaction that makes the news."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.campaign.models import Role, Seat
from campaigns.notices.models import Notice
from campaigns.players.models import User


def tell_player(*, campaign_id: int, player_id: int | None, actor: User | None, text: str, url: str) -> None:
    _tell(Seat.objects.filter(campaign=campaign_id, user=player_id), actor, text, url)


def tell_gms(*, campaign_id: int, actor: User | None, text: str, url: str) -> None:
    _tell(Seat.objects.filter(campaign=campaign_id, role=Role.GM), actor, text, url)


def _tell(seats: QuerySet[Seat], actor: User | None, text: str, url: str) -> None:
    """Nobody is told of what they did themselves."""
    Notice.objects.bulk_create(Notice(seat=seat, text=text, url=url) for seat in seats.exclude(user=actor))


def dealt_with(*, user: User, url: str) -> None:
    """Someone who acts on a thing needs no notice of it any more."""
    notices_of(user).filter(url=url, is_read=False).update(is_read=True)


def forget(*, campaign_id: int, urls: Iterable[str]) -> None:
    """Remove the notices of pages that their readers can no longer open."""
    Notice.objects.filter(seat__campaign=campaign_id, url__in=list(urls)).delete()


def notices_of(user: User) -> QuerySet[Notice]:
    return Notice.objects.filter(seat__user=user)
