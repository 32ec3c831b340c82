"""Adding the demo, whose campaigns are played through the same functions that the pages call."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from campaigns.campaign.models import Campaign
from campaigns.demo import c22, custom, fallen_empire, four_color_hack, ron_d6
from campaigns.demo.calendar import sort_notices
from campaigns.demo.libraries import LIBRARIES
from campaigns.demo.roles import ACCOUNTS, JOINED_AGO
from campaigns.library.files import read_cells
from campaigns.library.operations import import_rows
from campaigns.notices.models import Notice
from campaigns.players.models import User
from rules.engine.refusals import Refusal
from rules.engine.words import join_words

CAMPAIGNS = (ron_d6.play, c22.play, four_color_hack.play, fallen_empire.play, custom.play)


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
    for play in CAMPAIGNS:
        play(gm, players)
    sort_notices(Notice.objects.filter(seat__user__in=[gm, *players]))
    for campaign in Campaign.objects.filter(seats__user=gm):
        import_rows(campaign=campaign, gm=gm, table=read_cells(LIBRARIES[campaign.game]))
    return True
