"""Forms that arrive after the page has moved on, with no JavaScript."""

import pytest
from django.urls import reverse

from tests.site.table import PASSWORD, Table
from tests.site.test_fallen_empire import panel
from tests.site.test_level_up import begin_advancement, three_pips
from tests.steps import step, talent_advancement

TRACKS = ("Equipment", "Mana", "Stress")


@pytest.fixture
def table(db):
    return Table.ron_d6()


def test_a_late_tap_on_a_box_adds_to_what_the_gm_marked(db):
    table = Table("fallen-empire")
    table.accept(table.player, boxes={"stress": 6})
    sheet = table.player.page("character")
    table.gm.open(table.url("screen")).follow("Stress").press("Vesna's Stress: add", amount="3")

    sheet.press("Stress, box 1")

    assert table.player.character.marks["stress"] == 4


def test_a_purchase_that_waited_behind_another_stands_while_its_price_does_and_nobody_else_has_acted(db):
    table = Table("fallen-empire")
    table.accept(table.player, points=20)
    equipment, mana, stress = (panel(table.player, f"Add a box: {each}") for each in TRACKS)
    equipment.press("Buy for 1 point")

    def buy_late(form, **typed):
        request = form.request_for("Buy for 1 point", **typed)
        return table.player.post(*request, headers={"X-Behind-Other-Taps": "1"})

    buy_late(mana)
    assert table.player.sheet.points == 18

    assert "Price: 3 points" in buy_late(equipment, story="And a mule.")
    table.gm.submit(step("add_box", track="mana_burnout"), character=table.player.character)
    assert "changed while this was open" in buy_late(stress)
    assert table.player.sheet.points == 15


def test_a_typed_pick_is_refused_aloud_when_its_form_has_left_the_page(table):
    page = three_pips(begin_advancement(table))
    page.press("Dodge")

    refused = page.press("Learn this power", {"learn_power.name": "Alpha Ray"})

    assert "two options" in refused.soup.select_one(".wizard-bar [role=alert]").get_text()


def test_a_tap_after_the_sign_in_has_expired_leads_back_to_its_page(table):
    sheet = table.player.page("character")
    url, data = sheet.request_for("Fate Points: add")
    table.player.client.logout()

    page = table.player.post(url, data, headers={"Referer": f"http://testserver{sheet.url}"})

    assert "You were signed out, so that wasn't saved." in page
    page = page.press("Sign in", login="pat", password=PASSWORD)
    assert (page.status, page.url) == (200, sheet.url)


def test_a_comment_keeps_the_wording_that_the_gm_typed_for_the_library(table):
    table.player.propose(*talent_advancement())
    page = table.gm.open(reverse("queue")).follow("Other answers")
    wording = page.soup.select_one("[id^=additions-] [name$=description]")["name"]
    request = page.request_for("Comment", {wording: "A rich friend."}, text="Who is it?")

    card = table.gm.post(*request, headers={"HX-Request": "true"})

    assert (card.value(wording), card.value("text")) == ("A rich friend.", "")
