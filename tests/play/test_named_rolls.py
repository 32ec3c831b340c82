"""A game's named rolls in the dice tray: asks, outcomes, what they earn, and the awards that players mark."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.characters import ledger
from campaigns.characters.prepared_entries import SheetChange
from campaigns.play.earnings import mark_award, take_earnings
from campaigns.play.marks import marks_of
from campaigns.play.models import Roll
from rules.engine.refusals import Refusal
from rules.games.custom.game import Game
from tests.api.script import Script
from tests.play.test_rolls import tray
from tests.site.table import Table
from tests.steps import step

GAME = """
title = "Moves"
points.XP = {}
awards."Mark XP" = { gives = { XP = 1 }, players = true }
awards.Lesson = { gives = { XP = 2 } }
tracks.Harm = { max = 2, show = "boxes" }
groups.Traits = { names = ["Might", "Wits"], start = 1 }
groups.Skills = { names = ["Spot", "Climb"], start = 1, ticks = true, roll = { use = "Move" } }
groups.Knacks = { list = true, others = "allow", max = 1, raise = { approval = true } }
rolls.Initiative.dice = "d20"
[rolls.Move]
asks = { With = { group = "Traits" }, Pushed = "switch", Bonus = "number" }
dice = "2d6 + score + With + Pushed + Bonus"
outcomes = [
    { name = "Hit", if = "rolled >= 7", tone = "good", tick = true },
    { name = "Miss", tone = "bad", text = "Brace yourself.", award = "Lesson", marks = { Harm = 1 } },
]
"""
TAKE = "XP +2 · Harm +1"


@pytest.fixture
def table(db):
    table = Table.playing(GAME)
    table.accept(table.player)
    return table


def miss(table, person=None, **options):
    return (person or table.player).roll("Spot", 1, 1, character=table.player.character, **options)


def state(table):
    """Return the character's XP and Harm."""
    character = table.player.character
    return character.sheet.points["XP"], marks_of(character)[0].value


def take(table, roll, person=None):
    actor = (person or table.player).user
    return take_earnings(character=table.player.character, actor=actor, roll_id=roll.pk).taken


def test_a_tap_rolls_at_once_and_the_answers_can_be_changed_for_another(table):
    asked = table.player.page("character").press("Roll Spot").press("Change and roll again")
    assert Roll.objects.count() == 1

    page = asked.press("Roll Spot with Wits", {"ask-Pushed": "1", "ask-Bonus": "-4"})

    first, second = Roll.objects.order_by("pk")
    assert (first.result.bonus, second.result.bonus) == (1, -1)
    assert "With: Wits 1, Pushed, Bonus -4" in second.in_words
    assert "With: Wits 1, Pushed, Bonus -4" in table.other.open(table.url("rolls"))
    assert page.press("Change and roll again").value("ask-Bonus") == "-4"


def test_asking_first_wastes_no_roll_and_stays_ticked(table):
    asked = table.player.page("character").press("Roll Climb", ask_first="on")
    assert not Roll.objects.exists()
    assert not asked.soup.select("[name=modifier]")

    asked.press("Roll Climb with Might").press("Roll Spot").press("Cancel")

    assert (Roll.objects.get().subject, Roll.objects.get().result.bonus) == ("Climb", 2)


def test_a_wrong_answer_is_kept_with_its_reason(table):
    asked = table.player.page("character").press("Roll Spot", ask_first="on")

    page = asked.press("Roll Spot with Wits", {"ask-Bonus": "lots"})

    assert "Bonus is a whole number" in page
    assert (page.value("ask-With"), page.value("ask-Bonus"), Roll.objects.count()) == ("Wits", "lots", 0)


def suggested(page):
    return page.soup.select_one(".second-stats .primary").text


def test_a_second_stat_is_one_tap_after_a_roll_without_one_and_is_suggested_next_time(table):
    miss(table, answers={"Bonus": 2})

    page = table.player.page("character").press("Roll Spot with Wits", formula="d6")

    assert Roll.objects.latest("pk").result.bonus == 4
    assert "Spot 1 with Wits 1" in tray(page)
    assert not page.soup.select(".second-stats")

    page = page.press("Roll Spot")

    assert Roll.objects.latest("pk").result.bonus == 1
    assert suggested(page) == suggested(page.press("Roll Spot", ask_first="on")) == "Wits 1"
    assert suggested(page.press("Roll Climb", ask_first="on")) == "None"


def test_a_number_typed_as_a_modifier_moves_to_the_ask(table):
    sheet = table.player.page("character")
    assert "For a roll that asks for nothing." in sheet

    asked = sheet.press("Roll Spot", modifier="+2")
    assert (asked.value("ask-Bonus"), Roll.objects.count()) == ("2", 0)
    assert not asked.soup.select("#dice [role=alert], #dice-options[open]")

    asked.press("Roll Spot with None")
    assert Roll.objects.get().result.bonus == 3


