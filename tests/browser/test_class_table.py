"""A GM pastes a class's table on a phone, and gives a feat its effect."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import PHONE
from tests.game_editor.scenes import add, definition
from tests.game_editor.test_class_tables import FIGHTER
from tests.site.table import Table

pytestmark = pytest.mark.slow

FORM_HEIGHT = "document.querySelector('#editor .card').getBoundingClientRect().bottom + scrollY"


def drop_uploads(route):
    return route.abort() if route.request.is_navigation_request() else route.fallback()


def send_a_file(gm):
    gm.page.get_by_text("Bring in another table").click()
    file = {"name": "grit.csv", "mimeType": "text/csv", "buffer": b"Level,Grit\n1,2\n2,3\n"}
    gm.page.get_by_label("Or choose a file").set_input_files(file)
    gm.control("Read the table").click()


def test_a_class_is_pasted_and_a_feat_is_found_among_hundreds_on_a_phone(table_site):
    table = Table("custom")
    add(table, "a group", name="Abilities", more="STR, DEX")
    gm = table_site.open_as(table.gm, table.url("game_editor"), PHONE)

    gm.tap("Add a class")
    gm.fill("Paste its table", FIGHTER)
    gm.tap("Keep in the draft")
    gm.sees("Nothing is kept yet.", "One more pick of Feats, a new choice, at levels 4 and 5.")
    gm.check()
    gm.fill("Features at level 3", "Parry")
    gm.page.get_by_label("Tricks Known", exact=True).select_option("A number")
    gm.sees("Tricks Known is a new derived number.")
    gm.page.route("**/table/", drop_uploads)
    send_a_file(gm)
    gm.page.wait_for_url("chrome-error://chromewebdata/")
    gm.page.unroute("**/table/")
    gm.open(table.url("class_table"))
    gm.sees("Tricks Known is a new derived number.", "Parry A new feature, from level 3.")
    send_a_file(gm)
    gm.sees("Grit is a new derived number.", "Parry A new feature, from level 3.")
    gm.tap("Keep in the draft")
    gm.sees("Nothing is kept yet. The table doesn't replace Proficiency Bonus, Features,")
    gm.tap("Keep in the draft", "Edit Abilities")
    assert gm.page.evaluate(FORM_HEIGHT) <= 2 * PHONE["height"]
    gm.tap("Back to the whole game", "Edit Feats")
    gm.fill("Names", "\n".join(f"Knack {n}" for n in range(1, 401)))
    gm.tap("Add them")
    gm.check()
    assert gm.page.evaluate(FORM_HEIGHT) <= 2 * PHONE["height"]
    gm.fill("Search Feats", "knack 217")
    gm.tap("Edit Knack 217")
    gm.fill("Adds to", "st")
    expect(gm.page.locator("#name-suggestions option").first).to_have_attribute("value", "STR")
    gm.fill("Adds to", "STR")
    gm.fill("Description", "You are strong.")
    gm.check()
    gm.tap("Keep in the draft")

    assert definition(table)["groups"]["Feats"]["names"]["Knack 217"] == {"adds": {"STR": 1}}
