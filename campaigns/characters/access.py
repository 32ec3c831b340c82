"""Permission checks and locks for characters."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.campaign.access import GM_ONLY, lock_campaign, require_unarchived
from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.another_gm import needs_another_gm
from campaigns.characters.models import Character, CharacterQuerySet, Entry, FormerNotes, is_played_by
from campaigns.players.models import User
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order

PLAYER_OR_GM_ONLY = "Only this character's player or a GM can do that."
# With more characters in play than this, a campaign is large: its pages no longer show or tick them all.
LARGE_PARTY = 12


@dataclass(frozen=True)
class CharacterAccess:
    """A character, and the seat of the person who is looking at it."""

    character: Character
    seat: Seat

    @property
    def is_gm(self) -> bool:
        return self.seat.is_gm

    @cached_property
    def needs_another_gm(self) -> bool:
        """Whether this is a GM who is only a player to this character: see another_gm.py."""
        return self.is_gm and needs_another_gm(self.character, self.seat.user_id)

    @property
    def acts_as_gm(self) -> bool:
        """Whether this person has a GM's say over the sheet. `is_gm` says what they may read."""
        return self.is_gm and not self.needs_another_gm

    @property
    def can_change(self) -> bool:
        return self.is_gm or self.character.is_played_by(self.seat.user_id)

    @property
    def can_play(self) -> bool:
        """Whether this person can roll for the character, and change its marks."""
        return self.can_change and self.character.is_active and not self.seat.campaign.is_archived

    @property
    def can_delete(self) -> bool:
        """Only a GM can delete a character that has joined the party, since its history is also theirs."""
        return self.is_gm or (self.can_change and self.character.is_new)

    def former_notes(self) -> Iterable[FormerNotes]:
        """Return the notes that former players left: all of them for a GM, and a player's own otherwise."""
        if not self.character.has_former_notes:
            return ()
        notes = self.character.former_notes.select_related("player")
        return notes if self.is_gm else notes.filter(player=self.seat.user_id)

    def context(self) -> dict[str, object]:
        """Return the template context that every character page needs."""
        return self.seat.context() | {
            "character": self.character,
            "system": self.character.system,
            "acts_as_gm": self.acts_as_gm,
            "needs_another_gm": self.needs_another_gm,
            "can_change": self.can_change,
            "can_delete": self.can_delete,
            # Whether to show edit buttons. In an archived campaign, `can_change` only shows the notes.
            "can_change_now": self.can_change and not self.seat.campaign.is_archived,
        }


def visible_characters(seat: Seat) -> CharacterQuerySet:
    """Return the characters that this seat may see: for a player, their own and the public, accepted ones."""
    characters = seat.campaign.characters.select_related("player").order_by("pk")
    if seat.is_gm:
        return characters
    return characters.filter(is_played_by(seat.user_id) | Character.PUBLIC)


def own_sheets(user: User, seats: Collection[Seat]) -> CharacterQuerySet:
    """Return the sheets that the user plays at these seats. What a whole party shares isn't its GM's own."""
    played = Character.objects.filter(
        is_played_by(user.pk), campaign__in=[seat.campaign_id for seat in seats]
    )
    return played.exclude(
        is_shared_by_all=True, campaign__in=[seat.campaign_id for seat in seats if seat.is_gm]
    )


def made_characters(seat: Seat) -> CharacterQuerySet:
    """Return the visible characters, without those that are still being made."""
    return visible_characters(seat).made()


def is_large(campaign: Campaign) -> bool:
    return campaign.characters.active().individuals().count() > LARGE_PARTY


def party_of(seat: Seat) -> CharacterQuerySet:
    """Return the party: the visible characters that are in play, without the shared sheets."""
    return visible_characters(seat).active().individuals()


def active_shared_sheets(seat: Seat) -> list[Character]:
    """Return the shared sheets that are in play. A game that has none costs no query."""
    has_any = seat.campaign.ruleset.house.shared_kinds
    return in_dictionary_order(visible_characters(seat).active().shared()) if has_any else []


def character_for(
    user: User,
    character_id: int,
    *,
    change: bool = False,
    gm: bool = False,
    even_archived: bool = False,
    related: Collection[str] = (),
) -> CharacterAccess:
    """Return the user's access to a character. With `change` or `gm`, refuse an archived campaign.

    The character's `related` rows are read in the same query.
    """
    seat = get_object_or_404(user.seats.select_related("campaign"), campaign__characters=character_id)
    characters = seat.campaign.characters.select_related("player", *related)
    access = CharacterAccess(get_object_or_404(characters, pk=character_id), seat)
    # The rule of `visible_characters`, whose filter takes long to build.
    if not (access.character.is_public or access.can_change):
        raise Http404("No Character matches the given query.")
    if gm and not access.is_gm:
        raise PermissionDenied(GM_ONLY)
    if change and not access.can_change:
        raise PermissionDenied(PLAYER_OR_GM_ONLY)
    if (change or gm) and not even_archived:
        require_unarchived(seat.campaign)
    return access


def require_joined(character: Character) -> None:
    """Refuse a character that has yet to join the party."""
    if character.is_being_made:
        raise Refusal(f"{character} is still being made, and isn't in play yet.")
    if character.is_new:
        raise Refusal(f"{character}'s starting sheet has to be accepted first.")


def require_author(entry: Entry, user: User) -> None:
    if entry.author_id != user.pk:
        raise PermissionDenied("Only its author can edit a story.")


def lock_character(character: Character, *, even_archived: bool = False) -> Character:
    """Lock the character's campaign until the transaction ends, and return the character as it is now."""
    campaign = lock_campaign(character.campaign_id, even_archived=even_archived)
    return get_object_or_404(campaign.characters, pk=character.pk)


def lock_to_change(character: Character, actor: User, *, even_archived: bool = False) -> CharacterAccess:
    """Lock the character, and raise PermissionDenied unless the actor is its player or a GM."""
    character = lock_character(character, even_archived=even_archived)
    seat = character.campaign.seats.filter(user=actor).first()
    if seat is None or not (access := CharacterAccess(character, seat)).can_change:
        raise PermissionDenied(PLAYER_OR_GM_ONLY)
    return access
