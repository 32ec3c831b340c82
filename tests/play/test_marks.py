"""Marks on the sheet, the table's own counters, and what is noted for the close-out."""

import pytest

from campaigns.play import counters
from campaigns.play.marks import marks_of
from tests.steps import step


def marks(person):
    return {each.mark.label: str(each) for each in marks_of(person.character)}


def add_counter(table, name, **typed):
    page = table.gm.open(table.url("counters"))
    return page.press("Add to every sheet", name=name, **typed)


def test_seven_damage_is_taken_in_one_go_and_shown_on_the_tile_and_the_card(heroes):
    page = heroes.player.page("character").press("Body: subtract", amount="7")

    assert page.soup.select_one(".scores .body output").get_text() == "13/20"
    assert len(page.soup.select("[name=key][value=body]")) == 1
    assert "Body 13/20 Spirit 10/10" in heroes.other.open(heroes.campaign)


def test_two_peoples_damage_adds_up_and_stops_at_either_end(heroes):
    sheet, screen = heroes.player.page("character"), heroes.gm.open(heroes.url("screen")).follow("Body")

    sheet.press("Body: subtract", amount="7")
    assert screen.press("Bee Girl's Body: subtract", amount="5").url == screen.url
    assert marks(heroes.player)["Body"] == "8/20"

    sheet.press("Body: subtract", amount="999")
    sheet.press("Body: add", amount="3")
    assert marks(heroes.player)["Body"] == "3/20"


@pytest.mark.parametrize("amount", ["seven", "-7", "0", "1.5", "9" * 30])
def test_an_amount_that_is_no_whole_number_changes_nothing(heroes, amount):
    request = heroes.player.page("character").request_for("Body: subtract", amount=amount)

    page = heroes.player.post(*request, headers={"HX-Request": "true"})

    assert ("Type a whole number" in page, page.value("amount")) == (True, amount)
    assert "Type a whole number" in heroes.player.post(*request)
    assert marks(heroes.player)["Body"] == "20/20"


def test_a_track_is_ticked_where_it_is_drawn_and_only_its_plus_buys(empire):
    empire.player.submit(step("split_harm", severity="lesser"))

    page = empire.player.page("character").press("Lesser harm, box 2")

    [track] = [each for each in page.soup.select(".fe-track") if "Lesser harm" in each.get_text()]
    boxes = [(box["aria-pressed"], "joined" in box["class"]) for box in track.select("button.box")]
    assert boxes == [("true", False), ("true", True), ("false", False)]
    assert not track.select("summary .box")
    assert "Lesser harm 2/3" in empire.other.open(empire.campaign)


def test_a_card_shows_marks_and_not_the_decks_average(cards):
    page = cards.other.open(cards.campaign)

    assert ("Recovery used 0/2" in page, "average" in page) == (True, False)


@pytest.mark.parametrize("game", ["table", "cards", "heroes", "empire"])
def test_a_gm_adds_a_track_to_any_game(request, game):
    table = request.getfixturevalue(game)
    table.player.page("character")
    add_counter(table, "Sanity", show="remaining", maximum="50")
    add_counter(table, "Scars", show="boxes", maximum="3")

    table.player.page("character").press("Sanity: subtract", amount="6").press("Scars, box 2")

    for page in (table.other.open(table.player.character), table.other.open(table.campaign)):
        assert ("Sanity 44/50" in page, "Scars 2/3" in page) == (True, True)
    assert "Scars 2 when printed" in table.player.page("exports")


def test_a_counters_numbers_follow_a_new_name_and_outlast_its_removal(table):
    add_counter(table, "Wounds")
    table.player.page("character").press("Wounds: add", amount="3")

    page = table.gm.open(table.url("counters")).press("Save", name="Раны", maximum="5")
    assert marks(table.player)["Раны"] == "3/5"

    page.press("Remove")
    assert list(marks(table.player)) == ["Fate Points"]
    add_counter(table, "раны")
    assert marks(table.player)["раны"] == "3"


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("fate points", {}, "has Fate Points already"),
        ("WOUNDS", {}, "has Wounds already"),
        ("Luck", {"show": "boxes"}, "Say how many boxes"),
    ],
)
def test_a_counter_that_is_refused_stays_in_its_form(table, name, typed, cause):
    add_counter(table, "Wounds")

    page = add_counter(table, name, **typed)

    assert cause in page
    assert page.soup.select_one("#counter-new [name=name]")["value"] == name


def test_there_is_a_most(table, monkeypatch):
    monkeypatch.setattr(counters, "MAX_COUNTERS", 1)
    add_counter(table, "Wounds")

    assert "which is the most" in add_counter(table, "Luck")


def test_a_counter_that_someone_else_changed_is_not_overwritten(table):
    first = add_counter(table, "Wounds")
    table.gm.open(table.url("counters")).press("Save", maximum="5")

    assert "Someone else has changed" in first.press("Save", maximum="9")
    assert marks(table.player)["Wounds"] == "0/5"


def test_a_noted_bonus_die_fills_in_the_close_out_which_clears_it(heroes):
    heroes.player.page("character").press("Highest Bonus Hero Die: d10").press("Body: subtract")
    assert (
        heroes.gm.open(heroes.url("close_out")).value(f"each{heroes.player.character.pk}.bonus_die") == "d10"
    )

    heroes.close_out()

    assert heroes.player.sheet.xp == 3
    assert marks(heroes.player) == {"Body": "19/20", "Spirit": "10/10", "Highest Bonus Hero Die": "none"}


def test_a_die_that_is_noted_while_the_close_out_is_open_is_not_cleared_unseen(heroes):
    previewed = heroes.gm.open(heroes.url("close_out")).press("Preview", title="One")
    heroes.player.page("character").press("Highest Bonus Hero Die: d20")

    page = previewed.press("Record it")
    assert "Bee Girl's sheet now notes d20" in page

    page.press("Preview", {f"each{heroes.player.character.pk}.bonus_die": "d20"}).press("Record it")
    assert heroes.player.sheet.xp == 4
