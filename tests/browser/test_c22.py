import pytest
from playwright.sync_api import expect

from tests.browser.person import LAPTOP, PHONE
from tests.rules.test_c22 import SAMSONS_DECK
from tests.site.table import Table
from tests.steps import step

pytestmark = pytest.mark.slow


@pytest.fixture
def table(db):
    """Seat Samson at a C22 table, at level 2 and with a card upgrade to spend."""
    table = Table("c22")
    table.accept(table.player, "Samson", level=2, skill_points=0, card_upgrades=1, deck=SAMSONS_DECK)
    return table


def smallest_card(person):
    return person.page.locator(".tappable .c22-card").evaluate_all(
        "cards => Math.min(...cards.flatMap(card => [card.offsetWidth, card.offsetHeight]))"
    )


def test_a_new_characters_deck_has_large_cards_that_the_keyboard_can_skip(table_site):
    _, _, link = table_site.start_campaign("C22", PHONE)

    player = table_site.join(link, "pat")
    player.fill("Character's name", "Samson")
    player.tap("Begin")
    player.check()
    expect(player.page.get_by_label("5 of clubs")).to_be_hidden()
    player.tap("Deck")
    assert smallest_card(player) >= 44
    player.control("Skip the cards").press("Enter")
    expect(player.page.locator("#past-the-cards")).to_be_focused()
    player.page.keyboard.press("Tab")
    expect(player.control("Back")).to_be_focused()


def test_samson_comes_from_paper_and_the_dealer_grants_him_two_levels(table_site):
    table = Table("c22")
    player = table_site.open_as(table.player, table.url("new_character"))
    player.tap("From paper")
    player.fill("Character's name", "Samson")
    player.fill("Level", "2")
    player.fill("Unspent card upgrades", "1")
    for card in ("5 of clubs", "5 of hearts", "5 of spades"):
        player.page.get_by_label(card).uncheck()
    for card in ("3 of spades", "3 of clubs", "7 of hearts"):
        player.page.get_by_label(card).check()
    expect(player.page.locator("#totals")).to_contain_text("5.00 → 4.90")
    expect(player.page.get_by_text("0 of 20")).to_be_in_viewport()
    assert smallest_card(player) >= 44
    player.check()
    player.tap("Send to the Dealer")

    dealer = table_site.open_as(table.gm, "/queue/")
    dealer.check()
    dealer.tap("Accept")
    for _ in range(2):
        dealer.open(table.url("campaign"))
        dealer.tap("Other awards", "Grant a level", "Grant a level")

    assert (table.player.sheet.level, table.player.sheet.card_upgrades) == (4, 3)
    assert set(table.player.sheet.deck) == set(SAMSONS_DECK)


def test_samson_is_told_why_a_card_is_refused_and_gets_as_far_as_the_jack(table_site, table):
    table.gm.award(table.player.character, step("grant_level"), step("grant_level"))

    player = table_site.open_as(table.player, table.player.character)
    player.tap("Spend now", "Next: Deck", "3 of spades", "4 of spades")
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
    player.tap("Review", "Apply now")

    assert "JH" in table.player.sheet.deck


def test_the_black_joker_gets_samson_his_queen_of_clubs(table_site, table):
    table.gm.award(table.player.character, step("grant_level"), step("grant_level"))
    table.player.submit(
        step("upgrade_card", remove="4S", add="5S"),
        step("upgrade_card", remove="3S", add="4S"),
        step("upgrade_card", add="JH"),
    )

    player = table_site.open_as(table.player, table.player.character)
    player.tap("I drew the Black Joker")
    player.sees("Waiting for the Dealer")

    dealer = table_site.open_as(table.gm, "/queue/")
    dealer.sees("drawing the Black Joker")
    dealer.check()
    dealer.tap("Approve")
    dealer.sees("gail approved it")

    player.page.reload()
    player.tap("Spend now", "Next: Deck", "Jack of hearts", "Queen of clubs", "Review", "Apply now")
    player.sees("Queen of clubs", "23 cards", "2 to Queen")
    player.check()
    player.tap("History")
    player.sees("Replaced the Jack of hearts with the Queen of clubs", "approved by gail")
    player.check()


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (LAPTOP, "light")])
def test_the_demos_samson_spends_his_level(demo_site, viewport, scheme):
    player = demo_site.sign_in("player1", viewport, color_scheme=scheme)
    player.tap("Samson")
    player.check()
    player.tap("Spend now")
    for potential in ("Strength", "Finesse", "Fortitude"):
        player.page.get_by_role("checkbox", name=potential).check()
    player.tap("Raise these Potentials", "Next: Skills", "Strength", "Athletics", "Climb")
    player.tap("Finesse", "Stealth", "Move Silently", "Next: Styles", "A new Style")
    player.tap("Choose a Style", "Choose River")
    player.tap("Something else", within=player.page.locator("#new-style"))
    player.fill("Its first Effect", "Scald")
    player.tap("Learn this Style", "Show Deck", "8 of clubs", "9 of clubs", "7 of hearts")
    player.sees("Raise Climb by a rank, and Athletics with it", "Replace the 7 of hearts with a gold card")
    assert smallest_card(player) >= 44
    player.check()
    player.tap("Review", "Apply now")
    player.sees("more changes.", "Scald", "Move Silently")