def test_dice_as_a_modifier_are_refused_for_a_roll_that_asks(table):
    page = table.player.page("character").press("Roll Spot", modifier="+1d4")

    assert "Spot takes no modifier" in page
    assert (page.value("modifier"), Roll.objects.count()) == ("+1d4", 0)


def test_the_outcome_leads_and_the_table_sees_it(table):
    roll = miss(table)

    page = table.player.page("character")

    assert tray(page).startswith("Miss Spot 1 Total: 3 Brace yourself.")
    assert page.soup.select_one("#dice-result .outcome.bad")
    assert roll.in_words.endswith("3 from 1, 1. Miss. Brace yourself.")
    assert "Miss" in table.gm.open(table.url("screen"))


@pytest.mark.parametrize(("minutes", "shown"), [(1, [True]), (60, [False]), (7 * 24 * 60, [])])
def test_a_reload_keeps_the_latest_roll_then_folds_it_and_at_last_leaves_it_to_the_log(table, minutes, shown):
    roll = miss(table)
    miss(table, table.gm)
    Roll.objects.update(created_at=timezone.now() - timedelta(minutes=minutes))

    page = table.player.page("character")

    assert [each.has_attr("open") for each in page.soup.select(f"#rolled-{roll.pk}")] == shown
    assert TAKE in table.player.open(roll).follow("See what it earned")


@pytest.mark.postgres
def test_what_a_roll_earned_is_one_tap_and_one_entry_by_the_player(table):
    miss(table)
    first, second = table.player.page("character"), table.player.page("character")
    assert (state(table), table.player.character.entry_count) == ((0, 0), 1)

    page = first.press(TAKE)

    assert "Earned 2 XP for “Lesson”. Harm went from 0 to 1." in tray(page)
    assert TAKE not in page
    assert "has been taken already" in second.press(TAKE)
    entry = table.player.character.entries.latest("number")
    assert (state(table), entry.author, entry.story) == (
        (2, 1),
        table.player.user,
        "From a roll of Spot: Miss.",
    )


def test_neither_the_gm_nor_an_undo_makes_it_work_again(table):
    take(table, roll := miss(table))
    undo = {table.player.character: SheetChange(undo=[1])}
    ledger.append(undo, author=table.gm.user, story="Not that one.", idempotency_key=uuid4())

    for person in table.player, table.gm:
        with pytest.raises(Refusal, match="taken already"):
            take(table, roll, person)
    assert state(table) == (0, 1)


@pytest.mark.parametrize(
    ("gives", "offered"),
    [("Might = -1, Charm = 1", "Gain Charm, Might -1 · Harm +1"), ("", "Lesson · Harm +1")],
)
def test_the_button_says_what_an_award_changes_or_else_its_name(db, gives, offered):
    table = Table.playing(
        GAME.replace("XP = 2", gives).replace("list = true", 'list = true, names = ["Charm"]')
    )
    table.accept(table.player)
    miss(table)

    assert offered in tray(table.player.page("character"))


def test_a_roll_earns_only_for_its_own_character(table):
    roll, other = miss(table), table.accept(table.other, "Oru")

    with pytest.raises(PermissionDenied):
        take(table, roll, table.other)
    with pytest.raises(Refusal, match="no such roll"):
        take_earnings(character=other, actor=table.other.user, roll_id=roll.pk)


def test_a_mark_stays_within_its_bounds_and_says_so(table):
    done = [take(table, miss(table)) for _ in range(3)]

    assert (state(table), done[-1]) == ((6, 2), "Earned 2 XP for “Lesson”. Harm can't go any higher.")


def test_a_tick_is_offered_only_while_it_can_be_made(table):
    earlier, _ = table.player.roll("Spot", 6, 6), table.player.roll("Spot", 6, 6)

    assert "Ticked Spot." in tray(table.player.page("character").press("Tick Spot"))

    assert table.player.roll("Spot", 6, 6).result.earnings is None
    with pytest.raises(Refusal, match="nothing left to take"):
        take(table, earlier)


def test_a_secret_roll_puts_nothing_in_the_history(table):
    roll = miss(table, table.gm, is_secret=True)

    with pytest.raises(Refusal, match="no such roll"):
        take(table, roll)
    assert take(table, roll, table.gm) == "Harm went from 0 to 1."
    assert table.player.character.entry_count == 1


def test_a_private_rolls_entry_does_not_tell_of_it(table):
    table.campaign.characters.update(is_private=True)

    take(table, miss(table))

    assert table.player.character.entries.latest("number").story == ""


