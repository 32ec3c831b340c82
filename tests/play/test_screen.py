"""The GM's screen."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.play.gear import add_gear
from campaigns.play.marks import change_mark
from harness.sample_campaign import build_sample_campaign
from harness.scripts import SCRIPTS
from tests.play.tracks_game import GAME, add_wagon
from tests.site.pages import Visitor, text_of
from tests.site.table import Table
from tests.steps import step


def grid(person, url, query=""):
    """Return the names over the columns, and each row's cells by its name."""
    soup = person.open(f"{url}?q={query}").soup
    rows = {
        next(row.th.stripped_strings): [text_of(cell) for cell in row.find_all("td")]
        for row in soup.select(".screen-grid tr:has([scope=row])")
    }
    return [text_of(each) for each in soup.select(".screen-grid thead a")], rows


@pytest.fixture
def crew(table):
    search = {"attribute": "Perception", "ranks": 1, "specializations": {"Tracks": 1}}
    table.accept(table.other, "Oru", skills={"Search": search}, talents={"Patron": {"points": 2}})
    table.accept(table.seat("tam"), "Tam", attributes={"Perception": "3D+1"})
    return table


def test_the_best_search_may_be_someone_without_the_skill(crew):
    party, rows = grid(crew.gm, crew.url("screen"))

    assert party == ["Oru", "Tam", "Vesna"]
    assert rows["Search"] == ["3D", "(3D+1) ★", "(2D)"]
    assert rows["Search (Tracks)"] == ["4D ★", "(3D+1)", "(2D)"]
    assert (rows["Willpower"], rows["Advancements"]) == (["2D"] * 3, ["0", "0", "1"])


def test_talents_come_with_their_descriptions_and_gear_with_its_count(crew):
    crew.stock_library("talent|Patron|||||Someone *rich* owes you.")
    add_gear(character=crew.player.character, actor=crew.player.user, name="Rope", count=2)

    _, rows = grid(crew.gm, crew.url("screen"))

    assert (rows["Talents"], rows["Gear"]) == (["Patron (2 points)", "", ""], ["", "", "Rope ×2"])
    assert "Patron 2 points Someone rich owes you." in crew.gm.open(crew.url("screen")).follow("Talents")


def test_only_the_row_that_is_opened_has_buttons_and_the_filter_stays(road):
    page = road.gm.open(road.url("screen") + "?q=vesna")
    assert not page.soup.select(".screen-grid form")

    page = page.follow("Sanity").press("Vesna's Sanity: subtract")

    [opened] = page.soup.select(".screen-grid th [open]")
    [form] = opened.find_parent("tr").select("form")
    assert (page.soup.select(".screen-grid form"), text_of(form.output)) == ([form], "29/99")


def test_a_row_of_zeros_is_left_out_unless_the_filter_names_it(crew):
    assert "Advancements" not in grid(crew.gm, crew.url("screen"), "oru, tam")[1]
    assert grid(crew.gm, crew.url("screen"), "oru, tam, advancements")[1] == {"Advancements": ["0", "0"]}


@pytest.mark.parametrize(
    ("query", "party", "names"),
    [
        ("SEARCH", ["Oru", "Tam", "Vesna"], ["Search", "Search (Tracks)"]),
        ("patron, fate", ["Oru", "Tam", "Vesna"], ["Fate Points", "Talents"]),
        ("vesna, oru, tough", ["Oru", "Vesna"], ["Toughness"]),
        ("dragon", [], []),
    ],
)
def test_a_filter_picks_out_rows_or_characters(crew, query, party, names):
    shown, rows = grid(crew.gm, crew.url("screen"), query)

    assert (shown, list(rows)) == (party, names)


def test_a_characters_name_comes_before_a_part_of_a_rows_name(crew):
    crew.accept(crew.seat("arch"), "Arch Mallory")

    assert grid(crew.gm, crew.url("screen"), "arch")[0] == ["Arch Mallory"]
    assert list(grid(crew.gm, crew.url("screen"), "earch")[1]) == ["Search", "Search (Tracks)"]


def test_a_change_shows_though_the_row_was_cached(crew):
    grid(crew.gm, crew.url("screen"))
    crew.gm.award(crew.player.character, step("correct", sheet={"attributes": {"Perception": "5D"}}))

    assert grid(crew.gm, crew.url("screen"))[1]["Search"] == ["3D", "(3D+1)", "(5D) ★"]


def test_a_wide_screens_heading_names_the_worst_hurt_first(heroes, monkeypatch):
    monkeypatch.setattr("campaigns.pages.screen.MAX_AT_A_GLANCE", 2)
    heroes.accept(heroes.other, "Rivet", body=10)
    heroes.accept(heroes.seat("tam"), "Lumen")
    heroes.player.page("character").press("Body: subtract", amount="7")
    heroes.other.page("character").press("Body: subtract", amount="6")

    page = heroes.gm.open(heroes.url("screen"))

    assert "Body Rivet 4/10, Bee Girl 13/20" in page
    assert len(page.soup.select("td.marked")) == 2


def test_a_game_that_says_nothing_of_the_screen_gets_its_facts(lantern):
    lantern.accept(lantern.player)

    assert "Oil" in grid(lantern.gm, lantern.url("screen"))[1]


