"""The GM's screen."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.play.gear import add_gear
from harness.sample_campaign import build_sample_campaign
from harness.scripts import SCRIPTS
from tests.site.pages import Visitor, text_of
from tests.steps import step


def grid(person, url, query=""):
    """Return the names over the columns, and each row's cells by its name."""
    soup = person.open(f"{url}?q={query}").soup
    rows = {
        next(row.th.stripped_strings): [text_of(cell.find("output") or cell) for cell in row.find_all("td")]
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

    assert rows["Talents"] == ["Patron 2 points Someone rich owes you.", "", ""]
    assert rows["Gear"] == ["", "", "Rope ×2"]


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


def test_a_change_shows_though_the_row_was_cached(crew):
    grid(crew.gm, crew.url("screen"))
    crew.gm.award(crew.player.character, step("correct", sheet={"attributes": {"Perception": "5D"}}))

    assert grid(crew.gm, crew.url("screen"))[1]["Search"] == ["3D", "(3D+1)", "(5D) ★"]


def test_a_heading_names_the_worst_hurt_first(heroes):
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
