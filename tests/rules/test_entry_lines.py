"""An entry tells what its steps did, in the past tense."""

from random import Random

import pytest

from rules.engine.history import History
from rules.engine.ruleset import Ruleset
from rules.engine.step import Correct
from rules.engine.step_lines import as_sentence, describe_steps
from rules.systems import SYSTEMS
from tests.lantern import LANTERN
from tests.rules.walks import Walk, custom
from tests.steps import step

BUILT_IN = [slug for slug, system in SYSTEMS.items() if not system.is_editable]
CUSTOM = [f"custom/{name}" for name in custom.games()]
IRREGULAR_VERBS = {
    "Bought",
    "Came",
    "Chose",
    "Found",
    "Gave",
    "Got",
    "Had",
    "Lost",
    "Made",
    "Set",
    "Spent",
    "Split",
    "Took",
}


def lines(game, start, *steps):
    slug, _, name = game.partition("/")
    system = LANTERN if slug == "lantern" else SYSTEMS[slug]
    house = custom.games()[name] if name else system.read_house_rules({})
    system = system.for_house_rules(house)
    ruleset, read = Ruleset(system.rules, house), system.read_steps(list(steps))
    before = system.rules.sheet.read_start(start, house)
    return ruleset.summarize(before, read, ruleset.apply(before, read))["lines"]


@pytest.mark.parametrize("game", [*BUILT_IN, *CUSTOM])
@pytest.mark.slow
def test_every_step_type_has_its_line_in_the_past_tense(game):
    told = set()
    for seed in range(4 if game in CUSTOM else 40):
        walk = Walk(game, Random(seed))
        for _ in range(25):
            before, steps = walk.sheet, walk.take_entry()
            written = walk.ruleset.summarize(before, steps, walk.sheet)["lines"]
            assert bool(steps) <= len(written) <= len(steps)
            for line in written:
                verb = line.split()[0]
                assert verb.istitle(), line
                assert verb.endswith("ed") or verb in IRREGULAR_VERBS, line
                assert "None" not in line
            told |= {each.step for each in steps}
    unused = custom.unused_step_types(walk.house) if game in CUSTOM else set()

    assert told == set(walk.system.rules.step_types) - {Correct.type_name()} - unused


def test_ranks_in_one_skill_share_a_line_that_gives_the_score():
    dodge = step("raise_skill", name="dodge")
    start = {
        "advancements": 1,
        "attributes": {"Agility": "3D"},
        "skills": {"Dodge": {"attribute": "Agility"}},
    }
    pips = [step("add_pip", attribute=name) for name in ("Strength", "Agility", "Strength")]

    assert lines("ron-d6", start, step("advance"), *pips, dodge, dodge, dodge) == [
        "Advanced to Novice +2",
        "Raised Agility to 3D+1",
        "Raised Strength to 2D+2",
        "Raised Dodge to 6D+1",
    ]


@pytest.mark.parametrize(
    ("strength", "d8", "line"),
    [
        (19, 4, "Reached level 3. STR rose to 11 and Body by 4"),
        (2, 3, "Reached level 3. Body rose by 2"),
        (2, 1, "Reached level 3. No score rose"),
    ],
)
def test_a_rolled_level_says_what_rose(strength, d8, line):
    rolls = {name: [2] for name in ("DEX", "CON", "INT", "WIS", "CHA")} | {
        "STR": [strength],
        "d8": d8,
        "d6": 1,
    }

    assert lines("four-color-hack", {"level": 2, "xp": 6}, step("level_up", d8="body", rolls=rolls)) == [line]


@pytest.mark.parametrize(
    ("game", "steps", "expected"),
    [
        ("fallen-empire", [step("learn_path", name="Fire")], ["Learned the Magic Path Fire"]),
        ("fallen-empire", [step("die")], ["Died"]),
        ("c22", [step("grant_level")] * 2, ["Reached level 3"]),
        ("c22", [step("grant_card_upgrade")] * 2, ["Earned a card upgrade (×2)"]),
        (
            "ron-d6",
            [step("correct", sheet={"character_points": 1})],
            ["Had the sheet corrected: Character Points"],
        ),
        ("custom/spend-xp", [step("award", name="xp", times=3)], ["Earned 3 XP"]),
        ("custom/spend-xp", [step("award", name="XP"), step("end_session")], ["Earned 1 XP"]),
        ("custom/spend-xp", [step("end_session")], ["Played a game session"]),
        (
            "fallen-empire",
            [step("add_ally", name="Oren", enemy="Skarn")],
            ["Gained Oren as an ally, and Skarn as an enemy"],
        ),
        ("lantern", [step("train", virtue="Courage")] * 2, ["Trained Courage to 3"]),
        (
            "fallen-empire",
            [step("add_trait", name="Bold"), step("rename", kind="trait", name="Bold", to="Rash")],
            ["Revealed the trait Bold", "Had the trait Bold renamed to Rash"],
        ),
    ],
)
def test_a_line_says_what_changed(game, steps, expected):
    assert lines(game, {}, *steps) == expected


def test_replacing_steps_are_told_as_they_apply_in_the_replaced_place():
    c22 = SYSTEMS["c22"]
    house, level = c22.read_house_rules({}), c22.read_steps([step("grant_level")])
    history = History(c22.rules.sheet())
    history.append(c22.read_steps([step("grant_card_upgrade")]), house)
    history.append(level, house)

    history.undo([0], house, level)

    assert (history.sheet.level, history.latest_lines()) == (3, ["Reached level 2"])
    assert describe_steps(level, house) == ["Grant a level"]


def test_a_sentence_lists_a_few_lines_and_counts_the_rest():
    learned = [f"Learned {name}" for name in "ABCDEF"]

    assert as_sentence("You", learned[:1]) == "You learned A."
    assert as_sentence("Vesna", learned[:2]) == "Vesna learned A and learned B."
    assert as_sentence("You", learned) == "You learned A, learned B, learned C and made 3 more changes."


@pytest.mark.parametrize(
    ("gives", "expected"),
    [
        ({"XP": -2}, "Lost 2 XP for “Bargain”"),
        ({"XP": -2, "Gold": 5}, "Earned 5 Gold, but lost 2 XP, for “Bargain”"),
    ],
)
def test_an_award_that_takes_something_says_so(gives, expected):
    system = SYSTEMS["custom"]
    game = {"title": "T", "points": {"XP": {"start": 9}, "Gold": {}}, "awards": {"Bargain": {"gives": gives}}}
    house = system.read_house_rules(game)
    ruleset, steps = (
        Ruleset(system.for_house_rules(house).rules, house),
        [system.read_step(step("award", name="Bargain"))],
    )
    before = system.rules.sheet.read_start({}, house)

    assert ruleset.summarize(before, steps, ruleset.apply(before, steps))["lines"] == [expected]
