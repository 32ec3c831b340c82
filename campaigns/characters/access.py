"""Who may see and change a character."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.campaign.access import GM_ONLY
from campaigns.campaign.models import Seat
from campaigns.characters.models import Character
from campaigns.players.models import User

NOT_YOURS = "Only this character's player or a GM can do that."


@dataclass(frozen=True)
class Access:
    """A character, and the seat of the person who is looking at it."""

    character: Character
    seat: Seat

    @property
    def is_gm(self) -> bool:
        return self.seat.is_gm

    @property
    def can_change(self) -> bool:
        return self.is_gm or self.character.player_id == self.seat.user_id

    def context(self) -> dict[str, object]:
        """What every page about a character needs."""
        campaign = self.character.campaign
        return {
            "character": self.character,
            "campaign": campaign,
            "system": campaign.system,
            "seat": self.seat,
            "can_change": self.can_change,
        }


def visible_characters(seat: Seat) -> QuerySet[Character]:
    """The party sees a character once it is accepted."""
    characters = seat.campaign.characters.select_related("player").order_by("name", "pk")
    return (
        characters
        if seat.is_gm
        else characters.filter(Q(player=seat.user_id) | ~Q(status=Character.Status.NEW))
    )


def character_for(user: User, character_id: int, *, change: bool = False, gm: bool = False) -> Access:
    """For views: load and authorise at once."""
    seats = Seat.objects.select_related("campaign")
    seat = get_object_or_404(seats, user=user, campaign__characters=character_id)
    access = Access(get_object_or_404(visible_characters(seat), pk=character_id), seat)
    if gm and not access.is_gm:
        raise PermissionDenied(GM_ONLY)
    if change and not access.can_change:
        raise PermissionDenied(NOT_YOURS)
    return access


def lock(character_id: int) -> Character:
    """The character as it is now. Until the transaction ends, no one else can change it or its proposals."""
    try:
        return (
            Character.objects.select_for_update(of=["self"]).select_related("campaign").get(pk=character_id)
        )
    except Character.DoesNotExist:
        raise Http404 from None


def lock_to_change(character: Character, actor: User) -> Access:
    """For operations: lock the character, and check that the actor is its player or a GM."""
    character = lock(character.pk)
    seat = Seat.objects.filter(campaign_id=character.campaign_id, user=actor).first()
    if seat is None or not (access := Access(character, seat)).can_change:
        raise PermissionDenied(NOT_YOURS)
    return access
