"""Decisions while someone else acts at the same time."""

import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP
from tests.site.table import Table
from tests.site.test_level_up import with_talent
from tests.steps import talent_advancement

pytestmark = pytest.mark.slow


@pytest.fixture
def table(table_site):
    return Table.ron_d6()


@pytest.fixture
def proposal(table):
    """Return Vesna's proposal, which has a starting sheet behind it in the queue."""
    proposal = table.player.propose(*talent_advancement())
    table.other.bring("Oru")
    return proposal


def card_of(gm, proposal):
    return gm.page.locator(f"[id=proposal-{proposal.pk}]")


def test_a_proposal_that_changes_while_the_gm_types_is_not_rejected_unseen(table_site, table, proposal):
    gm = table_site.open_as(table.gm, "/queue/")
    card = card_of(gm, proposal)
    gm.tap("Other answers", "Reject", within=card)
    reason = card.get_by_label("Reason, for the player")
    reason.fill("Too strong")

    table.player.open(proposal).follow("Change it").press("Send to the GM", story="A smaller favour.")

    gm.sees("A smaller favour.")
    expect(card).to_have_count(1)
    gm.page.keyboard.type(" for now.")
    card.get_by_role("button", name="Reject", exact=True).click()
    gm.sees("This proposal changed after you opened it")
    expect(reason).to_have_value("Too strong for now.")
    gm.check()
    card.get_by_role("button", name="Reject", exact=True).click()
    expect(card.locator("h2")).to_contain_text("Rejected")


def test_a_proposal_that_is_returned_and_answered_is_listed_once(table_site, table, proposal):
    gm, player = table_site.open_as(table.gm, "/queue/", LAPTOP), table_site.open_as(table.player, proposal)
    gm.tap("Other answers", "Reply", within=card_of(gm, proposal))
    gm.fill("Your message", "Who is she?")
    gm.tap("Return with this question")
    gm.check()
    gm.tap("Back to the queue")
    player.sees("Who is she?")
    player.check()

    player.fill("Your message", "My aunt.")
    player.tap("Send my proposal again")

    gm.sees("My aunt.")
    expect(card_of(gm, proposal)).to_have_count(1)


def test_a_half_typed_reply_outlasts_a_reload_and_a_look_at_the_queue(table_site, table, proposal):
    gm = table_site.open_as(table.gm, proposal)
    gm.tap("Reply")
    gm.fill("Your message", "Half a thought")

    gm.page.reload()
    expect(gm.page.get_by_label("Your message")).to_have_value("Half a thought")
    gm.tap("Queue", "Accept")
    gm.tap("Other answers", within=card_of(gm, proposal))

    expect(gm.page.get_by_label("Your message")).to_have_value("Half a thought")


def test_sent_to_the_gm_goes_when_the_answer_comes(table_site, table):
    player = table_site.open_as(table.player, with_talent(table).url)
    player.page.get_by_label("The story").fill("She owes me.")
    player.check()
    player.tap("Send to the GM")
    player.sees("Sent to the GM.")

    table.gm.reject(table.player.character.proposals.last(), "Not this soon.")

    player.sees("gail rejected your proposal", "Not this soon.")
    expect(player.main).not_to_contain_text("Sent to the GM.")
    player.check()


def test_back_from_a_levels_dice_says_that_it_was_rolled(table_site):
    table = Table("four-color-hack")
    player = table_site.open_as(table.player, table.accept(table.player, xp=20))
    player.tap("Spend now", "Choose and roll")
    player.tick("STR Twice")
    player.tick("Body, now")
    player.tap("Roll the dice")
    player.sees("Level 2!")

    player.page.go_back()

    player.sees("Level 2 was rolled")
    expect(player.control("Roll the dice")).to_have_count(0)
    player.check()


def test_a_refused_reason_and_its_refusal_outlast_the_next_live_refresh(table_site, table, proposal):
    gm = table_site.open_as(table.gm, proposal)
    card = card_of(gm, proposal)
    gm.page.route("**/events/*", lambda route: route.fulfill(status=204))
    gm.tap("Reject", within=card)
    gm.fill("Reason, for the player", "Too strong.", within=card)
    table.player.open(proposal).follow("Change it").press("Send to the GM", story="A smaller favour.")
    card.get_by_role("button", name="Reject", exact=True).click()
    gm.settle()

    table.player.open(proposal).press("Comment", text="Any news?")
    gm.page.unroute_all()

    gm.sees("Any news?", "This proposal changed after you opened it")
    expect(card.get_by_label("Reason, for the player")).to_have_value("Too strong.")


def test_a_card_that_is_typed_in_says_that_it_was_withdrawn_and_keeps_the_words(table_site, table, proposal):
    gm = table_site.open_as(table.gm, proposal)
    card = card_of(gm, proposal)
    gm.tap("Reply", "Reject", within=card)
    gm.fill("Your message", "Half a thought", within=card)
    gm.fill("Reason, for the player", "Too soon", within=card)

    table.player.open(proposal).press("Withdraw").press("Work on these picks again").press("Send to the GM")

    expect(card.locator("h2 .tag")).to_have_text("Withdrawn")
    expect(card.get_by_role("button")).to_have_text(["Comment"])
    expect(card.get_by_label("Your message")).to_have_value("Half a thought")
    gm.page.keyboard.type(", I think.")
    expect(card.get_by_label("Your reason, which wasn't sent")).to_have_value("Too soon, I think.")
    gm.check()


def test_a_card_that_was_answered_goes_on_showing_what_became_of_it(table_site, table, proposal):
    gm = table_site.open_as(table.gm, "/queue/")
    card = card_of(gm, proposal)
    gm.tap("Approve", within=card)

    table.player.open(proposal).press("Comment", text="Thank you.")

    expect(card).to_contain_text("Thank you.")
    expect(card.locator("h2 .tag")).to_have_text("Approved")
    expect(gm.control("Approve", card)).to_have_count(0)
