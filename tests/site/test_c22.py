"""C22's pages, with no JavaScript."""

import pytest
from django.urls import reverse

from tests.rules.test_c22 import ATHLETICS, FIRE, SAMSONS_DECK
from tests.site.table import Table
from tests.steps import step


@pytest.fixture
def table(db):
    table = Table("c22")
    table.accept(
        table.player,
        "Samson",
        level=3,
        skill_points=6,
        card_upgrades=2,
        potential_raises=1,
        skills=ATHLETICS,
        styles=FIRE,
        deck=SAMSONS_DECK,
    )
    return table


def available_cards(page):
    return [card["id"].removeprefix("card-") for card in page.soup.select(".c22-card.available")]


def correction(table):
    return table.gm.open(reverse("correct", args=[table.player.character.pk]))


def test_a_new_character_begins_with_the_starting_deck_and_skill_points(table):
    review = table.other.begin("Wick").press("Review")
    assert "Potentials: 24 of 24" in review
    assert "Skill points: 0 of 16" in review

    review.press("Send to the Dealer")

    assert table.other.sheet == table.campaign.system.rules.sheet()


def test_a_character_is_brought_from_paper(table):
    form = table.other.open(table.url("paper_character"))
    form = form.press("Add General Skill").press("Add Specific Skill").press("Add style").press("Add effect")
    form.press(
        "Send to the Dealer",
        {
            "name": "Wick",
            "sheet.level": "2",
            "sheet.deck": ["10H", "JS", "BJ", "RJ"],
            "sheet.skills.0.key": "Stealth",
            "sheet.skills.0.value.potential": "Finesse",
            "sheet.skills.0.value.ranks": "4",
            "sheet.skills.0.value.specifics.0.key": "Move Silently",
            "sheet.skills.0.value.specifics.0.value": "2",
            "sheet.styles.0.key": "Smoke",
            "sheet.styles.0.value.0.key": "Choke",
        },
    )

    sheet = table.other.sheet.to_json()
    assert (sheet["skill_points"], sheet["deck"]) == (0, ["10H", "JS", "BJ", "RJ"])
    assert sheet["skills"]["Stealth"] == {
        "potential": "Finesse",
        "ranks": 4,
        "specifics": {"Move Silently": 2},
    }
    assert sheet["styles"] == {"Smoke": {"Choke": {"influence": 0, "duration": 1}}}
    queue = table.gm.open("/queue/")
    assert "The deck has 4 cards; the fewest is 22." in queue
    assert "Stealth has 4 ranks; Finesse allows 3." in queue
    assert "Skill points 6 of 20 14 left" in queue


def test_a_mistake_keeps_the_deck_as_it_was_picked(table):
    typed = {"name": "Wick", "sheet.level": "0", "sheet.deck": ["KH", "BJ", "RJ"]}

    form = table.other.open(table.url("paper_character")).press("Send to the Dealer", typed)

    assert "Level must be 1 or more." in form
    assert [box["value"] for box in form.soup.select(".c22-card :checked")] == ["KH"]


def test_an_untouched_correction_changes_nothing(table):
    assert "Nothing differs" in correction(table).press("Review the difference")


def test_the_dealer_corrects_a_deck(table):
    review = correction(table).press("Review the difference", {"sheet.deck": [*SAMSONS_DECK, "AS"]})
    assert "Card Ace of spades new" in review

    review.press("Apply the correction", story="A gift from the river.")

    assert "AS" in table.player.sheet.deck


def test_the_dealer_grants_a_level_and_a_card_upgrade(table):
    for title in ("Grant a level", "Grant a card upgrade"):
        table.gm.open(table.player.character).follow(title).press(title)

    sheet = table.player.sheet
    assert (sheet.level, sheet.recovery, sheet.skill_points, sheet.card_upgrades) == (4, 3, 10, 4)


