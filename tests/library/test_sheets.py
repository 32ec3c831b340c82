"""A sheet explains itself, wherever it goes."""

from uuid import uuid4

import pytest

from campaigns.campaign.operations import start_campaign
from campaigns.transfer.importing import import_character
from campaigns.transfer.sharing import share
from tests.api.script import Script
from tests.library.scenes import line_field, readable
from tests.site.pages import Visitor, text_of
from tests.site.table import Table
from tests.steps import step

PATRON = "Someone powerful takes an interest in you."
ABBESS = "the Abbess of Meridian"


@pytest.fixture
def patronised(stocked):
    stocked.gm.award(stocked.player.character, step("grant_trait", kind="talent", name="Patron", points=2))
    return stocked


def lines_page(table, person):
    return person.open(table.player.character).follow("Add lines of your own")


def write(page, text):
    return page.press("Save the lines", {line_field(page, "Patron"): text})


def test_a_description_and_the_own_line_go_into_print_the_share_link_and_the_api(patronised):
    player = patronised.player
    write(lines_page(patronised, player), ABBESS)
    link = share(character=player.character, actor=player.user)

    assert readable(player.page("character")) == {"Patron": f"{ABBESS} {PATRON}"}
    for page in (
        player.page("exports"),
        patronised.other.open(patronised.url("print_party")),
        Visitor().open(link),
    ):
        assert readable(page) == {"Patron": f"{ABBESS} {PATRON}"}
        assert text_of(page.soup.select_one(".glossary")) == f"Patron: {ABBESS} {PATRON}"
    assert Script.of(patronised.other).get(f"/characters/{player.character.pk}")["items"] == [
        {"kind": "talent", "name": "Patron", "description": PATRON, "line": ABBESS, "line_by_gm": False}
    ]


def test_a_stat_at_zero_or_less_has_its_description_unless_it_is_secret(db):
    table = Table.playing('title = "Test"\ngroups.Stats = { names = ["Grit", "Luck", "Doom"], min = -1 }')
    table.accept(table.player, stats={"Luck": -1})
    table.stock_library("Stats|Grit|||||Nerve.", "Stats|Luck|||||Chance.", "Stats|Doom|||secret||The end.")

    assert readable(table.player.page("character")) == {"Grit": "Nerve.", "Luck": "Chance."}


def test_an_edited_description_shows_at_once(patronised):
    patronised.player.page("character")
    patronised.stock_library("talent|Patron|||||A friend at court.")

    assert readable(patronised.player.page("character")) == {"Patron": "A friend at court."}


def test_a_player_cannot_change_a_line_that_the_gm_wrote_until_it_is_cleared(patronised):
    open_already = lines_page(patronised, patronised.player)
    write(lines_page(patronised, patronised.gm), ABBESS)

    assert "The GM wrote the line for Patron" in write(open_already, "the Emperor")
    assert f"Patron: {ABBESS} written by the GM" in lines_page(patronised, patronised.player)
    write(lines_page(patronised, patronised.gm), "")
    assert readable(write(lines_page(patronised, patronised.player), "the Emperor"))["Patron"].startswith(
        "the Emperor"
    )


def test_a_line_from_another_device_is_not_overwritten_unasked(patronised):
    first, second = (lines_page(patronised, patronised.player) for _ in range(2))
    write(first, ABBESS)

    asked = write(second, "the Emperor")

    assert f"Someone else has changed “Patron” to: {ABBESS}." in asked
    assert readable(asked.press("Save the lines"))["Patron"].startswith("the Emperor")


def test_a_line_for_what_has_left_the_sheet_is_given_back(patronised):
    page = lines_page(patronised, patronised.player)
    patronised.gm.award(patronised.player.character, step("lose_trait", kind="talent", name="Patron"))

    assert f"the sheet changed meanwhile: “{ABBESS}”" in write(page, ABBESS)


def test_an_imported_character_keeps_descriptions_and_lines(patronised):
    write(lines_page(patronised, patronised.gm), ABBESS)
    file = patronised.player.page("export_character").response.getvalue()
    elsewhere = start_campaign(gm=patronised.other.user, name="Two", game="ron-d6")

    proposal = import_character(
        campaign=elsewhere, actor=patronised.other.user, data=file, idempotency_key=uuid4()
    )
    copy = patronised.other.approve(proposal).character

    assert readable(patronised.other.open(copy)) == {"Patron": f"{ABBESS} {PATRON}"}
    assert Script.of(patronised.other).get(f"/characters/{copy.pk}")["items"][0]["line_by_gm"] is True
