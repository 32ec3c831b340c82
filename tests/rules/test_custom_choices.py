"""Choices, ticks and stages of creation, beyond the worked cases."""

import pytest

from tests.rules.custom_table import (
    change_to,
    correct,
    example,
    game,
    lower,
    mistakes,
    play,
    raise_,
    refusal,
    set_,
    sheet_after,
)
from tests.steps import step

FINISH = step("finish")


def pick(name, choice="C", **fields):
    return step("pick", choice=choice, name=name, **fields)


def drop(name, choice="C"):
    return step("drop", choice=choice, name=name)


def assign(values, stage="S", **fields):
    return step("assign", stage=stage, values=values, **fields)


def choosing(group=(), choice=(), **others):
    group = {"list": True, "names": ["A", "B"], "lower": {}} | dict(group)
    choices = {"C": {"count": 2, "from": ["G"], "swap": {}} | dict(choice)} | others
    return game(points={"XP": {}}, groups={"G": group}, choices=choices)


def staged(group=(), **stage):
    return game(
        groups={"G": {"names": ["A", "B"]} | dict(group)}, creation=[{"title": "S", "stats": ["G"]} | stage]
    )


def test_a_pick_ignores_the_rule_for_raising_but_not_the_caps():
    rule = {"cost": {"XP": 9}, "gives": {"B": 1}, "requires": 0, "limit": {"times": 0}}

    assert sheet_after(choosing({"raise": rule}), pick("A"))["values"] == {"A": 1}
    assert "at most 1 in G" in refusal(choosing({"max_count": 1}), pick("A"), pick("B"))


def test_a_pick_moves_through_a_groups_values_and_a_drop_goes_back_to_the_start():
    dice = choosing({"values": [4, 6]}, {"each": 2})

    assert sheet_after(dice, pick("A"), pick("A"))["values"] == {"A": 6}
    assert sheet_after(dice, pick("A"), pick("A"), drop("A"), drop("A"))["values"] == {}


def test_a_thing_that_was_sold_cannot_be_given_back_too():
    assert "don't have A" in refusal(choosing(), pick("A"), lower("A"), drop("A"))


def test_a_write_in_that_comes_back_in_another_spelling_is_still_the_one_that_was_picked():
    noted = {"count": 1, "from": ["G"], "among": "C", "record": True}
    writing = choosing({"others": "allow", "raise": {}}, Noted=noted)
    sold = pick("Cook", group="G"), lower("Cook")
    back = (*sold, raise_("cook", group="G"))

    assert "picked cook for C already" in refusal(writing, *sold, pick("cook", group="G"))
    assert sheet_after(writing, *back, pick("COOK", "Noted"))["picks"] == {"C": ["cook"], "Noted": ["cook"]}
    assert sheet_after(writing, *back, drop("Cook"), picks={"C": [None]})["picks"] == {"C": [None]}


def test_a_pick_can_be_given_back_while_a_penalty_keeps_its_value_at_zero():
    cursed = choosing({"names": {"A": {}, "B": {"adds": {"A": -2}}}})

    assert sheet_after(cursed, pick("A"), drop("A"), stats={"A": 1, "B": 1})["stats"] == {"A": 1, "B": 1}


def test_a_swap_pays_and_gives_by_the_value_that_it_takes():
    swapping = choosing(choice={"swap": {"cost": {"XP": "3 * old"}, "gives": {"B": "old - new"}}})

    sheet = sheet_after(swapping, pick("A"), drop("A"), points={"XP": 7}, stats={"A": 1})

    assert (sheet["points"], sheet["values"], sheet["picks"]) == ({"XP": 1}, {"A": 1, "B": 1}, {})


def test_a_record_adds_no_stat_passes_no_cap_and_outlives_its_stat():
    record = choosing({"max": 0, "others": "allow"}, {"record": True})
    without_a = record | {"groups": {"G": {"list": True, "names": ["B"]}}}

    assert "isn't one of the things" in refusal(record, pick("Mine", group="G"))
    assert sheet_after(record, pick("A"))["values"] == {}
    assert sheet_after(record, pick("A"), change_to(without_a), drop("A"))["picks"] == {}


def test_a_tag_leaves_out_write_ins_and_a_null_stands_only_for_what_is_offered():
    tagged = choosing({"names": {"A": {"tags": ["x"]}, "B": {}}, "others": "allow"}, {"tag": ["X", "y"]})

    assert "isn't one of the things" in refusal(tagged, pick("Mine", group="G"))
    assert "haven't picked B" in refusal(tagged, drop("B"), stats={"B": 1}, picks={"C": [None]})


def test_a_choice_that_is_over_its_count_may_stay_so():
    over = choosing({"raise": {}}, {"count": 1})

    assert sheet_after(over, raise_("A"), picks={"C": [None, None]})["picks"] == {"C": [None, None]}


