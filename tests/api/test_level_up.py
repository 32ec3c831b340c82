"""Offers, previews, submissions, dice and plans."""

import pytest

from campaigns.campaign.models import Campaign
from campaigns.characters.models import Character
from tests.api.script import Script
from tests.site.table import Table
from tests.steps import advance, pips, plain_advancement, spend, step, talent_advancement


def test_a_level_up_made_only_of_offers(table, player, vesna):
    steps = [advance()]
    assert advance() in [offer["step"] for offer in player.get(f"{vesna}/offers")["offers"]]
    while (preview := player.post(f"{vesna}/preview", steps=steps))["left_to_pick"]:
        assert preview["refusal"].startswith("This isn't complete yet")
        steps.append(
            next(each["step"] for each in preview["offers"] if not (each["refusal"] or each["gated"]))
        )
    assert table.player.character.entry_count == 1

    answer = player.post(f"{vesna}/submit", steps=steps, version=preview["version"], story=" One\r\ntwo ")

    assert (answer["result"], answer["entry"]["story"]) == ("recorded", "One\ntwo")
    assert answer["entry"]["changes"] == preview["changes"]
    assert player.get(vesna)["sheet"] == preview["sheet"]


def test_a_gated_step_waits_for_the_gm(table, player):
    answer = player.submit(table.player.character, *talent_advancement(), story="She owes me.")

    assert (answer["result"], answer["proposal"]["status"]) == ("proposed", "waiting")
    assert "She owes me." in table.gm.open("/queue/")
    assert table.player.sheet.advancements == 1


def test_a_refusal_includes_its_message(table, player):
    answer = player.submit(table.player.character, advance(), *pips())

    assert answer.error == (422, "refused")
    assert answer["message"].startswith("This isn't complete yet: pick ")


def test_a_version_that_is_out_of_date_changes_nothing(table, player):
    seen = table.player.character
    table.player.submit(spend())

    assert player.submit(seen, *plain_advancement()).error == (409, "stale")
    assert table.player.sheet.advancements == 1


@pytest.mark.parametrize(
    "forged", [step("award_points", points=9), step("correct", sheet={"rank": "Legend"})]
)
def test_a_player_cannot_submit_a_gms_step(table, player, forged):
    assert player.submit(table.player.character, forged).error == (403, "forbidden")


def test_a_gm_is_told_where_an_award_goes(table, gm):
    assert "/award" in gm.submit(table.player.character, step("award_points", points=1))["message"]


def test_a_retired_character_has_no_offers(player, vesna):
    Character.objects.update(status="retired")

    assert player.get(f"{vesna}/offers")["message"].startswith("Vesna is retired.")


def test_following_a_plan_reaches_its_goal(table, player, vesna):
    goal = {"attributes": {"Agility": "4D"}, "powers": ["Telepathy", "Levitation"]}
    plan = player.post(f"{vesna}/plan", goal=goal)
    assert plan["route"]["cost"] == "1 advancement"

    player.submit(table.player.character, *plan["next_steps"])

    assert player.post(f"{vesna}/plan", goal=goal)["wants"] == []


def test_a_goal_that_cannot_be_read_differs_from_one_that_cannot_be_reached(player, vesna):
    assert player.post(f"{vesna}/plan", goal={"colour": 1}).error == (422, "invalid")
    assert player.post(f"{vesna}/plan", goal={"attributes": {"Agility": "99D"}})["impossible"]


class TestDice:
    LEVEL_UP = step("level_up", d8="body", twice="DEX")

    @pytest.fixture
    def table(self, db):
        table = Table("four-color-hack")
        table.accept(table.player, "Bee Girl", xp=20)
        return table

    def test_the_site_rolls_once(self, table, player, vesna):
        body = {"step": self.LEVEL_UP, "version": table.player.character.version, "key": "level 2"}

        entry = player.post(f"{vesna}/roll", **body)

        assert len(entry["steps"][0]["rolls"]["DEX"]) == 2
        assert player.post(f"{vesna}/roll", **body) == entry
        assert table.player.sheet.level == 2
        assert "rolled by the site" in table.player.page("history")

    @pytest.mark.parametrize("real_dice", [False, True])
    def test_a_script_cannot_bring_its_own_dice(self, table, player, vesna, real_dice):
        Campaign.objects.update(real_dice=real_dice)
        character, loaded = table.player.character, self.LEVEL_UP | {"rolls": {"d8": 8, "d6": 6}}

        assert player.post(f"{vesna}/roll", step=loaded, version=character.version).error == (422, "refused")
        assert "/roll" in player.submit(character, loaded)["message"]
        assert table.player.sheet.level == 1

    def test_only_a_step_that_needs_dice_is_rolled(self, table, player, vesna):
        answer = player.post(f"{vesna}/roll", step=step("split_die"), version=table.player.character.version)

        assert answer["message"] == "The step must be one that needs dice: level_up."

    def test_a_plans_next_step_can_be_rolled(self, table, vesna):
        reader, writer = Script.of(table.player, can_write=False), Script.of(table.player)
        plan = reader.post(f"{vesna}/plan", goal={"level": 2, "abilities": {"STR": 11}})

        writer.post(f"{vesna}/roll", step=plan["next_steps"][0], version=table.player.character.version)

        assert table.player.sheet.level == 2
        # The chance that either of two d20s beats a STR of 10.
        assert plan["odds"][0]["chance"] == 0.75


def test_a_retired_character_has_no_offers_preview_or_plan(table, player, vesna):
    Character.objects.update(status=Character.Status.RETIRED)

    for answer in (
        player.get(f"{vesna}/offers"),
        player.post(f"{vesna}/preview", steps=[]),
        player.post(f"{vesna}/plan", goal={"rank": "Novice +2"}),
    ):
        assert "is retired" in answer["message"]


def test_a_player_previews_no_award_and_rolls_no_step_of_a_game_without_dice(table, player, vesna):
    assert player.post(f"{vesna}/preview", steps=[step("grant_advancement")]).error == (403, "forbidden")
    assert (
        "No step of Ron D6 needs dice" in player.post(f"{vesna}/roll", step=spend(), version="1.1")["message"]
    )
