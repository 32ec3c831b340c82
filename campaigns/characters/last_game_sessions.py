"""Which game session a change to a sheet comes after, when several tables play in one campaign."""

from collections.abc import Collection

from django.db.models import OuterRef, Subquery

from campaigns.campaign.models import Campaign, GameSession, Role
from campaigns.characters.access import LARGE_PARTY
from campaigns.characters.models import Character
from campaigns.common.queries import count_of


def last_game_sessions(
    campaign: Campaign, characters: Collection[Character]
) -> dict[int, GameSession | None]:
    """Return the game session that each character's next entry follows, by their ids.

    That is the campaign's latest, unless it was another table's: then it is the last that the character was
    at. In a large campaign, any that they missed was another table's. In a small one, only another GM's was.
    """
    closed = campaign.closed_out_game_sessions.only("campaign", "number", "title", "gm")
    party_size = count_of(campaign.characters.active().individuals())
    gm_count = count_of(campaign.seats.filter(role=Role.GM))
    latest = closed.annotate(party_size=party_size, gm_count=gm_count).order_by("number").last()
    followed: dict[int, GameSession | None] = {each.pk: latest for each in characters}
    if latest is None or (latest.party_size <= LARGE_PARTY and latest.gm_count == 1):
        return followed
    attended = closed.filter(characters=OuterRef("pk")).order_by("-number").values("pk")[:1]
    individuals = campaign.characters.individuals().filter(pk__in=followed)
    last_ids = dict(individuals.values_list("pk", Subquery(attended)))
    game_sessions = closed.in_bulk(set(last_ids.values()) - {None, latest.pk}) | {latest.pk: latest}
    for pk, last_id in last_ids.items():
        own = game_sessions.get(last_id)
        if latest.party_size > LARGE_PARTY or (own and own.gm_id != latest.gm_id):
            followed[pk] = own
    return followed
