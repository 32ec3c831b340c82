"""Query counts, query plans and page weights. benchmarks/ does the timing."""

import pytest
from django.db import connection

from campaigns.approvals.models import Comment, Proposal
from campaigns.campaign.models import Campaign
from campaigns.characters.models import Entry
from campaigns.notices.models import Webhook
from campaigns.notices.outbox import ready_receivers
from harness.copies import add_campaigns, repeat_game_session
from harness.first_visits import MAX_FIRST_VISIT_BYTES, first_visits
from harness.other_pages import other_visits
from harness.queries import queries_of, scans
from harness.sample_campaign import build_sample_campaign
from harness.scripts import SCRIPTS
from harness.visits import MAX_QUERIES, visits
from rules.systems import SYSTEMS

pytestmark = pytest.mark.postgres


@pytest.fixture(autouse=True)
def measurable_site(kept_connection, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    if connection.vendor == "postgresql":
        # PostgreSQL prefers to scan tables this small. Make it scan only where there is no index.
        for way in ("seqscan", "hashjoin", "mergejoin", "material"):
            connection.cursor().execute(f"SET LOCAL enable_{way} = off")
        # Rows that other tests rolled back leave pages behind, which mustn't sway the plan.
        connection.cursor().execute("SET LOCAL random_page_cost = 0; SET LOCAL seq_page_cost = 0")


def queries_by_visit(sample):
    found = {}
    for visit in visits(sample):
        visit.prepare(cold=True)
        found[visit.page, visit.role] = queries_of(visit.send)
    return found


def test_every_game_is_measured():
    assert set(SCRIPTS) == set(SYSTEMS)


@pytest.mark.parametrize("game", SCRIPTS)
@pytest.mark.slow
def test_pages_make_few_queries_each_on_an_index_and_a_first_visit_is_light(game):
    sample = build_sample_campaign(game, entries=24)
    short = queries_by_visit(sample)

    repeat_game_session(sample.campaign, 60)
    add_campaigns(sample.campaign, 100)
    old = sample.party[-1].proposals.create(status=Proposal.Status.WITHDRAWN)
    Comment.objects.bulk_create(Comment(proposal=old, author=sample.gm) for _ in range(1000))
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")

    for (page, role), queries in queries_by_visit(sample).items():
        assert len(queries) == len(short[page, role]) <= MAX_QUERIES, (page, role)
        assert [(query[0], scans(query)) for query in queries if scans(query)] == []
    for page, bodies in first_visits(sample):
        assert len(bodies) > 5
        assert sum(map(len, bodies)) < MAX_FIRST_VISIT_BYTES, page


@pytest.mark.slow
def test_every_other_page_makes_few_queries():
    sample = build_sample_campaign("four-color-hack", entries=8)

    queries = {(visit.page, visit.role): len(queries_of(visit.send)) for visit in other_visits(sample)}

    assert {("settings", "GM"), ("undo_close_out", "GM"), ("goal", "player")} <= queries.keys()
    assert {page: count for page, count in queries.items() if count > MAX_QUERIES} == {}


def test_a_query_with_no_index_is_noticed():
    [query] = queries_of(Entry.objects.filter(story="Once").exists)

    assert scans(query)


def test_the_outboxs_poll_reads_no_table_whole_but_its_own():
    campaigns = Campaign.objects.bulk_create(Campaign(house_rules={}) for _ in range(500))
    Webhook.objects.bulk_create(Webhook(campaign=campaign) for campaign in campaigns)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")

    [query] = queries_of(ready_receivers)

    assert [scan for scan in scans(query) if "notices_message" not in scan] == []
