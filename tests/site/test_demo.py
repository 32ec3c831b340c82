from datetime import timedelta
from functools import partial
from io import StringIO
from itertools import pairwise

import pytest
from django.core.management import call_command
from django.utils import timezone

from campaigns.approvals.models import Comment, Proposal
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Entry
from campaigns.demo.building import STORIES
from campaigns.notices.models import Notice
from campaigns.play.marks import shown_marks
from campaigns.players.models import User
from harness.queries import queries_of
from harness.visits import MAX_QUERIES, clear_caches
from rules.engine.refusals import Refusal
from rules.games.custom.starters import starters
from rules.systems import SYSTEMS
from tests.site.pages import Visitor

pytestmark = pytest.mark.django_db(transaction=True)


def demo():
    out = StringIO()
    call_command("demo", stdout=out)
    return out.getvalue()


@pytest.mark.slow
def test_the_demo_is_added_once_with_a_random_password_and_no_staff():
    password = demo().split("Password: ")[1].strip()
    entries = Entry.objects.count()

    assert "there already" in demo()
    assert Entry.objects.count() == entries
    assert set(Campaign.objects.values_list("game", flat=True)) == set(SYSTEMS)
    assert Campaign.objects.count() == len(STORIES)
    assert not User.objects.filter(is_staff=True).exists()
    queue = Visitor().open("/queue/").press("Sign in", login="gm", password=password)
    assert len(queue.soup.select("article[data-game=ron-d6]")) == 2


@pytest.mark.slow
@pytest.mark.postgres
def test_the_demo_was_played_on_weekly_evenings_and_everything_is_in_order():
    demo()
    today = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)

    def assert_in_order_before_today(rows):
        times = list(rows.order_by("pk").values_list("created_at", flat=True))
        assert times == sorted(times)
        assert times[-1] < today

    assert_in_order_before_today(Notice.objects.all())
    for campaign in Campaign.objects.all():
        assert campaign.description
        assert Entry.objects.filter(campaign=campaign).dates("created_at", "day").count() > 3
        assert_in_order_before_today(Entry.objects.filter(campaign=campaign))
        assert_in_order_before_today(campaign.logged_rolls)
        assert_in_order_before_today(Comment.objects.filter(proposal__character__campaign=campaign))
        game_sessions = list(campaign.game_sessions.order_by("number"))
        assert {b.played_on - a.played_on for a, b in pairwise(game_sessions)} == {timedelta(weeks=1)}
        assert 2 <= (today.date() - game_sessions[-1].played_on).days <= 6
        assert all(each.closed_at.date() == each.played_on for each in game_sessions)
        in_play = [*campaign.logged_rolls.all(), *campaign.stash_changes.all()]
        assert {each.created_at.date() for each in in_play} <= {each.played_on for each in game_sessions}
    for entry in Entry.objects.exclude(game_session=None).filter(is_close_out=False):
        assert entry.created_at > entry.game_session.closed_at
    for proposal in Proposal.objects.all():
        assert proposal.character.created_at <= proposal.sent_at < today
        assert all(proposal.sent_at < comment.created_at for comment in proposal.comments.all())
    assert Proposal.objects.filter(status=Proposal.Status.WAITING).count() == 10
    call_command("verify", stdout=StringIO(), stderr=StringIO())


def played_from(slug):
    """Return the demo's campaign of a starter, having checked that its game and library are the starter's."""
    starter = starters()[slug]
    campaign = Campaign.objects.get(name=next(each.name for each in STORIES if each.game == slug))
    assert campaign.house_rules == starter.game.to_json()
    assert campaign.library_rows.count() == sum(map(len, starter.file.libraries.values()))
    return campaign


def assert_pages_make_few_queries(campaign):
    gm = Visitor()
    gm.client.force_login(User.objects.get(username="gm"))
    for subject in [campaign, *campaign.characters.all()]:
        clear_caches()
        assert len(queries_of(partial(gm.open, subject.get_absolute_url()))) <= MAX_QUERIES, subject


def assert_is_a_party_at_level_5(campaign):
    party = orla, corvin, tansy = campaign.characters.order_by("pk")
    sheets = [each.sheet.to_full_json(campaign.ruleset.house) for each in party]
    assert [each["derived"]["Level"] for each in sheets] == [5, 5, 5]
    assert [each["derived"]["Armor Class"] for each in sheets] == [16, 17, 15]
    assert [each.announcement.to_spend for each in party] == [[], ["1 pick of Feats"], []]
    assert corvin.proposals.get(status=Proposal.Status.WAITING).steps[0].name == "Grappler"
    assert shown_marks(orla)["level_3_slots_used"] == 1
    assert shown_marks(tansy)["hit_points"] == 30
    assert campaign.stash_summary == ["Gold pieces ×340", "Potion of Healing ×3"]
    assert campaign.clocks.get().mark_value.value == 4


def assert_has_a_crew_that_advanced(campaign):
    wick, _, crew = campaign.characters.order_by("pk")
    assert (crew.shared_as, crew.sheet.sessions, shown_marks(crew)["heat"]) == ("Crew", 2, 5)
    assert (crew.sheet.stats["Friend at the Customs"], crew.sheet.points["Crew XP"]) == (1, 1)
    assert crew.entries.order_by("number").last().author.username == "player1"
    assert (wick.sheet.points["Prowess XP"], shown_marks(wick)["stress"]) == (1, 1)
    assert all(roll.result.outcome for roll in campaign.logged_rolls.all())
    assert [clock.is_secret for clock in campaign.clocks.all()] == [False, True]


@pytest.mark.slow
def test_the_campaigns_from_starters_were_played_by_their_rules(db):
    demo()

    party, scoundrels = played_from("fifth-edition"), played_from("forged-in-the-dark")
    assert_is_a_party_at_level_5(party)
    assert_has_a_crew_that_advanced(scoundrels)
    assert_pages_make_few_queries(party)
    assert_pages_make_few_queries(scoundrels)


@pytest.mark.postgres
def test_the_demo_never_takes_over_an_account():
    User.objects.create_user("GM")

    with pytest.raises(Refusal, match="already has gm"):
        demo()
