"""One search finds pages, characters, the journal and the library, and only what its reader may read."""

import re

import pytest

from campaigns.campaign.operations import start_campaign
from campaigns.membership.operations import set_shared_players
from campaigns.players.models import User
from campaigns.wiki.operations import add_page, delete_page, reveal_page
from tests.search.scenes import describe, excerpts, found, search, titles, write
from tests.shared_sheets import crews
from tests.site.table import Table
from tests.site.test_recollections import tell


def test_a_player_searches_from_their_sheet_and_follows_each_kind_of_result(table):
    write(table.other, "Low Harbour", "A heron stands on the quay.")
    write(table.other, "Birds", tags=["herons"])
    describe(table.player.character, description="Thin as a heron.")
    table.close_out(recap="We ate the heron.")
    tell(table.other, "The heron was tough.")
    table.campaign.planned_game_sessions.create(title="Revenge", pitch="The herons return.")
    table.stock_library("talent|Heron Stance|1||||Stand on one leg.")

    empty = table.player.page("character").follow("Search the campaign")
    assert "Type a few words" in empty
    assert empty.soup.select_one("[role=search]")["action"] == table.url("search")
    page = search(table.player, "heron")

    assert titles(page) == [
        "Heron Stance",
        "Birds",
        "Low Harbour",
        "Vesna",
        "#1 The Blockade",
        "olly's account of #1 The Blockade",
        "Revenge",
    ]
    for link in page.soup.select(".results a"):
        assert "heron" in table.player.open(link["href"].partition("#")[0]).text.lower()


@pytest.mark.postgres
def test_case_and_accents_are_ignored_both_ways(table, subtests):
    spellings = {
        "Élodie": "elodie",
        "Große Straße": "GROSSE STRASSE",
        "Łódź": "lodz",
        "İzmir": "IZMIR",
        "K\u0131rşehir": "kirsehir",
        "Οδυσσεύς": "ΟΔΥΣΣΕΥΣ",
        "Ёлка": "елка",
        "Zoe\u0308": "ZOË",
    }
    for number, (one, other) in enumerate(spellings.items()):
        write(table.gm, f"One {number}", f"To {one}.")
        write(table.gm, f"Other {number}", f"To {other}.")

    for number, (one, other) in enumerate(spellings.items()):
        with subtests.test(one):
            for query in (one, other):
                page = search(table.player, query)
                assert titles(page) == [f"Other {number}", f"One {number}"]
                assert excerpts(page) == [f"To *{each.replace(' ', '* *')}*." for each in (other, one)]


@pytest.mark.postgres
def test_a_percent_sign_and_an_underscore_are_plain_text(table):
    write(table.gm, "Rum", "50% proof, from cask a_b.")
    write(table.gm, "Fleet", "500 ships, axb and a\\b.")
    table.stock_library("talent|Thrift|1||||Saves 50% more.", "talent|Wealth|1||||500 crowns, a bag.")

    assert found(table.player, "50%") == found(table.player, "%") == ["Rum", "Thrift"]
    assert found(table.player, "a_b") == found(table.player, "_") == ["Rum"]


@pytest.mark.postgres
def test_all_words_must_match_in_any_order_and_the_closest_names_come_first(table):
    write(table.gm, "Old Marta")
    write(table.gm, "Old Marta's cellar")
    write(table.gm, "Marta's aunt", "Very old.")
    write(table.gm, "The inn", "Marta is old.")
    write(table.gm, "Young Marta")
    table.accept(table.other, "Marta the Old")

    assert found(table.player, "marta, OLD") == [
        "Old Marta",
        "Marta the Old",
        "Old Marta's cellar",
        "Marta's aunt",
        "The inn",
    ]


@pytest.mark.postgres
def test_a_character_is_found_by_its_player(table):
    User.objects.filter(username="pat").update(first_name="Zoë")
    table.accept(table.other, "Oru")

    assert found(table.other, "zoe") == found(table.other, "vesna PAT") == ["Vesna"]


