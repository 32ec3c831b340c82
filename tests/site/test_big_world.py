"""A shared world, in which no page may grow with the number of characters."""

from datetime import timedelta
from functools import partial
from uuid import uuid4

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from campaigns.advancement.awards import award
from campaigns.characters.models import Character
from campaigns.characters.verifying import find_fault
from campaigns.play.gear import add_gear
from campaigns.transfer.zips import party_files
from harness.queries import queries_of
from harness.visits import MAX_QUERIES, clear_caches
from harness.world_visits import world_visits
from harness.worlds import build_world
from tests.site.pages import Page, Visitor, text_of
from tests.steps import step


@pytest.fixture
def world(db):
    """Return a world of 40 characters. The first player has Ada Ash and Ada Brook."""
    return build_world(players=20, gms=2, characters=40, game_sessions=8, tables=4)


def open_as(user, world, name="campaign", **query):
    visitor = Visitor()
    visitor.client.force_login(user)
    return visitor.open(reverse(name, args=[world.campaign.pk], query=query))


def names(page, selector="li.tile[id] h3"):
    return [text_of(each) for each in page.soup.select(selector)]


def columns(page):
    return names(page, ".screen-grid thead a")


def change(characters, **values):
    Character.objects.filter(pk__in=[each.pk for each in characters]).update(**values)


def test_a_world_built_in_bulk_has_ledgers_that_replay(db):
    world = build_world(players=5, characters=7, game_sessions=3, tables=1)

    assert [each.entry_count for each in world.characters] == [4, 3, 3, 3, 3, 3, 3]
    assert {find_fault(each) for each in world.characters} == {""}


def test_a_small_party_has_mine_first_and_no_search_or_pages(db):
    world = build_world(players=6, characters=18, game_sessions=1, tables=1)
    change(world.characters[12:], status=Character.Status.RETIRED)

    page = open_as(world.players[5], world)

    assert names(page)[:3] == ["Finn Ash", "Lior Ash", "Ada Ash"]
    assert len(names(page)) == 12
    assert not page.soup.select("#roster, .pager")
    assert len(columns(open_as(world.gms[0], world, "screen"))) == 12


@pytest.mark.postgres
def test_the_party_page_has_mine_first_and_everyone_on_one_of_its_pages(world):
    change(world.characters[:3], status=Character.Status.RETIRED)
    change(world.characters[3:4], is_private=True)
    pages = [open_as(world.players[19], world)]
    for _ in range(3):
        pages.append(pages[-1].follow("Next"))

    assert names(pages[0])[:3] == ["Teo Ash", "Teo Brook", "Ada Brook"]
    assert [len(names(each)) for each in pages] == [12, 12, 12, 0]
    assert len({name for each in pages for name in names(each)}) == 36
    assert "Retired Ada Ash Bran Ash Cleo Ash" in pages[-1]
    assert "no character here yet" not in pages[-1]


def test_the_party_is_searched_by_character_or_player_whatever_the_case_and_accents(world):
    change(world.characters[3:4], is_private=True)
    world.players[1].first_name = "Zoë"
    world.players[1].save()

    def search(words):
        return open_as(world.players[0], world, search=words)

    assert names(search("ELODIE")) == ["Élodie Ash", "Élodie Brook"]
    assert names(search("zoe brook")) == ["Bran Brook"]
    assert names(search("dov")) == ["Dov Brook"]
    assert "No character or player matches “dov ash”" in search("dov ash")
    assert len(names(open_as(world.players[0], world, page="x", character="y"))) == 12


def test_a_whole_name_is_found_first_and_then_names_that_begin_with_it(world):
    player = world.players[1]
    own = [each.name for each in world.characters if each.player_id == player.pk]
    change(world.characters[5:6], name="Zed")
    change(world.characters[6:7], name="Zedekiah")
    change(world.characters[7:8], name="Old Zed")

    assert names(open_as(world.gms[0], world, search=player.username))[:2] == own
    assert names(open_as(world.gms[0], world, search="zed")) == ["Zed", "Zedekiah", "Old Zed"]


def test_someone_who_walks_in_is_found_and_added_from_the_tables_screen(world):
    page = open_as(world.gms[0], world, "screen").follow("Add someone")
    assert page.soup.select("#arranging[open] #roster")

    found = Page(page.client, page.client.get(page.url.partition("?")[0], {"search": "ada"}))
    assert names(found, "#to-add li") == ["Ada Ash world-0 Coming", "Ada Brook world-0 Add"]

    assert "Ada Brook" in columns(found.press("Add Ada Brook").follow("Open the screen"))


def test_the_journal_and_its_file_name_the_visible_characters_who_played(world):
    change(world.characters[:1], is_private=True)
    change(world.characters[1:2], name="Bran *Ash*")
    others = "Cleo Ash, Dov Ash, Élodie Ash"

    assert f"With Ada Ash, Bran *Ash*, {others}" in open_as(world.gms[0], world, "journal", page=2)
    assert f"With Bran *Ash*, {others}" in open_as(world.players[9], world, "journal", page=2)
    assert rf"With Bran \*Ash\*, {others}." in dict(party_files(world.campaign))["journal.md"]


