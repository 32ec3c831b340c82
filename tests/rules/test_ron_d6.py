"""Ron D6's rules, beyond the worked cases."""

import pytest

from rules.engine.draft import Draft
from rules.engine.ruleset import Ruleset
from rules.games.ron_d6 import RON_D6
from tests.rules.test_reading import play
from tests.steps import advance, gain_talent, pips, plain_advancement, ranks, spend, step, two_powers

TRAITS = {"talents": {"Patron": {"points": 2}, "Lucky": {"points": 1}}, "drawbacks": {"Debt": {"points": 3}}}
READY = {"advancements": 2, "attributes": {"Agility": "3D"}, **TRAITS}


def specialization(name, times=1, skill="Dodge"):
    return [step("raise_specialization", skill=skill, name=name, attribute="Agility")] * times


def trade(*talents):
    return [step("remove_drawback", name="Debt", give_up=list(talents))]


def lose(kind, name, **fields):
    return [step("lose_trait", kind=kind, name=name, **fields)]


@pytest.mark.parametrize(
    ("entry", "house_rules", "message"),
    [
        ([advance(), *ranks(times=1, attribute=None)], {}, "say which attribute"),
        ([advance(), *ranks(times=1), *ranks(attribute="Strength")], {}, "Dodge belongs to Agility"),
        ([advance(), *pips("Magic")], {}, "no attribute called Magic"),
        (pips(), {}, "Advance to the next rank first"),
        ([*plain_advancement(), step("correct", sheet={}), *pips()], {}, "Advance to the next rank first"),
        ([advance(), *pips(), advance()], {}, "pick a second option"),
        ([advance(), *pips(), step("correct", sheet={})], {}, "pick a second option"),
        ([advance(), *two_powers("Flight", "FLIGHT")], {}, "already has the power Flight"),
        ([advance(), *pips(), *two_powers(), gain_talent()], {}, "An advancement has two options"),
        (
            [advance(), *specialization("Arrows", 9), *pips(), advance(), *specialization("Arrows", 2)],
            {},
            "Arrows is at 10 ranks, and nothing rises past 10",
        ),
        ([advance(), *two_powers()], {"powers_per_advancement": 0}, "no powers option"),
        (
            [advance(), *specialization("Arrows", 7), *ranks("Stealth")],
            {},
            "only 2 specialization ranks left",
        ),
        ([advance(), *specialization("Arrows"), *ranks()], {}, "both Dodge and a specialization"),
        ([advance(), *specialization("Arrows", 2)], {"one_rank_each": True}, "only once"),
        ([advance(), *ranks(class_skill=True)], {"class_skill_ranks": 1}, "no Class Skill ranks"),
        ([advance(), gain_talent("Rich", drawback={"name": "Foe", "points": 2})], {}, "more than its talent"),
        (
            [advance(), gain_talent("Rich", drawback={"name": "debt", "points": 1})],
            {},
            "already has the drawback",
        ),
        ([advance(), gain_talent("lucky")], {}, "already has the talent Lucky"),
        ([spend(6), advance(), gain_talent("Rich", points=2)], {}, "costs 1 Character Point, and you have 0"),
        (trade(), {}, "Name a talent"),
        (trade("Patron", "patron"), {}, "a second time"),
        (trade("Patron", "Lucky"), {"drawback_trade": "one_for_one"}, "exactly one talent"),
        (lose("drawback", "Debt", compensate=True), {}, "Only the loss of a talent"),
        (lose("talent", "Patron", compensate=True, substitute="Fame"), {}, "not both"),
        (lose("talent", "Patron", substitute="Lucky"), {}, "already has the talent Lucky"),
        (lose("talent", "Debt"), {}, "no talent called Debt"),
    ],
)
def test_refusals(entry, house_rules, message):
    assert message in play(entry, house_rules=house_rules, **READY)["refused"]["message"]


def test_two_advancements_in_one_entry_have_limits_of_their_own():
    first = [advance(), *pips(), *ranks()]
    second = [advance(), *pips(), *specialization("Arrows", 9)]

    sheet = play(first + second, **READY)["sheet"]

    assert sheet["rank"] == "Novice +3"
    assert sheet["skills"]["Dodge"] == {"attribute": "Agility", "ranks": 3, "specializations": {"Arrows": 9}}


def test_grants_stop_where_they_would_pass_legend():
    grant = [step("grant_advancement")]

    assert play(grant, grant, grant, rank="Elite +4")["refused"]["entry"] == 2


def test_class_skill_ranks_come_with_legend_and_must_be_used():
    start = {
        "rank": "Elite +5",
        "class_attribute": "Agility",
        "house_rules": {"class_skill_ranks": 2},
        **READY,
    }

    assert "2 Class Skill ranks" in play(plain_advancement(), **start)["refused"]["message"]
    assert "refused" not in play([*plain_advancement(), *ranks(times=2, class_skill=True)], **start)
    assert "refused" not in play(plain_advancement(), **start | {"class_attribute": None})


@pytest.mark.parametrize(("talents", "rule"), [(["Patron", "Lucky"], "points"), (["Lucky"], "one_for_one")])
def test_a_trade_costs_one_for_each_of_the_drawbacks_points(talents, rule):
    sheet = play(trade(*talents), house_rules={"drawback_trade": rule}, **READY)["sheet"]

    assert (sheet["character_points"], sheet["drawbacks"], len(sheet["talents"])) == (3, {}, 2 - len(talents))


def test_lifting_below_zero_is_no_dice():
    assert play(drawbacks={"Frail": {"points": 1, "lifting": -20}})["sheet"]["strength_damage"] == "0D"


@pytest.mark.parametrize(
    ("pick", "gated"),
    [
        (ranks("dodge", "agility")[0], False),
        (ranks("Dodge", "Strength")[0], True),
        (ranks("Juggling")[0], True),
        (ranks("Cooking", "Intellect")[0], False),
        (specialization("Knives", skill="Juggling")[0], True),
        (specialization("Arrows")[0], False),
    ],
)
def test_only_a_skill_that_is_new_and_unlisted_is_gated(pick, gated):
    sheet = RON_D6.rules.sheet.from_json(
        {"advancements": 1, "skills": {"Cooking": {"attribute": "Intellect"}}}
    )

    draft = Draft(
        Ruleset(RON_D6.rules, RON_D6.rules.house_rules()), sheet, RON_D6.read_steps([advance(), pick])
    )

    assert draft.gated is gated


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        ({"rank": "Elite +5", "advancements": 2}, "Taking 2 advancements from Elite +5 would pass Legend."),
        ({"skills": {"Dodge": {"attribute": "Agility", "ranks": 11}}}, "Dodge has 11 ranks; the most is 10."),
        ({"talents": {"Patron": {"points": 6}}}, "Patron has 6 points; an advancement gives at most 5."),
    ],
)
def test_a_starting_sheet_past_a_cap_is_pointed_out(sheet, warning):
    assert list(
        RON_D6.presentation.cap_warnings(RON_D6.rules.sheet.from_json(sheet), RON_D6.rules.house_rules())
    ) == [warning]
