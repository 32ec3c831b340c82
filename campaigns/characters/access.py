"""Who may see and change a character."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.campaign.access import GM_ONLY, require_unarchived
from campaigns.campaign.models import Campaign, Seat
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
        return self.seat.context() | {
            "character": self.character,
            "can_change": self.can_change,
            # Whether to offer buttons. Notes can still be read in an archived campaign.
            "can_change_now": self.can_change and not self.seat.campaign.is_archived,
        }


def visible_characters(seat: Seat) -> QuerySet[Character]:
    """The party sees a character once it is accepted, unless it is private."""
    characters = seat.campaign.characters.select_related("player").order_by("name", "pk")
    shown = Q(is_private=False) & ~Q(status=Character.Status.NEW)
    return characters if seat.is_gm else characters.filter(Q(player=seat.user_id) | shown)


def active_characters(seat: Seat) -> list[Character]:
    return list(visible_characters(seat).filter(status=Character.Status.ACTIVE))


def character_for(
    user: User, character_id: int, *, change: bool = False, gm: bool = False, even_archived: bool = False
) -> Access:
    """For views: load and authorise at once. Archiving shuts the doors marked `change` or `gm`."""
    seats = Seat.objects.select_related("campaign")
    seat = get_object_or_404(seats, user=user, campaign__characters=character_id)
    access = Access(get_object_or_404(visible_characters(seat), pk=character_id), seat)
    if gm and not access.is_gm:
        raise PermissionDenied(GM_ONLY)
    if change and not access.can_change:
        raise PermissionDenied(NOT_YOURS)
    if (change or gm) and not even_archived:
        require_unarchived(seat.campaign)
    return access


def lock(character_id: int, *, even_archived: bool = False) -> Character:
    """The character as it is now. Until the transaction ends, no one else can change it or its proposals.

    The lock is its campaign's. Every change writes that row's pulse anyway, and with one lock
    an award to a whole party can't deadlock.
    """
    campaign = get_object_or_404(Campaign.objects.select_for_update(of=["self"]), characters=character_id)
    if not even_archived:
        require_unarchived(campaign)
    return get_object_or_404(campaign.characters, pk=character_id)


def lock_to_change(character: Character, actor: User, *, even_archived: bool = False) -> Access:
    """For operations: lock the character, and check that the actor is its player or a GM."""
    character = lock(character.pk, even_archived=even_archived)
    seat = Seat.objects.filter(campaign_id=character.campaign_id, user=actor).first()
    if seat is None or not (access := Access(character, seat)).can_change:
        raise PermissionDenied(NOT_YOURS)
    return access
