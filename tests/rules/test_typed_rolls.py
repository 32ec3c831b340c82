"""Rolls that a player types, which are read as other dice rollers read them."""

import csv
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.catalog import Rating
from rules.engine.play_dice import Attempt, Modifier
from rules.engine.refusals import Refusal
from rules.engine.typed_rolls import NO_NAMES, check_formula
from rules.engine.typed_text.vocabulary import Vocabulary
from rules.games.custom.files import read_game_file
from rules.games.custom.game import Game
from rules.systems import SYSTEMS
from tests.rules.custom_table import game
from tests.rules.typed_dice import roll_formula


def vocabulary_of(slug, house=None, **sheet):
    house = house or SYSTEMS[slug].read_house_rules({})
    system = SYSTEMS[slug].for_house_rules(house)
    return Vocabulary.of(system, house, system.rules.sheet.read_start(sheet, house).fitted_to(house))


RON = vocabulary_of(
    "ron-d6", skills={"Climbing": {"attribute": "Strength", "ranks": 1, "specializations": {"Ice": 1}}}
)
NAMES = {"Strength": "+3", "Stealth": "-1", "Hit points": "12", "Spell": "1", "Spell attack": "5"}
NAMES |= {"Armor": "4", "Armor 1": "9", "Two-Handed": "2", "Fighting": "d8", "Con": "2", "Ally (Guild)": "3"}
SHEET = Vocabulary([Rating(*each) for each in NAMES.items()])


def roll(text, faces=(), vocabulary=NO_NAMES, modifier=""):
    """Roll with exactly these faces."""
    left = iter(faces)
    result = roll_formula(text, Attempt(lambda sides: next(left), Modifier.read(modifier)), vocabulary)
    assert list(left) == []
    return result


def refusal(text, vocabulary=NO_NAMES):
    with pytest.raises(Refusal) as refused:
        check_formula(text, vocabulary)
    return str(refused.value)


def rows_of(name):
    rows = csv.DictReader((Path(__file__).parent / name).read_text().splitlines(), delimiter="\t")
    return [
        pytest.param(
            row["formula"], [*map(int, row["faces"].split(","))], int(row["right"]), id=row["formula"]
        )
        for row in rows
    ]


@pytest.mark.parametrize(("text", "faces", "total"), [*rows_of("dice.tsv"), *rows_of("more_dice.tsv")])
def test_a_typed_roll_comes_to(text, faces, total):
    assert roll(text, faces, RON).total == total


@pytest.mark.parametrize(
    ("text", "faces", "notes"),
    [
        ("2d6+1", [1, 2], ""),
        ("4d6d1", [1, 2, 3, 4], "Read as 4d6, dropping the lowest."),
        ("d8r<3", [2, 3], "Read as 1d8, rerolling less than 3 every time."),
        ("2d8!>6", [1, 2], "Read as 2d8, rolling another die for more than 6."),
        ("d6!!", [1], "Read as 1d6, rolling the top face again and adding."),
        ("2d10>7f1", [1, 2], "Each die of more than 7 counts one, and each of 1 takes one away."),
        ("d20+5>=15", [10], "The two sides are compared: 1 is yes, and 0 is no."),
        ("d%/0", [3], "A d% is a d100. The total is rounded down. A division by 0 counted as 0."),
        ("d66", [8], "A d66 is one die of 66 sides. For two d6 as tens and units, type d6*10+d6."),
        ("d20+str+[hit points]", [3], "Strength is +3 and Hit points is 12."),
        ("d20 Stealth", [3], "“Stealth” is only a label here. To add it, put a + before it."),
    ],
)
def test_the_log_says_how_it_was_read(text, faces, notes):
    assert " ".join(roll(text, faces, SHEET).notes) == notes


@pytest.mark.parametrize(
    ("text", "faces", "outcome"),
    [
        ("d100<=55", [55], ("Success", "good")),
        ("d%<=55", [68], ("Failure", "bad")),
        ("2d20kh>=15", [3, 15], ("Success", "good")),
        ("d20+5>=15", [9], ("Failure", "bad")),
        ("2d10>=7", [7, 1], ("", "")),
        ("1d10!>=9>=7", [9, 7], ("", "")),
    ],
)
def test_a_roll_that_passes_or_fails_says_which(text, faces, outcome):
    result = roll(text, faces)

    assert (result.outcome, result.tone) == outcome


