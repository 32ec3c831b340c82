"""The log of rolls, and who may see each.

A player sees a roll if they could see its character when it was made, and still can. GMs see every roll.
"""

from django.db.models import Q, QuerySet

from campaigns.campaign.models import Seat
from campaigns.characters.models import Character, shown_name_fields
from campaigns.play.models import Roll

# The fields that a line of the log needs. They leave out the character's sheet, which is large.
SHOWN_FIELDS = (
    *(field.name for field in Roll._meta.concrete_fields),
    *shown_name_fields("character__"),
    *("character__is_private", "author__username", "author__first_name"),
)
# These take longer to build than to run, so they are built once.
ROLLS_TO_SHOW = (
    Roll.objects.select_related("character__player", "author").only(*SHOWN_FIELDS).order_by("-number")
)
OPEN_ROLLS = ROLLS_TO_SHOW.filter(is_secret=False)


def visible_rolls(seat: Seat) -> QuerySet[Roll]:
    """Return the rolls that this seat may see, newest first. `is_visible` is the same rule, for one roll."""
    if seat.is_gm:
        return ROLLS_TO_SHOW.filter(campaign=seat.campaign_id)
    is_readable = Q(character=None) | Q(character__is_private=False) | Q(character__player=seat.user_id)
    was_readable = Q(is_private=False) | Q(private_to=seat.user_id)
    return OPEN_ROLLS.filter(is_readable, was_readable, campaign=seat.campaign_id)


def is_visible(roll: Roll, seat: Seat) -> bool:
    character = roll.character
    is_readable = not (character and character.is_private) or character.player_id == seat.user_id
    was_readable = not roll.is_private or roll.private_to_id == seat.user_id
    return seat.is_gm or (is_readable and was_readable and not roll.is_secret)


def is_public(roll: Roll) -> bool:
    """Return whether the whole party may see the roll."""
    return not (roll.is_secret or roll.is_private or (roll.character and roll.character.is_private))


def can_be_repeated(roll: Roll, character: Character) -> bool:
    """Return whether logging this roll's dice again would show them only to those who could see them."""
    is_same_audience = character.is_private and character.player_id == roll.private_to_id
    return roll.is_secret or not roll.is_private or is_same_audience
