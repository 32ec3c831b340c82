import pytest
from playwright.sync_api import expect


def close_out(gm, campaign, title, absent=None, **awards):
    gm.open(campaign)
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
    gm.sees("is closed out")


def propose_talent(player, sheet, name, points, story):
    player.open(sheet)
    player.tap("Level up", "Advance to", "Attributes", *["+1 pip: Presence"] * 3, "Talent")
    player.fill("Talent", name)
    player.fill("Points", points)
    player.tap("Add this talent")
    player.fill("The story", story)
    player.tap("Send to the GM")
    player.sees("Waiting for the GM")


@pytest.mark.slow
def test_three_game_sessions_of_one_campaign(site):
    gm, campaign, link = site.start_campaign("Ron D6")
    pat, olly = site.join(link, "pat"), site.join(link, "olly")
    for player, name in ((pat, "Vesna"), (olly, "Oru")):
        player.fill("Character's name", name)
        player.tap("Send to the GM")
    vesna, oru = pat.page.url, olly.page.url
    gm.open("/queue/")
    for box in gm.page.get_by_role("checkbox").all():
        box.check()
    gm.tap("Approve those ticked")
    gm.sees("Approved 2 proposals.")
    # From here on, Olly's page is never loaded again.
    olly.open(campaign)
    olly.page.evaluate("window.sameLoad = true")

    # The first game session: Oru is away, and Vesna asks for too much.
    close_out(gm, campaign, "The Blockade", absent="Oru", Advancements="1", Character_Points="2")
    gm.check()
    olly.sees("#1 The Blockade", "Grant an advancement; Award 2 Character Points")
    expect(olly.page.locator(".tile", has_text="Oru")).not_to_contain_text("to spend")
    pat.open(vesna)
    pat.tap("Spend 1")
    gm.open("/queue/")
    propose_talent(pat, vesna, "Patron", "5", "The countess noticed me in #1.")
    gm.sees("Gain the 5-point talent Patron")
    gm.tap("Counter", "Take back: Gain the")
    gm.fill("Points", "2")
    gm.tap("Add this talent")
    gm.fill("Your message (optional)", "She has only just met you.")
    gm.check()
    gm.tap("Send the counter-offer")
    pat.sees("Back with the player")
    pat.tap("Notices")
    pat.check()
    pat.tap("gail answered Vesna's proposal with a counter-offer")
    pat.check()
    pat.tap("Accept the offer")
    pat.sees("It is on the sheet")
    olly.sees("Gain the 2-point talent Patron")

    # The second: what a proposal needs is held, and a house rule changes while it waits.
    close_out(gm, campaign, "Low Harbour", Advancements="1")
    propose_talent(pat, vesna, "Heiress", "5", "She has no children.")
    pat.tap("Spend 1", "Spend 1")
    pat.sees("Held until then: 1 advancement and 4 Character Points.")
    pat.check()
    pat.tap("Spend 1")
    pat.sees("A waiting proposal needs what this would use.")
    pat.tap("See the proposal")
    pat.sees("Gain the 5-point talent Heiress")
    gm.open(campaign)
    gm.tap("Settings")
    gm.fill("Pips for the attributes option", "2")
    gm.tap("Save settings")
    gm.sees("It would stop being legal.")
    gm.check()
    gm.tap("Save anyway")
    pat.sees("This can't be approved as the sheet stands.")
    olly.sees("Pips for the attributes option: 3 → 2")

    # The third: the first point spent is given back, under all that came after it.
    close_out(gm, campaign, "The Salt Vaults", Character_Points="1")
    gm.open(vesna)
    gm.tap("History")
    gm.tap("Undo", within=gm.page.locator("#entry-2"))
    gm.sees("Undo: Spend 1 Character Point in play", "Character Points 5 → 6")
    gm.fill("Reason", "That roll never needed it.")
    gm.check()
    gm.tap("Undo")
    gm.sees("Undone by entry")
    olly.sees("That roll never needed it.")
    olly.check()
    assert olly.page.evaluate("window.sameLoad")

    pat.open(vesna)
    pat.sees("Novice +2", "Patron 2 points")
    pat.tap("Timeline", "The Blockade")
    pat.sees("At the end of #1 The Blockade")
    expect(pat.page.locator(".sheet")).to_contain_text("Novice +1")
    expect(pat.page.locator(".sheet")).not_to_contain_text("Patron")
    pat.check()
    pat.open(oru)
    pat.tap("First Evening", "Journal")
    pat.check()


@pytest.mark.slow
def test_a_live_page_keeps_what_is_being_typed_and_a_hidden_tab_stops_asking(demo_site):
    gm, player = demo_site.sign_in("gm"), demo_site.sign_in("player2")
    gm.page.clock.install()
    gm.open("/queue/")
    ilse, oru = (gm.page.locator("article", has_text=name) for name in ("Sister Ilse", "Indentured"))
    gm.tap("Reject", within=ilse)
    reason = ilse.get_by_label("Reason, for the player")
    reason.press_sequentially("Not ye")

    player.tap("Oru", "See the proposal", "Withdraw")

    expect(oru).to_have_count(0)
    gm.page.keyboard.type("t.")
    expect(reason).to_have_value("Not yet.")
    expect(reason).to_be_focused()

    gm.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        const real = window.fetch;
        window.polls = 0;
        window.fetch = (...given) => (window.polls++, real(...given));
    }""")
    gm.page.clock.run_for(30_000)
    assert gm.page.evaluate("window.polls") == 0
    with gm.page.expect_request("**/pulse/*"):
        gm.page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.slow
def test_a_live_page_never_turns_the_link_in_focus_into_another(site):
    gm, _, link = site.start_campaign("Ron D6")
    player = site.join(link, "pat")
    player.fill("Character's name", "Vesna")
    player.tap("Send to the GM")
    player.control("History").focus()

    gm.open("/queue/")
    gm.tap("Accept")

    # This tab takes the place where History was.
    expect(player.control("Level up")).to_be_visible()
    expect(player.control("History")).to_be_focused()