def test_a_modifier_never_makes_a_pool_of_one_compared_die():
    with pytest.raises(Refusal, match="only passes or fails"):
        roll("d100<=55", modifier="+10")


def test_dice_that_were_rerolled_or_dropped_are_drawn_as_not_counting():
    dice = roll("3d6r1!dl1", [1, 6, 2, 3, 4]).dice

    assert [(*die.faces, die.counts) for die in dice] == [
        (1, False),
        (6, True),
        (2, False),
        (3, True),
        (4, True),
    ]


@pytest.mark.parametrize(
    ("text", "subject", "label"),
    [
        ("/roll 1d20+3  climbing the north-west wall", "1d20+3", "climbing the north-west wall"),
        ("2d4 [cold]", "2d4", "cold"),
        ("8d6 # Fireball +1 #2 [big", "8d6", "Fireball +1 #2 [big"),
        ("d20 + Strength save DC 15", "d20 + Strength", "save DC 15"),
        ("2d6 fire + 1d4 cold # Torch", "2d6 fire + 1d4 cold", "Torch"),
        ("1d8+3 slashing # Longsword: Damage", "1d8+3", "Longsword: Damage, slashing"),
        ("d20+5 adv hiding", "d20+5 adv", "hiding"),
        *[(f"d6 {word}", "d6", word) for word in ("dex", "red", "kick", "fire", "extra", "to hit", "mind")],
    ],
)
def test_words_are_a_label(text, subject, label):
    words = check_formula(text, SHEET).words

    assert (words.subject, words.label) == (subject, label)


@pytest.mark.parametrize(
    ("text", "works"),
    [
        *[
            ("4D+1", "4d6+1"),
            ("2d6 +", "2d6"),
            ("(2d6+1", "(2d6+1)"),
            ("2d100?", "2d100"),
            ("1d2O+3", "1d20+3"),
        ],
        *[("4d6 drop lowest", "4d6kh3"), ("2d6 + 3 dmg x2", "(2d6 + 3)*2 # dmg"), ("{d6+2}*2", "(d6+2)*2")],
        *[("3d6x5", "3d6*5"), ("2d10 x 10", "2d10*10"), ("2d6+1 x2", "(2d6+1)*2")],
        *[("Attack: d20+5", "d20+5 # Attack")],
        *[("4d6 ! Hello", "4d6 # Hello"), ("{d8!,d6!}kh1", "MAX(d8!,d6!)"), ("5d10=>7", "5d10>=7")],
        *[
            ("adv d20+1", "2d20kh1+1"),
            ("4d6b3", "4d6kh3"),
            ("d20 (hide)", "d20 # hide"),
        ],
        *[("2d6 reroll 1s", "2d6r1"), ("d20 plus 2", "d20+2")],
    ],
)
def test_a_refusal_shows_a_spelling_that_works(text, works):
    assert refusal(text) == f"I can't read {text}. Try {works}."
    assert check_formula(works)


@pytest.mark.parametrize(
    ("text", "works"),
    [
        ("3d6<=12", "(3d6)<=12"),
        ("2d6>=7", "(2d6)>=7"),
        ("5+d20>=15", "(5+d20)>=15"),
        ("d%<=50/2", "(d%)<=50/2"),
        ("5+2d20k>9", "(5+2d20k)>9"),
    ],
)
def test_a_comparison_that_can_hardly_mean_successes_is_refused(text, works):
    assert refusal(text).endswith(f"To compare the total, try {works}.")
    assert check_formula(works)


@pytest.mark.parametrize("text", ["d6r<7", "d6!>=1", "d2r1r2"])
def test_dice_that_would_never_stop_are_refused(text):
    assert refusal(text).startswith("Every face of these dice would")


