from io import StringIO

import pytest
from django.core.management import call_command

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Entry
from campaigns.players.models import User
from rules.engine.refusals import Refusal
from rules.systems import SYSTEMS
from tests.site.pages import Visitor

pytestmark = pytest.mark.django_db(transaction=True)


def demo():
    out = StringIO()
    call_command("demo", stdout=out)
    return out.getvalue()


def test_the_demo_is_added_once_with_a_random_password_and_no_staff():
    password = demo().split("Password: ")[1].strip()
    entries = Entry.objects.count()

    assert "there already" in demo()
    assert Entry.objects.count() == entries
    assert sorted(Campaign.objects.values_list("game", flat=True)) == sorted(SYSTEMS)
    assert not User.objects.filter(is_staff=True).exists()
    queue = Visitor().open("/queue/").press("Sign in", login="gm", password=password)
    assert len(queue.soup.select("article[data-game=ron-d6]")) == 2


def test_the_demo_never_takes_over_an_account():
    User.objects.create_user("GM")

    with pytest.raises(Refusal, match="already has gm"):
        demo()