def test_a_tap_on_a_card_highlights_its_replacements_and_a_tap_on_another_says_why_not(table):
    form = table.player.page("level_up").press("Show Deck")
    assert available_cards(form) == ["JC", "JD", "JH", "JS"]

    form = form.press("4 of spades").press("5 of diamonds")
    assert "The 5 of diamonds is in your deck" in form
    assert available_cards(form) == ["3D", "3H", "5C", "5H", "5S"]
    assert available_cards(form.press("Keep it")) == ["JC", "JD", "JH", "JS"]

    form = form.press("5 of spades")
    assert "Average 4.90 → 4.95" in form
    form.press("Apply now")
    assert set(table.player.sheet.deck) ^ set(SAMSONS_DECK) == {"4S", "5S"}


def test_a_raised_potential_makes_room_for_the_free_general_rank(table):
    form = table.player.page("level_up").press("Raise these", {"raise_potentials.names": ["Strength"]})
    assert "exactly 3 different Potentials, and you chose 1" in form

    form = form.press("Raise these", {"raise_potentials.names": ["Strength", "Finesse", "Presence"]})
    typed = {"raise_specific.skill": "athletics", "raise_specific.name": "Row"}
    form.press("Add this Specific Skill", typed).press("Swim").press("Apply now")

    athletics = table.player.sheet.skills["Athletics"]
    assert (athletics.ranks, athletics.specifics) == (4, {"Climb": 2, "Row": 1, "Swim": 1})


def test_a_listed_skill_applies_at_once_and_another_waits_for_the_dealer(table):
    table.player.page("level_up").press("Stealth").press("Move Silently").press("Apply now")
    typed = {"raise_skill.name": "Gambling", "raise_skill.potential": "Ingenuity"}
    table.player.page("level_up").press("Add this General Skill", typed).press("Send to the Dealer")
    assert set(table.player.sheet.skills) == {"Athletics", "Stealth"}

    table.gm.open("/queue/").press("Approve")

    assert table.player.sheet.skills["Gambling"].ranks == 1


def test_effects_show_their_prices(table):
    form = table.player.page("level_up").press("Show Styles")
    assert "Blind Influence +0 2 skill points" in form
    assert "the last prices extend its pattern" in form

    form = form.press("+1 Influence: Blind").press("+1 turn: Blind")
    form = form.press("Learn this Effect", {"learn_effect.style": "Fire", "learn_effect.name": "Glow"})
    form = form.press("Learn this Style", {"learn_style.name": "Ice", "learn_style.effect": "Chill"})
    assert "You spent all your skill points." in form

    assert "Blind Influence +1 for 2 turns" in form.press("Apply now")


def test_markup_in_names_shows_as_text(table):
    name = '"><blink>x</blink>'
    skills = {name: {"potential": "Strength", "specifics": {name: 1}}}
    table.accept(table.other, "Wick", skills=skills, styles={name: {name: {}}})

    for page in (table.other.open(table.other.character), table.other.page("level_up")):
        assert name in page
        assert not page.soup.find("blink")


def test_a_joker_is_not_to_spend_until_the_dealer_confirms_it(table):
    table.accept(table.other, "Wick", skill_points=0)
    joker = table.other.propose(step("draw_black_joker"))
    assert "to spend" not in table.other.page("character")
    assert "to spend" not in table.other.open("/")

    table.gm.approve(joker)

    assert "1 card upgrade to spend" in table.other.page("character")
    assert "1 card upgrade to spend" in table.other.open("/")


def test_a_goal_wants_the_card_and_not_the_figures_that_follow_from_it(table):
    form = table.player.open(reverse("edit_goal", args=[table.player.character.pk]))

    route = form.press("Show the route", {"sheet.deck": [*SAMSONS_DECK, "QC"]})

    assert [line.get_text().split() for line in route.soup.select(".changes li")] == [
        ["Card", "Queen", "of", "clubs", "new"]
    ]


def test_a_pick_that_costs_nothing_has_no_price_in_the_form_or_on_its_card(table):
    form = table.player.page("level_up").press("+1 upgrade")
    assert "Price" not in form

    form.press("Send to the Dealer", story="It came up.")

    queue = table.gm.open(reverse("queue"))
    assert "Black Joker" in queue
    assert "Price" not in queue