@pytest.mark.parametrize("call", ["CREATING()", "MARK(Harm)", "PICKED(Feats)", "FACES(6)", "COUNT(Skills)"])
def test_a_typed_roll_cant_ask_about_a_game(call):
    assert refusal(f"d6 + {call}", SHEET) == f"I can't read d6 + {call}. A roll looks like 2d6+1."


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        *[("d20 + STR", [10], 13), ("d20-stealth", [10], 11), ("d20+[Hit points]", [1], 13)],
        *[("d4 + hit points / 2", [1], 7), ("d20 + Spell attack to hit", [1], 6), ("d4+Spell", [1], 2)],
        *[("d4 + Armor-1", [1], 4), ("d4 + Armor 1", [1], 10), ("d4+Two-Handed-Con", [1], 1)],
        *[("(Con + 1)d6", [1, 2, 3], 6), ("Con d10>=Armor", [4, 3], 1), ("d20<=Hit points", [12], 1)],
        *[
            ("MAX(Fighting!, d6!)", [8, 2, 5], 10),
            ("d4 + Ally (Guild)", [1], 4),
            ("MAX(d4,Con,Spell)", [1], 2),
        ],
    ],
)
def test_a_name_stands_for_what_the_sheet_has(text, faces, total):
    assert roll(text, faces, SHEET).total == total


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *[
            ("d20 + Stelth", "Stealth"),
            ("d20+[Hit pionts]", "Hit points"),
            ("d20 + Hit pionts", "Hit points"),
        ],
        *[
            ("d20 + Spell atack", "Spell attack"),
            ("d20 + Stelth check", "Stealth"),
            ("d20+Hit", "Hit points"),
        ],
    ],
)
def test_a_misspelt_name_is_refused_with_a_hint(text, meant):
    assert refusal(text, SHEET).endswith(f"Did you mean {meant}?")


def test_a_stats_modifier_is_not_taken_for_its_score_and_a_label():
    assert "no number called “Con mod”" in refusal("d20 + Con mod", SHEET)


def sheet_of(name, **stats):
    text = (Path(__file__).parent / "games" / f"{name}.toml").read_text()
    return vocabulary_of("custom", read_game_file(text).game, stats=stats)


@pytest.mark.parametrize(
    ("keys", "number"),
    [
        ('dice = { Die = "d20", Skill = "score + 1" }\ntotal = "Die + Skill"', "+6"),
        ('dice = { Die = "d100", Chance = "score + 10" }\nbeside = ["Chance"]', "6"),
        ('dice = { Size = "score + 1", Hits = "(Size)d10cs>=6" }\ntotal = "Hits"', "6"),
    ],
    ids=["added", "a chance", "a pool"],
)
def test_a_stats_number_has_a_sign_only_if_it_is_added_to_the_total(keys, number):
    stat = 'groups.Wits = { start = 3, roll = { use = "Test", score = "2 * score" } }'
    game = read_game_file(f'title = "Test"\n{stat}\n[rolls.Test]\n{keys}').game

    assert roll("d20+Wits", [10], vocabulary_of("custom", game)).notes == (f"Wits is {number} (score 3).",)


def test_a_stat_stands_for_the_number_that_it_brings_to_its_own_roll():
    fighter, sleuth = sheet_of("tables", STR=17), sheet_of("percentile", STR=12)
    names = ("STR", "str mod", "[STR modifier]", "STR score", "[STR score]", "DEX", "Athletics bonus")

    assert [roll(f"d20+{name}", [10], fighter).total for name in names] == [13, 13, 13, 27, 27, 9, 13]
    assert roll("d20+STR", [10], fighter).notes == ("STR is +3 (score 17).",)
    assert refusal("d20+Strenth", fighter).endswith("Did you mean STR?")
    assert refusal("d20+@abilities.str.mod", fighter).endswith("Try d20+str mod.")
    assert [roll(f"d% <= {name}", [60], sleuth).total for name in ("STR", "STR score")] == [1, 0]
    assert "no number called “STR mod”" in refusal("d20 + STR mod", sleuth)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        *[
            ("d20+5 adv", 22),
            ("1d20 + 5 DIS", 9),
            ("5 + d20 with advantage", 22),
            ("d20 disadvantage + 1", 5),
        ],
        *[("d20+Strength to hit adv", 20), ("d20 hiding with disadvantage # Cloak", 4), ("d20ro<2 adv", 17)],
    ],
)
def test_a_lone_d20_can_have_advantage(text, total):
    result = roll(text, [4, 17], SHEET)

    assert result.total == total
    assert f"Rolled with {'dis' if total < 17 else ''}advantage." in result.notes


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        *[(text, "needs a roll with one d20") for text in ("2d6 adv", "d20+d20 adv", "2d20kh1 adv")],
        *[(text, "higher is better") for text in ("d20<=12 adv", "30-d20 adv")],
        *[(text, "put a # before") for text in ("d20 adv dis", "d20 no adv", "d20 create an advantage")],
        *[(text, "put a # before") for text in ("d20 with my +1 sword", "2d6 fire doubled", "8d6 fire /2")],
        *[(text, "put a # before") for text in ("d20+5 attack 1d8+3 damage", "4d6 stats kh3", "d6 hit 2x")],
        *[(text, "one roll at a time") for text in ("1d20+5 1d8+3", "d20 and d4", "6x4d6k3", "d20+5 3")],
        *[(text, "looks like") for text in ("1d20+@{luck_mod}", "3d6!p", "6d10f1", "2d6²", "?")],
        *[(text, "type 1d20+5.") for text in ("1d20cs>19+5", "1d20cs20cf1+5", "1d20cf<2+5")],
        *[(text, "mark a critical") for text in ("d20cs>19", "2d20kh1cs>=19", "2d20cs20+5", "1d8cs8+3")],
        *[("5d10>10", "type >=10"), ("3d6!>6", "type >=6"), ("2d6r<1", "type <=1"), ("4d6k>3", "how many")],
    ],
)
def test_what_may_mean_another_roll_is_refused_with_no_spelling_that_changes_it(text, advice):
    assert advice in refusal(text, SHEET)


