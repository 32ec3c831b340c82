"""No game that is accepted can break a page."""

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import Phase, given, settings

from campaigns.approvals.campaign_settings import change_house_rules
from campaigns.characters.verifying import find_fault
from campaigns.game_editor.game_drafts import game_draft_of
from rules.engine.forms import field_key
from rules.engine.refusals import Refusal
from rules.games.custom.game import Game
from tests.rules.generated_games import games
from tests.site.pages import Page, button_request, text_of
from tests.site.table import Table

CAMPAIGN_PAGES = (
    "campaign",
    "house_rules",
    "library",
    "settings",
    "close_out",
    "paper_character",
    "game_text",
)


def press_each(page, selector, most=4):
    """Press the first few buttons that match, each on the page that the last one gave."""
    for index in range(most):
        page = page.step_with(selector, "")
        for button in page.soup.select(selector)[index : index + 1]:
            page = Page(page.client, page.client.post(*button_request(button, page.url, {}), follow=True))
            assert page.status == 200
    return page


@pytest.mark.slow
def test_every_page_opens_and_every_offer_can_be_pressed_in_any_game(own):
    accepted = []

    @settings(max_examples=10, phases=[Phase.generate])
    @given(definition=games())
    def play(definition):
        try:
            game = Game.read(definition)
        except Refusal:
            return
        with transaction.atomic():
            # The character begins under Spend XP, so that the game also changes under it.
            campaign = own.campaign
            change_house_rules(campaign=campaign, gm=own.gm.user, house_rules=game, seen=1)
            character = own.player.character
            form = press_each(own.player.page("level_up"), "button[name=pick]")
            press_each(form, "button[name=submit]", 1)
            for link in own.player.page("level_up").soup.select("a[href*='/roll/']")[:1]:
                press_each(own.player.open(link["href"]), "button[name=roll]", 1)
            editor = press_each(own.gm.open(own.url("game_editor")), "button[name=try]", 2)
            correction = own.gm.open(reverse("correct", args=[character.pk])).press("Review the difference")
            pages = [
                *(own.gm.open(own.url(name)) for name in CAMPAIGN_PAGES),
                *(own.gm.open(reverse(name, args=[character.pk])) for name in ("character", "history")),
                correction,
                own.gm.open("/queue/"),
                *(own.gm.open(link["href"]).press("Keep in") for link in editor.soup.select(".parts a")),
            ]

            assert {page.status for page in pages} == {200}
            assert "Nothing differs from the present sheet." in text_of(correction.soup.main)
            assert game_draft_of(own.campaign).mistakes == []
            assert find_fault(own.player.character) == ""
            accepted.append(game)
            transaction.set_rollback(True)

    play()

    assert len(accepted) > 4


def test_names_that_templates_and_forms_use_themselves_are_only_names(db):
    table = Table("custom")
    table.gm.change_house_rules(
        points={"added": {"start": 1}, "listed": {"start": 2}, "values": {"start": 3}},
        groups={"numbers": {"names": {"items": {"start": 4, "max": 5}, "keys": {}}, "raise": {}}},
        texts=["items"],
    )
    character = table.accept(table.player)
    table.player.page("texts").press("Save", {field_key("items"): "A rope."})

    correction = table.gm.open(reverse("correct", args=[character.pk]))

    assert "Nothing differs from the present sheet." in correction.press("Review the difference")
    assert "items It starts at 4 and can rise to 5." in table.player.open(table.url("house_rules"))
    assert "items A rope." in table.player.page("character")
    assert len(table.gm.open(table.url("close_out")).soup.select("[name^=party]")) == 3
