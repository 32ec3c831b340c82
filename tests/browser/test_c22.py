import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP, PHONE


def smallest_card(person):
    return person.page.locator(".tappable .c22-card").evaluate_all(
        "cards => Math.min(...cards.flatMap(card => [card.offsetWidth, card.offsetHeight]))"
    )


@pytest.mark.slow
def test_samson_gets_to_his_queen_of_clubs(site):
    dealer, campaign, link = site.start_campaign("C22", PHONE)

    player = site.join(link, "pat")
    player.check()
    expect(player.page.get_by_label("5 of clubs")).to_be_hidden()
    player.tap("Change the deck")
    assert smallest_card(player) >= 44
    player.control("Skip the cards").press("Enter")
    expect(player.page.locator("#past-the-cards")).to_be_focused()
    player.page.keyboard.press("Tab")
    expect(player.control("Send to the Dealer")).to_be_focused()
    player.tap("From paper")
    player.fill("Character's name", "Samson")
    player.fill("Level", "2")
    player.fill("Unspent card upgrades", "1")
    for card in ("5 of clubs", "5 of hearts", "5 of spades"):
        player.page.get_by_label(card).uncheck()
    for card in ("3 of spades", "3 of clubs", "7 of hearts"):
        player.page.get_by_label(card).check()
    expect(player.page.locator("#totals")).to_contain_text("5.00 → 4.90")
    expect(player.page.get_by_role("row", name="Skill points 0 0 20")).to_be_in_viewport()
    assert smallest_card(player) >= 44
    player.check()
    player.tap("Send to the Dealer")

    dealer.open("/queue/")
    dealer.check()
    dealer.tap("Accept")
    for _ in range(2):
        dealer.open(campaign)
        dealer.tap("Grant a level", "Grant a level")

    player.page.reload()
    player.tap("Spend now", "3 of spades", "4 of spades")
    player.sees("All four 4s are in your deck, and no card can be there twice. Replace one of them first.")
    expect(player.page.get_by_role("alert")).to_be_in_viewport()
    player.tap("Keep it", "4 of spades", "5 of diamonds")
    player.sees("The 5 of diamonds is in your deck, and no card can be there twice.")
    expect(player.control("5 of diamonds")).to_be_focused()
    expect(player.control("5 of diamonds")).to_be_in_viewport()
    assert smallest_card(player) >= 44
    player.check()
    player.tap("5 of spades", "3 of spades", "4 of spades", "Jack of hearts")
    player.sees("4.90 → 5.29", "2 to 8 → 2 to Jack")
    player.tap("Jack of hearts", "Queen of clubs")
    player.sees("The Queen of clubs costs 1 card upgrade, and you have 0.")
    player.check()
    player.tap("Apply now", "I drew the Black Joker")
    player.sees("Waiting for the Dealer")

    dealer.open("/queue/")
    dealer.sees("drawing the Black Joker")
    dealer.check()
    dealer.tap("Approve")
    dealer.sees("gail approved it")

    player.page.reload()
    player.tap("Spend now", "Jack of hearts", "Queen of clubs", "Apply now")
    player.sees("Queen of clubs", "23 cards", "2 to Queen")
    player.check()
    player.tap("History")
    player.sees("Replace the Jack of hearts with the Queen of clubs", "approved by gail")
    player.check()


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")])
@pytest.mark.slow
def test_the_demos_samson_spends_his_level(demo_site, viewport, scheme):
    player = demo_site.sign_in("player1", viewport, color_scheme=scheme)
    player.tap("Samson")
    player.check()
    player.tap("Spend now")
    for potential in ("Strength", "Finesse", "Fortitude"):
        player.page.get_by_role("checkbox", name=potential).check()
    player.tap("Raise these Potentials", "Athletics", "Climb", "Stealth", "Move Silently", "A new Style")
    player.fill("New Style", "Steam")
    player.fill("Its first Effect", "Scald")
    player.tap("Learn this Style", "8 of clubs", "9 of clubs", "7 of hearts")
    player.sees("Raise Climb by a rank, and Athletics with it", "Replace the 7 of hearts with a gold card")
    assert smallest_card(player) >= 44
    player.check()
    player.tap("Apply now")
    player.sees("Done.", "Scald", "Move Silently")
