"""Adding the demo, whose campaigns are played through the same functions that the pages call."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from campaigns.campaign.models import Campaign
from campaigns.demo import (
    c22,
    custom,
    fallen_empire,
    fifth_edition,
    forged_in_the_dark,
    four_color_hack,
    ron_d6,
)
from campaigns.demo.calendar import sort_notices
from campaigns.demo.libraries import LIBRARIES
from campaigns.demo.roles import ACCOUNTS, JOINED_AGO
from campaigns.demo.table import Table
from campaigns.notices.models import Notice
from campaigns.players.models import User
from campaigns.transfer.library_import import import_library_file
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.words import join_words
from rules.systems import SYSTEMS


class Story(NamedTuple):
    name: str
    # The slug of a built-in game or of a starter.
    game: str
    play: Callable[[Table], None]
    # How long ago its first game session was.
    began: timedelta
    house_rules: Json | None = None


STORIES = (
    Story("The Cinder Run", "ron-d6", ron_d6.play, timedelta(weeks=2, days=6)),
    Story("The Last Boat to Perdition", "c22", c22.play, timedelta(weeks=1, days=5)),
    Story("Tales of the Night Shift", "four-color-hack", four_color_hack.play, timedelta(weeks=3, days=4)),
    Story("The Last Milestone", "fallen-empire", fallen_empire.play, timedelta(weeks=2, days=3)),
    Story("Fog over Gallowgate", "custom", custom.play, timedelta(weeks=1, days=2), custom.GAME),
    Story("A Bell in the Marsh", "fifth-edition", fifth_edition.play, timedelta(weeks=1, days=2)),
    Story("Sallow Quay", "forged-in-the-dark", forged_in_the_dark.play, timedelta(weeks=1, days=3)),
)


@transaction.atomic
def add_demo(password: str) -> bool:
    """Add the demo unless it already exists. Return whether it was added."""
    taken = [name for name in ACCOUNTS if User.objects.filter(username__iexact=name).exists()]
    if len(taken) == len(ACCOUNTS) and Campaign.objects.filter(seats__user__username__in=ACCOUNTS).exists():
        return False
    if taken:
        raise Refusal(f"The demo needs accounts of its own, and this site already has {join_words(taken)}.")
    # Hashed once: five hashes would take most of the time of a first start.
    hashed = make_password(password)
    joined = timezone.now() - JOINED_AGO
    gm, *players = (
        User.objects.create(username=username, first_name=name, password=hashed, date_joined=joined)
        for username, name in ACCOUNTS.items()
    )
    for name, game, play, began, house_rules in STORIES:
        house = SYSTEMS[game].read_house_rules(house_rules) if house_rules else None
        table = Table(name, game, gm, players, house, began=began)
        play(table)
        table.calendar.backdate(table.campaign)
        # A starter brings its own library.
        if game in LIBRARIES:
            import_library_file(campaign=table.campaign, gm=gm, contents=LIBRARIES[game])
    sort_notices(Notice.objects.filter(seat__user__in=[gm, *players]))
    return True