def test_a_link_to_a_characters_place_in_the_party_finds_its_page(world):
    teo, gm = world.characters[-1], Visitor()
    gm.client.force_login(world.gms[0])

    page = gm.open(teo.url_in_party.partition("#")[0])

    assert page.soup.find(id=f"character-{teo.pk}")
    assert "Page 3 of 4" in page.follow("Previous")


def test_a_gms_page_counts_all_who_wait_and_gives_nothing_to_just_one_page_of_them(db):
    world = build_world("fallen-empire", players=5, characters=30, game_sessions=1, tables=1)

    page = open_as(world.gms[0], world)

    assert text_of(page.soup.select_one("#to-answer p")) == "10 proposals need your answer."
    assert len(names(page, "#goals h3")) == 12
    assert page.soup.select("#other-awards a")
    assert not page.soup.select("#other-awards form")


def test_the_screen_tab_leads_to_the_gms_present_table_or_else_offers_theirs(world):
    assert columns(open_as(world.gms[1], world, "screen")) == [each.name for each in world.characters[5:10]]

    world.campaign.planned_game_sessions.update(starts_at=F("starts_at") + timedelta(days=1))
    page = open_as(world.gms[1], world, "screen")

    assert names(page, "#own-tables a") == ["Expedition 2", "Expedition 4"]
    assert len(columns(page)) == 12
    assert "Page 1 of 4" in page
    found = open_as(world.gms[1], world, "screen", search="teo")
    changed = found.follow("Fate Points").press("Teo Ash's Fate Points: add")
    assert columns(found) == columns(changed) == ["Teo Ash", "Teo Brook"]


def test_printing_people_the_stash_and_the_feed_have_a_few_of_a_big_world(world):
    gm = world.gms[0]
    add_gear(campaign=world.campaign, actor=gm, name="Bell")
    points = world.campaign.system.read_steps([step("award_points", points=1)])
    award(awards=dict.fromkeys(world.characters, points), gm=gm, story="", idempotency_key=uuid4())

    assert "Print 12 sheets" in open_as(gm, world, "print_party")
    assert "Print 2 sheets" in open_as(gm, world, "print_party", search="teo")
    assert len(names(open_as(gm, world, "people"), ".member")) == 20
    assert names(open_as(gm, world, "people", search="WORLD-19"), ".member") == ["world-19"]
    assert len(names(open_as(gm, world, "stash").follow("Bell"), "[name=hand_over]")) == 12
    assert "Teo Ash" in open_as(gm, world, "stash", search="teo").follow("Bell").press("Hand to Teo Ash")
    assert world.characters[19].gear.filter(name="Bell").exists()
    assert "Ada Brook, Bran Brook, Cleo Brook and many others" in open_as(gm, world)


def test_the_feed_never_names_only_some_of_those_who_had_an_award(db):
    world = build_world(players=7, characters=7, game_sessions=1, tables=1)
    for amount in range(1, 5):
        points = world.campaign.system.read_steps([step("award_points", points=amount)])
        party = list(world.campaign.characters.all())
        award(awards=dict.fromkeys(party, points), gm=world.gms[0], story="", idempotency_key=uuid4())

    awarded = names(open_as(world.gms[0], world), ".feed [id^=entry-] b")

    assert [each.count("Ash") for each in awarded] == [7, 7, 7]


@pytest.mark.postgres
def test_no_pages_queries_grow_with_the_world(kept_connection, settings):
    settings.ALLOWED_HOSTS = ["localhost"]

    def queries(name, **size):
        counts = {}
        for visit in world_visits(build_world(name=name, **size)):
            visit.prepare(cold=True)
            counts[visit.page, visit.role] = len(queries_of(visit.send))
        return counts

    just_large = queries("a", players=13, gms=2, characters=13, game_sessions=5, tables=2, pages=30)
    larger = queries("b", players=40, gms=4, characters=100, game_sessions=40, tables=12, pages=150)

    assert len(larger) == 9
    assert {visit: count for visit, count in larger.items() if count > just_large[visit]} == {}


def test_the_busiest_campaign_page_keeps_to_the_limit_on_queries(db):
    world = build_world("fallen-empire", players=7, gms=2, characters=14, game_sessions=1, tables=2)
    undated = world.campaign.planned_game_sessions.create(gm=world.gms[1])
    offered = undated.offered_dates.create(starts_at=timezone.now() + timedelta(days=9))
    offered.ticks.create(seat=world.players[0].seats.get())

    for user in (world.gms[0], world.players[0]):
        visitor = Visitor()
        visitor.client.force_login(user)
        assert "1 can: world-0" in visitor.open(world.campaign)
        clear_caches()
        assert len(queries_of(partial(visitor.open, world.campaign))) <= MAX_QUERIES
