"""The Four Color Hack's rules, beyond the worked cases."""

from itertools import product

import pytest

from rules.engine.draft import Draft
from rules.engine.holds import HeldByProposal
from rules.engine.refusals import Malformed, Refusal
from rules.engine.ruleset import Ruleset
from rules.games.four_color_hack import FOUR_COLOR_HACK as GAME
from rules.games.four_color_hack.abilities import ABILITIES
from rules.games.four_color_hack.level_up import LevelUp
from tests.steps import step

BEE_POWERS = {
    "Bee Powers": {"limitation": "Useless in smoke", "powers": {"Flight": "d6", "Bee Senses": "d6"}}
}
ONES = {ability: [1] for ability in ABILITIES} | {"d8": 1, "d6": 1}
SKILL = {"name": "Aerobatics", "ability": "DEX"}
SKIPPED = {"INT": [], "CHA": []}
HOUSE = GAME.rules.house_rules()


def hero(**keys):
    return GAME.rules.sheet.from_json({"containers": BEE_POWERS} | keys)


def ready_hero(**keys):
    """Return a hero who may do everything."""
    return hero(**{"xp": 5, "may_spend_dice": True, "may_rearrange": True, "may_rename_idiom": True} | keys)


def after(sheet, *steps, **house):
    return Ruleset(GAME.rules, GAME.read_house_rules(house)).apply(sheet, GAME.read_steps(list(steps)))


def draft(sheet, *steps, waiting=()):
    held = {1: GAME.read_steps(list(waiting))} if waiting else {}
    return Draft(Ruleset(GAME.rules, HOUSE), sheet, GAME.read_steps(list(steps)), waiting=held)


def level_up(rolls=None, **choices):
    return step("level_up", **{"d8": "body"} | choices, rolls=ONES | (rolls or {}))


def improve(name="Flight"):
    return step("upgrade_power", container="Bee Powers", name=name)


def add_power(container="Bee Powers", name="Sting", die="d6", **fields):
    return step("add_power", container=container, name=name, die=die, **fields)


def rearrange(**powers):
    return step("rearrange", container="bee powers", powers=powers)


def test_a_sheet_reads_any_spelling_and_prints_ours():
    sheet = hero(abilities={" dex": "14"}, skills={"Darts": "dex"}, hero_dice=["D4", "1d10"]).to_json()

    assert sheet["abilities"] == dict.fromkeys(ABILITIES, 10) | {"DEX": 14}
    assert sheet["skills"] == {"Darts": "DEX"}
    assert sheet["hero_dice"] == ["d10", "d4"]


@pytest.mark.parametrize(
    "keys",
    [
        {"abilities": {"LUCK": 10}},
        {"skills": {"Darts": "LUCK"}},
        {"xp": -1},
        {"hero_dice": ["2d6"]},
        {"improvement_die": "d7"},
        {"idioms": ["Buzz", "buzz"]},
        {"containers": {"Bees": {"limitation": "x" * 201}}},
        {"containers": {"Bees": {"powers": {"Sting": "d4", "STING": "d4"}}}},
    ],
)
def test_a_sheet_that_isnt_well_formed(keys):
    with pytest.raises(Malformed):
        hero(**keys)


def test_the_end_of_a_game_session_opens_its_changes_and_closes_spending():
    sheet = after(hero(may_spend_dice=True), step("end_session"))

    assert (sheet.may_rename_idiom, sheet.may_rearrange, sheet.may_spend_dice) == (True, True, False)


@pytest.mark.parametrize(
    ("held", "issues", "restarts", "earned", "loose"),
    [
        ("d16", 0, True, "d20", ()),
        ("d20", 3, True, "d4", ("d20",)),
        ("d20", 3, False, "d10", ("d20",)),
        (None, 0, False, "d4", ()),
        (None, 1, False, "d6", ()),
        (None, 30, False, "d20", ()),
        ("d4", 5, False, "d6", ()),
    ],
)
def test_the_die_that_an_issue_earns(held, issues, restarts, earned, loose):
    start = hero(improvement_die=held, issues=issues)

    sheet = after(start, step("end_issue"), improvement_die_restarts=restarts)

    assert (sheet.improvement_die, sheet.hero_dice) == (earned, loose)


def test_a_loose_die_is_spent_before_the_improvement_die():
    sheet = after(ready_hero(improvement_die="d6", hero_dice=["d6", "d6"]), improve())

    assert (sheet.improvement_die, sheet.hero_dice) == ("d6", ("d6",))


def test_a_house_rule_lets_dice_be_spent_at_any_time():
    assert after(hero(hero_dice=["d6"]), improve(), dice_any_time=True).hand == ()


def test_a_rise_adds_to_each_total_whose_list_has_the_ability():
    rolls = {"str": [20], "DEX": [20], "CON": [20]}
    rolled = step("level_up", d8="Body", rolls={key: ONES[key] for key in ONES if key != "STR"} | rolls)

    sheet = after(ready_hero(), rolled, body_from=["STR"], spirit_from=["str", "DEX"])

    assert (sheet.abilities["CON"], sheet.body, sheet.spirit) == (11, 11, 12)


