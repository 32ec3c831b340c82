from django.http import Http404

from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Campaign, Seat
from campaigns.players.models import User
from rules.games.custom.game import Game


def editor_seat(user: User, campaign_id: int, *, even_archived: bool = False) -> Seat:
    """Return a GM's seat in a campaign whose game can be edited. A built-in game has no editor."""
    seat = seat_for(user, campaign_id, gm=True, even_archived=even_archived)
    if not seat.campaign.system.is_editable:
        raise Http404
    return seat


def game_in_play(campaign: Campaign) -> Game:
    game: Game = campaign.ruleset.house
    return game
