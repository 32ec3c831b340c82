"""A live refresh shows what others did, and disturbs nothing that the user is doing."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def gm(demo_site):
    """Sign in the GM, and open the queue."""
    return demo_site.sign_in("gm", at="/queue/")


@pytest.fixture
def player(demo_site):
    """Sign in Oru's player, and open the waiting proposal."""
    player = demo_site.sign_in("player2")
    player.tap("Oru", "See the proposal")
    return player


def orus_card(gm):
    return gm.page.locator("article", has_text="Indentured")


def ilses_card(gm):
    return gm.page.locator("article", has_text="Sister Ilse")


def comment(person, text):
    person.tap("Reply")
    person.fill("Your message", text)
    person.tap("Comment")


def test_a_tick_and_an_open_disclosure_survive_a_change_to_their_card(gm, player):
    card = orus_card(gm)
    card.get_by_role("checkbox").check()
    comment(player, "Any news?")
    expect(card).to_contain_text("Any news?")
    expect(card.get_by_role("checkbox")).to_be_checked()

    gm.tap("Other answers", "Reject", within=card)
    player.fill("Your message", "Still there?")
    player.tap("Comment")

    expect(card).to_contain_text("Still there?")
    expect(card.get_by_label("Reason, for the player")).to_be_visible()


def test_a_tick_does_not_carry_over_to_another_revision(gm, player):
    card = orus_card(gm)
    card.get_by_role("checkbox").check()

    player.tap("Change it")
    player.page.get_by_label("The story").fill("I paid it all back.")
    player.tap("Send to the GM")

    expect(card).to_contain_text("I paid it all back.")
    expect(card.get_by_role("checkbox")).not_to_be_checked()


def test_the_button_in_focus_never_turns_into_another(gm, player):
    player.control("Withdraw").focus()

    gm.tap("Other answers", "Reject", within=orus_card(gm))
    gm.fill("Reason, for the player", "Not yet.", within=orus_card(gm))
    orus_card(gm).get_by_role("button", name="Reject", exact=True).click()

    expect(player.control("Work on these picks again")).to_be_visible()
    expect(player.page.locator("button:focus")).to_have_count(0)


def test_a_typed_reply_stays_when_its_proposal_leaves_the_queue(gm, player):
    count = gm.page.locator("#nav-queue .count")
    waiting = int(count.inner_text())
    gm.tap("Other answers", "Reply", within=orus_card(gm))
    gm.fill("Your message", "Half a thought", within=orus_card(gm))

    player.tap("Withdraw")

    expect(count).to_have_text(str(waiting - 1))
    expect(orus_card(gm).get_by_label("Your message")).to_have_value("Half a thought")


def test_a_card_that_was_just_answered_stays_when_it_leaves_the_queue(gm, player):
    gm.tap("Approve", within=ilses_card(gm))

    player.tap("Withdraw")

    expect(orus_card(gm)).to_have_count(0)
    expect(ilses_card(gm)).to_contain_text("It is on the sheet.")


def test_a_refresh_that_was_fetched_before_ones_own_request_is_dropped(gm, player):
    held = []
    gm.page.route("**/queue/", lambda route: held.append((route, route.fetch())))
    player.tap("Withdraw")
    while not held:
        gm.page.wait_for_timeout(100)

    gm.tap("Approve", within=ilses_card(gm))
    route, stale_page = held[0]
    # The page asks again only once it has dealt with the stale answer.
    with gm.page.expect_request("**/events/*"):
        route.fulfill(response=stale_page)

    expect(ilses_card(gm)).to_contain_text("It is on the sheet.")
    expect(orus_card(gm)).to_have_count(1)
    gm.page.unroute_all(behavior="ignoreErrors")