@pytest.mark.parametrize(
    ("refused", "message"),
    [
        (level_up(skill=SKILL), "exactly 2 abilities, and you give up none"),
        (level_up(SKIPPED, skip=["INT", "CHA"]), "Name one, or roll for INT and CHA"),
        (level_up(SKIPPED, skip=["INT", "int"], skill=SKILL), "names INT a second time"),
        (level_up(SKIPPED, skip=["INT", "CHA"], skill=SKILL, twice="INT"), "both given up and rolled twice"),
        (level_up(skip=["INT", "CHA"], skill=SKILL), "INT gets 0 rolls, not 1"),
        (level_up(twice="DEX"), "DEX gets 2 rolls, not 1"),
        (level_up({"STR": [21]}), "from 1 to 20"),
        (level_up({"LUCK": [1]}), "rolls.LUCK is not one of"),
        (
            level_up(SKIPPED, skip=["INT", "CHA"], skill=SKILL | {"name": "darts"}),
            "already has the skill Darts",
        ),
        (step("split_die", die="d4"), "smallest die"),
        (improve(), "Improving Flight takes a d6, and you hold a d12, a d8 and 2 d4s. Split a d8 first."),
        (improve("Sting"), "Bee Powers has no power called Sting"),
        (add_power(die="d20"), "Dice come with Issues"),
        (add_power(name="flight", die="d4"), "already has the power Flight"),
        (add_power(die="d4", limitation="Only by day"), "only a new container takes a limitation"),
        (add_power("Gadgets", die="d4", limitation=" "), "needs a limitation"),
        (step("rename_idiom", old="Buzz", new="HUM"), "already has the idiom Hum"),
        (rearrange(Flight="d6"), "must stay worth 4 d4s, and these powers come to 2 d4s. Raise or add"),
    ],
)
def test_a_refusal_says_why(refused, message):
    sheet = ready_hero(
        improvement_die="d12", hero_dice=["d4", "d8", "d4"], skills={"Darts": "DEX"}, idioms=["Buzz", "Hum"]
    )

    with pytest.raises(Refusal, match=message):
        after(sheet, refused)


def test_no_power_passes_d20():
    sheet = ready_hero(containers={"Bee Powers": {"powers": {"Flight": "d20"}}}, hero_dice=["d20"])

    with pytest.raises(Refusal, match="no larger die"):
        after(sheet, improve())


def test_two_containers_may_each_have_a_power_of_one_name():
    sheet = after(ready_hero(hero_dice=["d6"]), add_power("Gadgets", "Flight", limitation="Needs  fuel"))

    assert sheet.containers["Gadgets"].to_json() == {"limitation": "Needs fuel", "powers": {"Flight": "d6"}}


def test_an_idiom_may_be_renamed_to_change_its_case():
    assert after(ready_hero(idioms=["buzz"]), step("rename_idiom", old="BUZZ", new="Buzz")).idioms == (
        "Buzz",
    )


def test_rearranging_is_gated_only_for_a_new_power():
    assert not draft(ready_hero(), rearrange(FLIGHT="d8")).gated
    assert draft(ready_hero(), rearrange(Flight="d6", Sting="d6")).gated


def test_a_price_is_the_dice_that_leave_the_hand():
    picks = draft(
        ready_hero(improvement_die="d8"), step("split_die", die="d8"), improve(), improve("Bee Senses")
    )

    assert picks.price_in_words == "a d8"


def test_a_die_that_a_proposal_needs_cant_be_split():
    picks = draft(ready_hero(improvement_die="d8"), waiting=[add_power(die="d8")])

    assert isinstance(picks.offer(GAME.read_step(step("split_die", die="d8"))).refusal, HeldByProposal)


def test_only_what_can_be_spent_now_is_announced():
    assert GAME.rules.to_spend(hero(xp=4, improvement_die="d8"), HOUSE) == []
    assert GAME.rules.to_spend(ready_hero(hero_dice=["d6", "d8", "d6"]), HOUSE) == ["5 XP", "a d8", "2 d6s"]


@pytest.mark.parametrize("score", [0, 1, 14, 19, 20, 25])
def test_the_odds_shown_are_the_share_of_rolls_that_raise_the_score(score):
    sheet = ready_hero(abilities={"STR": score})
    rolls = [level_up({"STR": list(faces)}, twice="STR") for faces in product(range(1, 21), repeat=2)]

    rises = sum(after(sheet, rolled).abilities["STR"] - score for rolled in rolls)

    odds = LevelUp.choosing_layout(sheet, HOUSE, {"twice": "STR"}).odds[0]
    assert odds.chance * len(rolls) == rises
    assert (odds.percent == 100) == (rises == len(rolls))


def test_the_choices_decide_the_dice():
    choices = {"d8": "spirit", "twice": "dex", "skip": ["int", "CHA"], "skill": SKILL}

    dice = LevelUp.dice(choices)
    rolled = LevelUp.with_faces(choices, {die.key: face for face, die in enumerate(reversed(dice), 1)})

    assert [die.label for die in dice][-3:] == ["WIS d20", "Spirit d8", "Body d6"]
    assert rolled.to_json()["rolls"] == {"STR": [7], "DEX": [6, 5], "CON": [4], "WIS": [3], "d8": 2, "d6": 1}


@pytest.mark.parametrize("choices", [{}, {"skip": 3, "twice": [], "d8": {}}, {"skip": [None, "LUCK"]}])
def test_choices_that_are_unfinished_or_wrong_call_for_the_plain_dice(choices):
    assert [die.sides for die in LevelUp.dice(choices)] == [20] * 6 + [8, 6]


def test_the_die_left_over_from_a_waiting_split_cannot_be_spent():
    waiting = [step("split_die", die="d8"), add_power(die="d6")]

    assert draft(ready_hero(xp=0, hero_dice=["d8", "d6"]), waiting=waiting).holds.to_spend == ["a d6"]
