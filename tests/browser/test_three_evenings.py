"""Three game sessions of one Ron D6 campaign, with the pages that stay open meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP
from tests.site.table import Table
from tests.steps import advance, gain_talent, pips, spend

pytestmark = pytest.mark.slow


@pytest.fixture
def table(db):
    table = Table("ron-d6")
    table.accept(table.player, "Vesna")
    table.accept(table.other, "Oru")
    return table


@pytest.fixture
def olly(table_site, table):
    """Keep the campaign's page open for Oru's player, and check afterwards that it was never loaded again."""
    olly = table_site.open_as(table.other, table.campaign)
    olly.page.evaluate("window.sameLoad = true")
    yield olly
    assert olly.page.evaluate("window.sameLoad")


def talent_steps(name, points):
    return [advance(), *pips("Presence"), gain_talent(name, points=points)]


def award_the_first_session(table):
    table.close_out(
        "The Blockade", present=table.player.character.pk, party__advancements="1", party__points="2"
    )


def play_the_first_session(table):
    award_the_first_session(table)
    table.player.submit(spend())
    table.gm.approve(table.player.propose(*talent_steps("Patron", 2)))


def play_two_sessions(table):
    play_the_first_session(table)
    table.close_out("Low Harbour", party__advancements="1")
    table.player.propose(*talent_steps("Heiress", 5))
    for _ in range(2):
        table.player.submit(spend())


def close_out(gm, title, absent=None, **awards):
    gm.tap("Close out a game session")
    gm.fill("Title", title)
    gm.fill("Recap", f"All about **{title}**.")
    for label, value in awards.items():
        gm.fill(label.replace("_", " "), value)
    if absent:
        gm.page.get_by_role("checkbox", name=absent).uncheck()
    gm.tap("Preview")
    gm.check()
    gm.tap("Record it")
    gm.sees("You closed out game session")


def propose_talent(player, name, points, story):
    player.tap("Level up", "Advance to", "Attributes", *["+1 pip: Presence"] * 3, "Show Talent")
    player.fill("Talent", name)
    player.fill("Points", points)
    player.tap("Add this talent", "Review")
    player.fill("The story", story)
    player.tap("Send to the GM")
    player.sees("Waiting for the GM")


def test_the_gm_accepts_two_characters_at_once(table_site):
    gm, _, link = table_site.start_campaign("Ron D6")
    pat, olly = table_site.join(link, "pat"), table_site.join(link, "olly")
    for player, name in ((pat, "Vesna"), (olly, "Oru")):
        player.fill("Character's name", name)
        player.tap("Begin", "Review", "Send to the GM")

    gm.open("/queue/")
    for box in gm.page.get_by_role("checkbox").all():
        box.check()
    gm.tap("Approve those ticked")
    gm.sees("You approved 2 proposals.")


def test_a_close_out_awards_only_those_who_were_there(table_site, table, olly):
    gm = table_site.open_as(table.gm, table.campaign, LAPTOP)
    close_out(gm, "The Blockade", absent="Oru", Advancements="1", Character_Points="2")
    gm.check()
    olly.sees("#1 The Blockade", "Earned an advancement; Earned 2 Character Points")
    expect(olly.page.locator(".tile", has_text="Oru")).not_to_contain_text("to spend")


def test_vesna_asks_for_too_much_and_accepts_a_counter_offer(table_site, table, olly):
    award_the_first_session(table)
    pat = table_site.open_as(table.player, table.player.character)
    pat.tap("Spend 1")
    gm = table_site.open_as(table.gm, "/queue/", LAPTOP)
    propose_talent(pat, "Patron", "5", "The countess noticed me in #1.")

    gm.sees("Gain the 5-point talent Patron")
    gm.tap("Other answers", "Counter", "Take back: Gain the")
    gm.fill("Points", "2")
    gm.tap("Add this talent")
    gm.fill("Your message (optional)", "She has only just met you.")
    gm.check()
    gm.tap("Send the counter-offer")

    pat.sees("Returned to you")
    pat.tap("Notices")
    pat.check()
    pat.tap("gail answered Vesna's proposal with a counter-offer")
    pat.check()
    pat.tap("Accept the offer")
    pat.sees("It is on the sheet")
    olly.sees("Gained the 2-point talent Patron")


def test_the_points_that_a_waiting_proposal_needs_cannot_be_spent(table_site, table):
    play_the_first_session(table)
    gm = table_site.open_as(table.gm, table.campaign, LAPTOP)
    close_out(gm, "Low Harbour", Advancements="1")

    pat = table_site.open_as(table.player, table.player.character)
    propose_talent(pat, "Heiress", "5", "She has no children.")
    pat.tap("Spend 1", "Spend 1")
    pat.sees("Held until then: 1 advancement and 4 Character Points.")
    pat.check()
    pat.tap("Spend 1")
    pat.sees("A waiting proposal needs what this would use.")
    pat.tap("See the proposal")
    pat.sees("Gain the 5-point talent Heiress")


def test_a_house_rule_changes_while_a_proposal_waits(table_site, table, olly):
    play_two_sessions(table)
    pat = table_site.open_as(table.player, table.player.character)
    pat.tap("See the proposal")

    gm = table_site.open_as(table.gm, table.campaign, LAPTOP)
    gm.tap("Settings")
    gm.fill("Attribute pips per advancement", "2")
    gm.tap("Save settings")
    gm.sees("It would break the rules.")
    gm.check()
    gm.tap("Save anyway")

    pat.sees("This can't be approved as the sheet stands.")
    olly.sees("Attribute pips per advancement: 3 → 2")


def test_the_gm_gives_back_a_point_that_was_spent_two_sessions_ago(table_site, table, olly):
    play_two_sessions(table)
    table.gm.change_house_rules(attribute_pips=2)
    gm = table_site.open_as(table.gm, table.campaign, LAPTOP)
    close_out(gm, "The Salt Vaults", Character_Points="1")

    gm.open(table.player.character.get_absolute_url())
    gm.tap("History")
    gm.tap("Undo", within=gm.page.locator("#entry-2"))
    gm.sees("Undo “Spent 1 Character Point in play”", "Character Points 5 → 6")
    gm.fill("Reason", "That roll never needed it.")
    gm.check()
    gm.tap("Undo")
    gm.sees("Undone by entry")
    olly.sees("That roll never needed it.")
    olly.check()


def test_the_timeline_shows_vesna_as_she_was_after_the_first_session(table_site, table):
    play_two_sessions(table)
    table.gm.change_house_rules(attribute_pips=2)
    table.close_out("The Salt Vaults", party__points="1")
    undo_form = table.gm.open(f"/characters/{table.player.character.pk}/history/2/undo/")
    assert "Undone by entry" in undo_form.press("Undo", reason="That roll never needed it.")

    pat = table_site.open_as(table.player, table.player.character)
    pat.sees("Novice +2", "Patron 2 points")
    pat.tap("History", "Timeline", "The Blockade")
    pat.sees("At the end of #1 The Blockade")
    expect(pat.page.locator(".sheet")).to_contain_text("Novice +1")
    expect(pat.page.locator(".sheet")).not_to_contain_text("Patron")
    pat.check()
    pat.open(table.other.character.get_absolute_url())
    pat.tap("The Cinder Run", "Journal")
    pat.sees("The Blockade", "Low Harbour", "The Salt Vaults")
    pat.check()


def test_a_live_page_keeps_what_is_being_typed_and_a_hidden_tab_stops_asking(demo_site):
    gm, player = demo_site.sign_in("gm"), demo_site.sign_in("player2")
    gm.page.clock.install()
    gm.open("/queue/")
    ilse, count = gm.page.locator("article", has_text="Sister Ilse"), gm.page.locator("#nav-queue .count")
    waiting = int(count.inner_text())
    gm.tap("Other answers", within=ilse)
    gm.tap("Reject")
    reason = gm.page.get_by_label("Reason, for the player")
    reason.press_sequentially("Not ye")

    player.tap("Oru", "See the proposal", "Withdraw")

    expect(count).to_have_text(str(waiting - 1))
    gm.page.keyboard.type("t.")
    expect(reason).to_have_value("Not yet.")
    expect(reason).to_be_focused()

    gm.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    requests = []
    gm.page.on("request", lambda request: requests.append(request.url))
    gm.page.clock.run_for(120_000)
    player.tap("Work on these picks again", "Send to the GM")
    gm.page.wait_for_timeout(1000)
    assert requests == []
    with gm.page.expect_request("**/events/*"):
        gm.page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")


def test_a_live_page_never_turns_the_link_in_focus_into_another(table_site):
    gm, _, link = table_site.start_campaign("Ron D6")
    player = table_site.join(link, "pat")
    player.fill("Character's name", "Vesna")
    player.tap("Begin", "Review", "Send to the GM")
    player.control("History").focus()

    gm.open("/queue/")
    gm.tap("Accept")

    # This tab takes the place where History was.
    expect(player.control("Level up")).to_be_visible()
    expect(player.control("History")).to_be_focused()