@pytest.mark.postgres
def test_secrets_change_nothing_that_a_player_gets(table):
    write(table.gm, "Inn", "A cult meets here.")
    chapel = write(table.gm, "Chapel", "Empty.")
    table.close_out()
    oru, queries = table.accept(table.other, "Oru"), ("cult", "chapel", "chapel cult", "olly", "oru")

    def results(person):
        return [str(search(person, query).soup.find(id="content")) for query in queries]

    before = results(table.player)
    secret = write(table.gm, "The cult", is_secret=True)
    delete_page(page=write(table.gm, "Cult notes"), actor=table.gm.user)
    table.campaign.wiki_pages.filter(pk=chapel.pk).update(secret_text="The cult's.")
    table.campaign.game_sessions.update(gm_notes="The cult is next.")
    table.campaign.planned_game_sessions.create(title="Next", gm_notes="Cult!")
    describe(table.player.character, gm_notes="In the cult.")
    describe(oru, notes="Joined the cult.")
    describe(table.accept(table.other, "Cultist"), is_private=True)
    table.other.bring("Cult recruit")
    table.stock_library("talent|Cult Lore|1||secret||", "talent|Lore|1|Cult Lore|||")
    next_door = start_campaign(gm=table.player.user, name="Next door", game="ron-d6")
    add_page(campaign=next_door, author=table.player.user, title="Another cult")

    assert results(table.player) == before
    assert found(table.other, "cult") == ["Cultist", "Cult recruit", "Inn", "Oru"]
    for_gm = search(table.gm, "cult")
    assert "10 results" in for_gm
    assert "Chapel Page Secret part The cult 's." in for_gm
    assert "The cult Secret page" in for_gm

    reveal_page(page=secret, gm=table.gm.user, seen=secret.gm_fingerprint)

    assert found(table.player, "cult") == ["The cult", "Inn"]


def test_a_shared_sheets_notes_are_found_by_its_players_alone(db):
    table = Table.playing(crews.GAME)
    crews.start(table.player, "Crew", "Lampblacks")
    set_shared_players(character=crews.named(), gm=table.gm.user, players=[table.player.user])
    describe(crews.named(), notes="The vault is next.")

    assert found(table.player, "vault") == found(table.other, "lampblacks") == ["Lampblacks"]
    assert found(table.other, "vault") == []


def test_an_excerpt_is_short_plain_text_around_the_match(table):
    filler = "Rain fell. " * 30
    write(
        table.gm,
        "Log",
        f"# Day 1\n{filler}**<b>Bell</b>** of [[Old Marta|the inn]], [map](https://a.example).{filler}",
    )
    write(table.gm, "東", f"{'雨' * 300}鐘{'雨' * 300}")

    [excerpt] = excerpts(search(table.player, "bell"))
    assert re.fullmatch(r"…[\w. ]{40,50} <b>\*Bell\*</b> of the inn, map\.[\w. ]{60,100}…", excerpt)
    assert excerpts(search(table.player, "鐘")) == [f"…{'雨' * 50}*鐘*{'雨' * 109}…"]


def test_results_come_in_pages(table):
    for number in range(11):
        write(table.gm, f"Ship {number}")
    table.stock_library("talent|Sailor|1||||At home on a ship.")

    first = search(table.player, "ship")

    assert "12 results" in first
    assert len(titles(first)) == 10
    assert titles(first.follow("Next")) == ["Ship 10", "Sailor"]


def test_a_search_that_cannot_find_anything_says_why(table):
    assert "Nothing has all of “kraken”" in search(table.player, "kraken")
    assert "Type a word or a number" in search(table.player, "?!")
    assert "12 words at most" in search(table.player, " ".join("abcdefghijklm"))
    assert "200 characters at most" in search(table.player, "a" * 201)
