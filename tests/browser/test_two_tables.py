"""Two GMs run their tables on one evening, in a world of a hundred characters."""

from playwright.sync_api import expect

from harness.worlds import TABLE_SIZE, build_world
from tests.site.pages import Visitor

# Counts every press anywhere in the window, across its pages.
COUNT_TAPS = (
    "addEventListener('pointerdown', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1), true)"
)


def test_two_gms_each_run_and_close_out_a_table_of_five_in_under_ten_taps(table_site):
    world = build_world(characters=100, gms=2, tables=2, game_sessions=20)
    tables = [world.characters[:TABLE_SIZE], world.characters[TABLE_SIZE : 2 * TABLE_SIZE]]
    gms = []
    for user, start in zip(world.gms, (world.campaign.get_absolute_url(), "/"), strict=True):
        member = Visitor()
        member.client.force_login(user)
        gms.append(table_site.open_as(member, start))

    for gm, table, points in zip(gms, tables, "12", strict=True):
        gm.page.add_init_script(COUNT_TAPS)
        gm.page.evaluate(COUNT_TAPS)
        gm.tap("Open the screen")
        for part in ("#screen", "#latest-rolls"):
            expect(gm.page.locator(part)).to_contain_text(table[0].name)
            text = gm.page.locator(part).text_content()
            assert [each for each in world.characters if each.name in text] == table
        gm.tap("Close it out")
        expect(gm.page.locator("[name=present]:checked")).to_have_count(TABLE_SIZE)
        for label, typed in (("Recap", "Into the marshes."), ("Character Points", points)):
            gm.page.get_by_label(label, exact=True).click()
            gm.page.keyboard.type(typed)
        gm.tap("Preview")
        gm.sees("Not recorded yet")
    gms[0].check()

    for gm in gms:
        gm.control("Record it").click()

    for gm, user in zip(gms, world.gms, strict=True):
        gm.sees("You closed out game session", f"Run by {user}", "The bell is a mimic.")
        assert int(gm.page.evaluate("sessionStorage.taps")) == 6
    after = world.campaign.characters.order_by("pk")
    gained = [
        now.sheet.character_points - then.sheet.character_points
        for now, then in zip(after, world.characters, strict=True)
    ]
    assert gained == [1] * TABLE_SIZE + [2] * TABLE_SIZE + [0] * 90
    assert not world.campaign.planned_game_sessions.open().exists()
