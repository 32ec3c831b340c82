"""Who may see and change a character."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from campaigns.campaign.access import GM_ONLY, require_unarchived
from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.models import Character, Entry
from campaigns.players.models import User
from campaigns.speed.prepared import Prepared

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


def _visible(characters: QuerySet[Character], user_id: int, *, is_gm: bool) -> QuerySet[Character]:
    """The party sees a character once it is accepted, unless it is private."""
    characters = characters.select_related("player").order_by("name", "pk")
    shown = Q(is_private=False) & ~Q(status=Character.Status.NEW)
    return characters if is_gm else characters.filter(Q(player=user_id) | shown)


def visible_characters(seat: Seat) -> QuerySet[Character]:
    return _visible(seat.campaign.characters.all(), seat.user_id, is_gm=seat.is_gm)


@Prepared
def _party(campaign_id: int, user_id: int, *, is_gm: bool) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign=campaign_id).select_related("goal").defer("start_json")
    return _visible(characters, user_id, is_gm=is_gm)


def party_with_goals(seat: Seat) -> list[Character]:
    characters = list(_party(seat.campaign_id, seat.user_id, is_gm=seat.is_gm))
    for character in characters:
        character.campaign = seat.campaign
    return characters


def active_characters(seat: Seat) -> list[Character]:
    return list(visible_characters(seat).filter(status=Character.Status.ACTIVE))


@Prepared
def _seat_beside(character_id: int, user_id: int) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign").filter(user=user_id, campaign__characters=character_id)


@Prepared
def _visible_character(character_id: int, user_id: int, *, is_gm: bool) -> QuerySet[Character]:
    return _visible(Character.objects.filter(pk=character_id), user_id, is_gm=is_gm)


def character_for(
    user: User, character_id: int, *, change: bool = False, gm: bool = False, even_archived: bool = False
) -> Access:
    """For views: load and authorise at once. Archiving shuts the doors marked `change` or `gm`."""
    seat = _seat_beside.one_or_404(character_id, user.pk)
    access = Access(_visible_character.one_or_404(character_id, user.pk, is_gm=seat.is_gm), seat)
    access.character.campaign = seat.campaign
    if gm and not access.is_gm:
        raise PermissionDenied(GM_ONLY)
    if change and not access.can_change:
        raise PermissionDenied(NOT_YOURS)
    if (change or gm) and not even_archived:
        require_unarchived(seat.campaign)
    return access


def require_author(entry: Entry, user: User) -> None:
    if entry.author_id != user.pk:
        raise PermissionDenied("Only its author can mend a story.")


@Prepared
def _locked_campaign(character_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update(of=["self"]).filter(characters=character_id)


@Prepared
def _character(character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(pk=character_id)


@Prepared
def _seat(campaign_id: int, user_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign_id, user=user_id)


def lock(character_id: int, *, even_archived: bool = False) -> Character:
    """The character as it is now. Until the transaction ends, no one else can change it or its proposals.

    The lock is its campaign's. Every change writes that row's pulse anyway, and with one lock
    an award to a whole party can't deadlock.
    """
    campaign = _locked_campaign.one_or_404(character_id)
    if not even_archived:
        require_unarchived(campaign)
    character = _character.one_or_404(character_id)
    character.campaign = campaign
    return character


def lock_to_change(character: Character, actor: User, *, even_archived: bool = False) -> Access:
    """For operations: lock the character, and check that the actor is its player or a GM."""
    character = lock(character.pk, even_archived=even_archived)
    seat = next(_seat(character.campaign_id, actor.pk), None)
    if seat is None or not (access := Access(character, seat)).can_change:
        raise PermissionDenied(NOT_YOURS)
    return access