@pytest.mark.parametrize("game", SCRIPTS)
@pytest.mark.slow
@pytest.mark.postgres
def test_every_game_has_a_screen_whose_queries_do_not_grow_with_the_party(db, game):
    counts = []
    for size in (1, 4):
        sample, gm = build_sample_campaign(game, characters=size, entries=0, name=f"of-{size}"), Visitor()
        gm.client.force_login(sample.gm)
        with CaptureQueriesContext(connection) as queries:
            party, rows = grid(gm, f"/campaigns/{sample.campaign.pk}/screen/")
        counts.append(len(queries))
        assert (len(party), len(rows) > 5) == (size, True)

    assert counts[0] == counts[1] <= 12


def hurt(table):
    return text_of(table.gm.open(table.url("screen")).soup.select_one("#hurt"))


def red(table):
    cells = table.gm.open(table.url("screen")).soup.select("td.marked")
    return [next(cell.parent.th.stripped_strings) for cell in cells]


def mark(person, key, by):
    change_mark(character=person.character, actor=person.user, key=key, by=by)


@pytest.fixture
def road(db):
    table = Table.playing(GAME)
    table.accept(table.player, "Vesna", stats={"Grit": 3})
    table.accept(table.other, "Oru", stats={"Wits": 4})
    return table


def test_only_harm_says_who_is_hurt_and_a_track_at_its_start_is_none(road):
    mark(road.other, "slots", 1)
    assert (hurt(road), red(road)) == ("Nobody is hurt.", [])
    assert grid(road.gm, road.url("screen"), "hurt") == ([], {})

    mark(road.player, "hit_points", -9)
    assert grid(road.gm, road.url("screen"), "Hurt") == (
        ["Vesna"],
        {"Hit points": ["3/12"], "Sanity": ["30/99"]},
    )

    mark(road.other, "sanity", -1)
    assert hurt(road) == "Hurt Vesna Hit points 3/12 Oru Sanity 19/99"
    assert red(road) == ["Hit points", "Sanity"]


def test_every_used_track_is_red_until_something_is_marked_as_harm(cards):
    mark(cards.player, "recovery", 1)
    assert red(cards) == ["Recovery used"]
    hint = cards.gm.open(cards.url("screen")).soup.select_one("#no-harm")
    assert hint.a["href"] == cards.url("counters")

    cards.gm.open(cards.url("counters")).press("Add to every sheet", name="Wounds", harm="on")
    mark(cards.player, "table-wounds", 2)
    assert (hurt(cards), red(cards)) == ("Hurt Samson Wounds 2", ["Wounds"])


def test_fallen_empires_harm_is_harm_and_its_equipment_is_not(empire):
    mark(empire.player, "equipment", 1)
    mark(empire.player, "lesser", 1)

    assert hurt(empire) == "Hurt Maren Lesser harm 1/2"


def test_a_skill_that_nobody_has_shows_who_is_best_without_it(crew):
    crew.stock_library("skill|Dowsing||||Perception|")
    url = crew.url("screen")

    assert grid(crew.gm, url, "dowsing")[1] == {"Dowsing": ["(2D)", "(3D+1) ★", "(2D)"]}
    assert "Dodge by Agility" in crew.gm.open(f"{url}?q=dodge")
    assert grid(crew.gm, url, "vesna, search") == (["Vesna"], {"Search": ["(2D)"]})


def test_a_stat_that_no_sheet_shows_goes_by_its_parent_or_its_score(road):
    road.stock_library("Skills|Haggle||||Wits|")

    assert grid(road.gm, road.url("screen"), "climb, haggle, herbs")[1] == {
        "Climb": ["(2)", "(3) ★"],
        "Haggle": ["(4) ★", "(2)"],
        "Herbs": ["(40) ★", "(20)"],
    }


@pytest.mark.parametrize(
    ("game", "row", "words"),
    [
        ("cards", "skill|Juggle||||Finesse|", "Juggle by Finesse"),
        ("heroes", "skill|Juggle||||DEX|", "Juggle by DEX"),
        ("empire", "detail|Juggle||||mental|", "Juggle by Mental"),
    ],
)
def test_the_other_games_go_by_the_skills_parent(request, game, row, words):
    table = request.getfixturevalue(game)
    table.stock_library(row)

    assert words in table.gm.open(table.url("screen") + "?q=juggle")


def test_a_shared_sheet_has_its_own_table_and_no_part_in_the_partys_counters_or_rest(road):
    wagon = add_wagon(road)
    road.gm.open(road.url("counters")).press("Add to every sheet", name="Wounds")
    road.gm.open(road.url("screen") + "?q=bess").follow("Hit points").press("Old Bess's Hit points: subtract")

    page = road.gm.open(road.url("screen")).press("Long rest for the party")

    party, shared = map(text_of, page.soup.select(".screen-grid"))
    assert (wagon.name in party, "Wounds" in party, "Wounds" in shared) == (False, True, False)
    assert ("Old Bess the whole party" in shared, "7/8" in shared) == (True, True)
    assert grid(road.gm, road.url("screen"), "bess")[0] == ["Old Bess"]
