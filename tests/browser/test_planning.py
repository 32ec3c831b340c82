import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_samson_follows_his_plan_as_the_dealer_grants_levels(table_site):
    dealer, campaign, link = table_site.start_campaign("C22")
    player = table_site.join(link, "pat")
    player.fill("Character's name", "Samson")
    player.tap("Begin", "Deck")
    for card in ("5 of clubs", "5 of hearts", "5 of spades"):
        player.page.get_by_label(card).uncheck()
    for card in ("3 of spades", "3 of clubs", "7 of hearts"):
        player.page.get_by_label(card).check()
    player.tap("Review", "Send to the Dealer")
    dealer.open("/queue/")
    dealer.tap("Accept")

    player.tap("Set a goal")
    player.page.get_by_label("3 of spades").uncheck()
    for card in ("5 of spades", "Queen of clubs"):
        player.page.get_by_label(card).check()
    player.check()
    player.tap("Show the route")
    player.sees("The cheapest route: 4 card upgrades")
    expect(player.page.locator(".milestones ul > li")).to_have_count(4)
    player.check()
    player.tap("Keep this goal")
    player.check()
    dealer.open(campaign)
    expect(dealer.page.locator("#goals")).to_contain_text("Queen of clubs")
    dealer.check()

    for done in range(1, 5):
        dealer.open(campaign)
        dealer.tap("Other awards", "Grant a level", "Grant a level")
        player.tap("Take the next steps", "Apply now")
        player.sees(f"{done} of 4 steps")

    player.sees("Reached!", "Queen of clubs")
    expect(player.main.locator("dt:text-is('Level') + dd")).to_have_text("5")
    player.check()