@pytest.mark.parametrize("text", ["2d20cs<=12", "1d10cs>=7", "1d6cs>=5 + 1d8cs>=5", "5d10cs>=7+1"])
def test_successes_are_counted_where_nothing_else_is_likely(text):
    assert check_formula(text)


def test_advantage_is_refused_in_a_game_where_it_means_something_else():
    assert "has its own advantage" in refusal("d20 adv", vocabulary_of("four-color-hack"))


def test_a_name_that_two_things_have_must_be_said_in_full():
    sheet = Vocabulary([Rating("Ice", "1", "Climbing"), Rating("Ice", "2", "Magic")])

    assert "[Climbing (Ice)] (1) or [Magic (Ice)] (2)" in refusal("d6 + Ice", sheet)
    assert roll("d6 + Magic (Ice)", [1], sheet).total == 3


@pytest.mark.parametrize("slug", ["ron-d6", "c22", "four-color-hack", "fallen-empire"])
def test_every_built_in_game_has_names(slug):
    vocabulary = vocabulary_of(slug)

    assert len(vocabulary.ratings) > 5
    assert vocabulary.has_die_codes == (slug == "ron-d6")
    for each in vocabulary.ratings:
        assert check_formula(f"d6 + {each.full_name}", vocabulary).words.ratings == [each]


def test_a_die_code_has_the_wild_die_in_ron_d6():
    result = roll("Strength + 1D + 2", [2, 3, 6, 4], RON, modifier="+1")

    assert (result.total, result.dice[-1].label, result.rating) == (18, "Wild Die", "+1")
    assert result.notes == ("Strength is 2D.", "Read as the die code 3D+2, with its Wild Die.")
    assert roll("3d6+1", [2, 3, 6], RON).total == 12
    assert roll("2D + d4", [6, 6, 1], RON).notes == ("Each D is a plain d6.",)
    assert "D" in RON.find("Ice").text


def test_a_game_of_your_own_has_its_die_codes_and_the_stats_that_were_added():
    groups = {
        "Attributes": {"show": "die code", "names": {"Might": {"start": 7}, "Wits": {}}},
        "Knacks": {"others": "allow"},
    }
    house = Game.read(game(groups=groups, derived={"Speed": "Might - 2"}))
    vocabulary = vocabulary_of(
        "custom", house, stats={"Lock picking": 2}, added={"Lock picking": {"group": "Knacks"}}
    )

    result = roll("Might + 1D + Lock picking + Speed + Wits", [6, 6, 6], vocabulary)

    assert (result.total, result.notes[-1]) == (26, "Each D is a plain d6.")


def test_a_modifier_on_successes_is_more_dice():
    assert roll("2d10>=7", [1, 2, 3, 4, 7], modifier="+3").total == 1
    with pytest.raises(Refusal, match="only passes or fails"):
        roll("(2d10)>=7", modifier="+3")


PIECES = [*"()[]{},+-*/<>=!#% dDfkrx012", "d6", "2d6", "kh", "cs", "Con", "Hit", " points", "MAX(", "é", "_"]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_is_rolled_or_refused(text):
    with suppress(Refusal):
        assert roll_formula(text, Attempt(lambda sides: sides), SHEET).dice


def test_a_rulebooks_marker_after_a_name_is_no_part_of_it():
    skills = {"Authority": {"potential": "Presence", "ranks": 2, "specifics": {"Rally": 1}}}
    sheet = vocabulary_of("c22", skills=skills)

    assert roll("d6 + Rally(R)", [4], sheet).total == roll("d6 + Rally", [4], sheet).total == 5
