"""The setting under which a GM is only a player to their own character, so that another GM decides for it.

A shared sheet is a GM's own if they are among its chosen players. One that the whole party shares isn't.
The setting does nothing for a sheet that has no other GM to turn to, so nothing can be stuck.
"""

from django.db.models import Exists, OuterRef, Q

from campaigns.campaign.models import Role, Seat
from campaigns.characters.models import Character, CharacterQuerySet
from campaigns.players.models import User
from rules.engine.refusals import Refusal


class NeedsAnotherGM(Refusal):
    def __init__(self, character: Character) -> None:
        title = character.system.presentation.gm_title
        super().__init__(f"You play {character}, so this needs another {title}. Ask one of them to do it.")
        self.character = character


def needing_another_gm(gm_id: int) -> CharacterQuerySet:
    """Return the sheets, in any campaign, for which this person can't act as a GM."""
    chosen = Character.shared_players.through.objects
    plays_it_too = chosen.filter(character=OuterRef(OuterRef("pk")), user=OuterRef("user"))
    other_gms = Seat.objects.filter(~Exists(plays_it_too), campaign=OuterRef("campaign"), role=Role.GM)
    return Character.objects.filter(
        Q(player=gm_id) | Exists(chosen.filter(character=OuterRef("pk"), user=gm_id)),
        Exists(other_gms.exclude(user=gm_id)),
        campaign__own_characters_need_another_gm=True,
    )


def left_to_another_gm(seat: Seat) -> list[Character]:
    """Return a GM's own sheets in play that need another GM. With the setting off it costs no query."""
    if not (seat.is_gm and seat.campaign.own_characters_need_another_gm):
        return []
    own = needing_another_gm(seat.user_id).filter(campaign=seat.campaign_id)
    return list(own.active().select_related("player").order_by("pk"))


def needs_another_gm(character: Character, gm_id: int) -> bool:
    if not character.campaign.own_characters_need_another_gm:
        return False
    may_be_own = character.player_id == gm_id or character.is_shared
    return may_be_own and needing_another_gm(gm_id).filter(pk=character.pk).exists()


def new_characters_need_another_gm(seat: Seat) -> bool:
    """Return whether a character that this GM makes for themself will need another GM."""
    campaign = seat.campaign
    return seat.is_gm and campaign.own_characters_need_another_gm and campaign.has_several_gms


def require_not_own(character: Character, gm: User) -> None:
    if needs_another_gm(character, gm.pk):
        raise NeedsAnotherGM(character)