def test_a_choice_and_a_stat_of_one_name_are_renamed_apart_with_their_limits():
    once = {"count": 1, "from": ["G"], "swap": {"limit": {"times": 1}}}
    before = choosing(A=once)
    after = choosing(Z=once) | {"renamed": [{"kind": "choice", "old": "A", "new": "Z"}]}
    entries = pick("A", "A"), drop("A", "A"), pick("A", "A"), change_to(after)

    assert sheet_after(before, *entries)["picks"] == {"Z": ["A"]}
    assert "used up" in refusal(before, *entries, drop("A", "Z"))


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ({"picks": {"Feets": []}, "ticks": ["A"]}, "can be ticked"),
        ({"picks": {"Sea": [None]}}, "no choice of this game"),
        ({"picks": {"C": ["Zed"]}}, "no stat of this game"),
        ({"creating": "yes"}, "true or false"),
    ],
)
def test_a_sheet_written_by_hand_may_name_only_what_the_game_has(start, message):
    assert message in play(choosing(), **start)["error"]


def test_picks_are_spelled_as_the_game_has_them_and_a_correction_can_change_them():
    sheet = sheet_after(choosing(), correct(picks={" c": ["a", None]}))

    assert (sheet["picks"], sheet["choices"]) == ({"C": ["A", None]}, {"C": 2})


def test_a_tick_outlasts_a_pick_but_not_its_stats_leaving():
    ticking = choosing({"ticks": True, "others": "allow"})
    tick = step("tick", name="Mine")

    assert sheet_after(ticking, step("tick", name="a"), pick("A"))["ticks"] == ["A"]
    assert sheet_after(ticking, set_("Mine", 1, group="G"), tick, lower("Mine"))["ticks"] == []
    assert "ticked already" in refusal(ticking, set_("Mine", 1, group="G"), tick, tick)
    assert "can't be ticked" in refusal(example("tables"), step("tick", name="STR"))


def test_a_budget_prices_each_of_a_groups_values():
    dice = staged({"values": [4, 6, 8], "start": 4}, budget=14, cost="new")

    assert sheet_after(dice, assign({"A": 8}), creating=True)["values"] == {"A": 8, "B": 4}
    assert "and not 7" in refusal(dice, assign({"A": 7}), creating=True)
    assert "costs 20 points" in refusal(dice, assign({"A": 8, "B": 6}), creating=True)
    assert "can't lower" in refusal(dice, assign({"A": 3}), creating=True)


def test_a_budget_or_cost_below_zero_is_zero_and_its_work_is_bounded():
    assert sheet_after(staged(budget=-1, cost=-5), assign({"A": 900_000}), creating=True)["values"] == {
        "A": 900_000
    }
    assert "5,000 is the most" in refusal(
        staged(budget=1, cost="new - new"), assign({"A": 5001}), creating=True
    )


def test_a_spread_ignores_min_and_values_but_not_the_caps():
    spread = {"spreads": [[-3, 5]]}

    assert (
        sheet_after(staged({"values": [1]}, **spread), assign({"A": -3, "B": 5}), creating=True)["stats"]["A"]
        == -3
    )
    assert "above 4" in refusal(staged({"max": 4}, **spread), assign({"A": -3, "B": 5}), creating=True)
    one = staged({"max_count": 1}, **spread)
    assert "at most 1" in refusal(one, assign({"A": -3, "B": 5}), creating=True, stats={"A": 1})


@pytest.mark.parametrize(
    ("values", "rolls", "message"),
    [
        ({"A": 1, "B": 2}, {}, "is rolled"),
        ({"A": 1, "B": 2}, {"A": [1]}, "missing from the rolls for B"),
        ({"A": 1, "B": 7}, {"A": [1], "B": [7]}, "can't roll 7"),
        ({"A": 1, "B": 2}, {"A": [1], "B": [2, 2]}, "1 more than"),
        ({"A": 1, "B": 2}, {"A": [1], "B": [2], "Z": []}, "no roll for Z"),
        ({"A": 1}, {"A": [1], "B": [2]}, "Give B a result"),
        ({"A": 1, "B": 2, "Z": 1}, {"A": [1], "B": [2]}, "Z isn't one of the stats"),
    ],
)
def test_a_stages_dice_must_be_exactly_its_own(values, rolls, message):
    assert message in refusal(staged(roll="d6"), assign(values, rolls=rolls), creating=True)


def test_a_stage_that_is_renamed_stays_done_and_creation_ends_once():
    renamed = staged(budget=1, title="T") | {"renamed": [{"kind": "stage", "old": "S", "new": "T"}]}

    assert "made already" in refusal(
        staged(budget=1), assign({}), change_to(renamed), FINISH, FINISH, creating=True
    )


@pytest.mark.parametrize(
    ("definition", "place", "message"),
    [
        (choosing(choice={"from": []}), "choices.C.from", "at least one"),
        (choosing(choice={"among": "C"}), "choices.C.among", "C, which is among C"),
        (choosing(choice={"swap": {"gives": {"XP": "d6"}}}), "choices.C.swap", "can't roll"),
        (choosing(choice={"swap": {"by": 1}}), "choices.C.swap.by", "Only a raise"),
        (staged(), "creation.0.stats", "a way to set"),
        (staged(spreads=[[1, 2, 3]]), "creation.0.spreads", "only 2 stats"),
        (staged(roll="d6", cost=2), "creation.0.cost", "needs budget"),
        (staged(budget=1, choices=["C"]), "creation.0.choices.0", "no choice called C"),
        (game(creation=[{"title": "A"}, {"title": "a"}]), "creation.1.title", "earlier stage"),
    ],
)
def test_a_mistake_in_a_choice_or_a_stage_is_named(definition, place, message):
    assert message in mistakes(definition)[place]
