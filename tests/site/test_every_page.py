"""Checks that apply to every page that the site links to."""

import re
from collections import defaultdict

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.campaign import seats
from campaigns.campaign.operations import start_campaign
from campaigns.play.gear import add_gear, hand_over_gear
from harness.visits import MAX_QUERIES
from tests.site.table import Table
from tests.steps import advance, gain_talent, pips, spend, step, talent_advancement
from tests.wiki.scenes import write

MARKUP = "\"'></textarea><img src=x id=injected>"


def kind_of(url):
    return re.sub(r"\d+", "N", url)


def crawl(person):
    """Follow links from the home page, and yield the first three pages of each kind."""
    seen, waiting = defaultdict(set), ["/"]
    while waiting:
        url = min(waiting, key=lambda url: [int(number) for number in re.findall(r"\d+", url)])
        waiting = [other for other in waiting if other != url]
        alike = seen[kind_of(url)]
        if url.startswith("/") and url not in alike and len(alike) < 3:
            alike.add(url)
            with CaptureQueriesContext(connection) as queries:
                page = person.open(url)
            page.queries = len(queries)
            assert page.status == 200, page
            yield page
            links = page.soup.select("a[href]:not([download])")
            waiting += [link["href"].partition("#")[0] for link in links]


@pytest.mark.slow
def test_markup_in_any_name_or_story_shows_as_text(db):
    table = Table("ron-d6", name=MARKUP)
    trait = {MARKUP: {"points": 1}}
    start = {
        "advancements": 3,
        "attributes": {MARKUP: "3D"},
        "class_attribute": MARKUP,
        "skills": {MARKUP: {"attribute": MARKUP, "ranks": 4, "specializations": {MARKUP: 1}}},
        "powers": [MARKUP],
        "talents": trait,
        "drawbacks": trait,
    }
    character = table.accept(table.player, MARKUP, story=MARKUP, **start)
    table.player.bring(MARKUP, story=MARKUP, **start)
    table.gm.change_house_rules(creation_only_talents=[MARKUP])
    table.gm.award(character, step("grant_trait", kind="talent", name=f"2{MARKUP}", points=1), story=MARKUP)
    table.player.propose(step("remove_drawback", name=MARKUP), story=MARKUP)
    table.gm.reject(
        table.player.propose(advance(), *pips(MARKUP), gain_talent(f"3{MARKUP}"), story=MARKUP), MARKUP
    )

    table.close_out(MARKUP, recap=MARKUP, gm_notes=MARKUP, party__points="1")
    table.gm.open(character).follow("Details").press(
        "Save", description=MARKUP, notes=MARKUP, gm_notes=MARKUP
    )
    table.gm.open("/queue/").follow("Other answers").press("Comment", text=MARKUP).press(
        "Return with this question", text=MARKUP
    )

    table.gm.open(table.url("counters")).press("Add to every sheet", name=MARKUP)
    table.player.page("character").follow("Add gear").press("Add to the list", name=MARKUP, note=MARKUP)
    stash = table.player.open(table.url("stash"))
    stash.follow("Add gear").press(
        "Add to the list", name=MARKUP, note=MARKUP, count="2", label1=MARKUP, formula1="d6"
    ).follow(MARKUP).press("Hand to")
    table.gm.open(table.url("clocks")).press("Add to the campaign", name=MARKUP, audience="open")
    write(table.gm, MARKUP, text=f"[[{MARKUP}|{MARKUP}]]", secret_text=MARKUP, tags=MARKUP[:30])
    roll = table.player.roll(f"attribute: {MARKUP}", label=MARKUP)

    pages = [*crawl(table.player), *crawl(table.gm), table.player.open(roll)]
    pages.append(table.player.page("character").press(f"Roll {MARKUP}", label=MARKUP))
    pages.append(table.player.page("level_up").press("Send to the GM"))
    pages.append(table.gm.open(table.url("award", "grant_advancement")).press("Grant an advancement"))

    assert len(pages) > 30
    for page in pages:
        assert not page.soup.find(id="injected"), page.url
        assert MARKUP in page or page.url.startswith(("/accounts/", "/api/", "/campaigns/new/")), page.url


def query_counts(table):
    counts = {}
    for person in (table.player, table.gm):
        for page in crawl(person):
            key = (person.user.username, kind_of(page.url))
            counts[key] = max(counts.get(key, 0), page.queries)
    return counts


def grow(table, size):
    for number in range(size):
        person = table.seat(f"player-{size}-{number}")
        table.accept(person, f"Friend {number}", advancements=1)
        person.propose(*talent_advancement())
        person.bring("Hopeful")
        table.accept(table.player, "Another", advancements=1)
        start_campaign(gm=table.gm.user, name="Another", game="ron-d6").seats.create(user=table.player.user)
        seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)
        table.gm.award(table.player.character, step("grant_advancement"), step("award_points", points=1))
        table.gm.approve(table.player.propose(*talent_advancement(f"Old {size} {number}", 1)))
        table.player.submit(spend())
        person.roll("Agility")
        for each in (person, table.player):
            add_gear(character=each.character, actor=each.user, name="Rope")
        loot = add_gear(campaign=table.campaign, actor=person.user, name=f"Loot {size} {number}", count=2)
        hand_over_gear(item=loot, character=person.character, actor=person.user)
        table.gm.open(table.url("clocks")).press("Add to the campaign", name=f"Doom {size} {number}")
        table.close_out(party__points="1")
        table.gm.change_house_rules(toughness_base=size * 10 + number)
        table.gm.open(person.character.proposals.last()).press("Comment", text="Hm.")
        table.gm.award(table.player.character, step("grant_advancement"))
        table.player.propose(*talent_advancement(f"New {size} {number}", 1))


@pytest.mark.slow
def test_no_pages_query_count_grows_with_the_party_the_queue_or_the_history(table):
    grow(table, 1)
    # So that the catch-up has someone to list from the start.
    table.accept(table.other, "Latecomer")
    small = query_counts(table)

    grow(table, 2)

    assert query_counts(table) == small
    assert max(small.values()) <= MAX_QUERIES


@pytest.mark.slow
def test_pages_keep_to_the_content_security_policy(table):
    for page in crawl(table.gm):
        assert "default-src 'none'" in page.response["Content-Security-Policy"]
        assert "unsafe" not in page.response["Content-Security-Policy"]
        assert not page.soup.select("style, [style], script:not([src]), [src^=http]"), page.url