def test_earnings_follow_renames(table):
    roll, game = miss(table), table.campaign.ruleset.house
    renames = [
        {"kind": "award", "old": "Lesson", "new": "Insight"},
        {"kind": "track", "old": "Harm", "new": "Hurt"},
    ]
    table.gm.replace_house_rules(game.after(Game.read(game.to_json() | {"renamed": renames}).renamed))

    assert take(table, roll) == "Earned 2 XP for “Insight”. Hurt went from 0 to 1."


def test_what_the_game_has_lost_is_named_and_the_rest_is_taken(table):
    roll = miss(table)
    table.gm.change_house_rules(awards={}, rolls={"Move": {"dice": "2d6"}})

    assert take(table, roll) == "Harm went from 0 to 1. The game no longer has the award “Lesson”."


def mark_xp(person, name="Mark XP"):
    return mark_award(character=person.table.player.character, actor=person.user, name=name)


def test_a_player_marks_an_award_and_a_waiting_proposal_is_undisturbed(table):
    proposal = table.player.propose(step("raise", name="Pathfinder", group="Knacks"))

    page = table.player.page("character").press("Mark XP")

    assert "You earned 1 XP for “Mark XP”." in page
    assert table.player.character.entries.latest("number").author == table.player.user
    table.gm.approve(proposal)
    assert (state(table), table.player.sheet.stats["Pathfinder"]) == ((1, 0), 1)


def test_a_player_gets_no_other_award(table):
    for name in "Lesson", "XP":
        with pytest.raises(Refusal, match="isn't an award that players can mark"):
            mark_xp(table.player, name)
    with pytest.raises(PermissionDenied):
        mark_xp(table.other)
    with pytest.raises(PermissionDenied):
        table.player.submit(step("award", name="Mark XP", times=9))
    assert state(table) == (0, 0)


def test_a_marked_award_replays_after_the_game_takes_it_from_the_players(table):
    mark_xp(table.player), mark_xp(table.player)
    table.gm.change_house_rules(awards={"Mark XP": {"gives": {"XP": 1}}, "Lesson": {}})

    undo = {table.player.character: SheetChange(undo=[1])}
    ledger.append(undo, author=table.gm.user, story="Marked twice.", idempotency_key=uuid4())

    assert state(table) == (1, 0)


def test_a_program_lists_rolls_answers_and_takes(table):
    script, path = Script.of(table.player), f"/characters/{table.player.character.pk}"

    listed = script.get(f"{path}/rollables")
    rolled = script.post(f"{path}/dice", stat=listed["rolls"][0]["key"], asks={"With": "Wits", "Bonus": -20})
    taken = [script.post(f"{path}/take", roll_id=rolled["id"]) for _ in range(2)]

    assert ([each["name"] for each in listed["rolls"]], listed["awards"]) == (
        ["Spot", "Climb", "Initiative"],
        ["Mark XP"],
    )
    assert listed["rolls"][0]["asks"][0] == {
        "name": "With",
        "kind": "menu",
        "options": ["None", "Might", "Wits"],
        "usual": "None",
    }
    assert (rolled["total"], rolled["outcome"]) == (sum(rolled["faces"]) - 18, "Miss")
    assert " · ".join(rolled["earns"]) == TAKE
    assert "taken already" in taken[1]["message"]
    assert script.post(f"{path}/take", award="Mark XP")["text"] == "Earned 1 XP for “Mark XP”."
    assert state(table) == (3, 1)


def test_a_program_rolls_a_button(table):
    script, path = Script.of(table.player), f"/characters/{table.player.character.pk}/dice"

    rolled = script.post(path, roll="initiative", modifier=2)

    assert (rolled["subject"], rolled["outcome"], rolled["total"]) == (
        "Initiative",
        "",
        rolled["faces"][0] + 2,
    )
    assert "nothing to roll called “Move”" in script.post(path, roll="Move")["message"]
    assert "takes no modifier" in script.post(path, stat="Spot", modifier=1)["message"]
    assert "asks for nothing" in script.post(path, formula="d6", asks={"Bonus": 1})["message"]


@pytest.mark.parametrize(("show", "change"), [("boxes", 1), ("remaining", -1)])
def test_a_roll_that_uses_up_a_track_says_what_that_means(db, show, change):
    game = GAME.replace('show = "boxes"', f'show = "{show}", used_up = "You are out."')
    table = Table.playing(game.replace("Harm = 1 }", f"Harm = {change} }}"))
    table.accept(table.player)

    assert ["You are out." in take(table, miss(table)) for _ in range(3)] == [False, True, True]
