"""Things that grant, add to and favour others, beyond the worked cases."""

import pytest

from rules.games.custom.game import Game
from rules.games.custom.origins import explain_derived, explain_stat
from rules.games.custom.sheet import Sheet
from tests.rules.custom_table import (
    award,
    change_to,
    example,
    game,
    lower,
    mistakes,
    raise_,
    refusal,
    set_,
    sheet_after,
)


def things(names, **keys):
    return game(groups={"Things": {"list": True, "names": names, "raise": {}, "lower": {}}}, **keys)


def test_effects_pass_down_a_chain_in_any_order_and_each_formula_is_rounded_by_itself():
    chain = things(
        {
            "Cub": {"adds": {"Sum": "value / 2"}},
            "Wolf": {"grants": ["Cub"], "adds": {"Cub": "value", "Sum": "value / 2"}},
            "Pack": {"grants": {"Wolf": 2}},
        },
        derived={"Sum": "COUNT(Things) / 2"},
    )

    assert sheet_after(chain, stats={"Pack": 1})["values"] == {"Pack": 1}
    sheet = sheet_after(chain, stats={"Pack": 2})
    assert (sheet["values"], sheet["derived"]) == ({"Cub": 2, "Wolf": 1, "Pack": 2}, {"Sum": 2})


def test_a_thing_that_is_pushed_to_zero_does_nothing():
    curse = things({"Curse": {"adds": {"Gift": -1}}, "Gift": {"adds": {"Luck": 5}}}, derived={"Luck": 0})

    assert sheet_after(curse, stats={"Gift": 1, "Curse": 1})["derived"] == {"Luck": 0}


def test_below_its_first_row_a_thing_gives_only_its_plain_grants():
    names = {"Class": {}, "Plain": {}, "Late": {}}
    names["A"] = {"follows": "Class", "grants": ["Plain"], "adds": {"Slots": [2, 3]}}
    names["B"] = {"follows": "Class - 1", "grants": {"Late": 1}}
    subclasses = things(names, derived={"Slots": 0})

    sheet = sheet_after(subclasses, stats={"A": 1, "B": 1})
    assert (sheet["values"], sheet["derived"]) == ({"Plain": 1, "A": 1, "B": 1}, {"Slots": 0})
    assert sheet_after(subclasses, stats={"A": 1, "Class": 9})["derived"] == {"Slots": 3}


def test_a_chain_of_thousands_is_worked_out():
    names = {f"T{n}": {"follows": f"T{max(n - 1, 0)}", "grants": [f"T{n + 1}"]} for n in range(1500)}
    derived = {f"N{n}": f"N{n + 1} + 1" for n in range(299)} | {"N299": "COUNT(Things)"}

    sheet = sheet_after(things(names | {"T1500": {}}, derived=derived), stats={"T0": 1})

    assert (sheet["stats"], sheet["derived"]["N0"]) == ({"T0": 1}, 1800)


@pytest.mark.parametrize(
    ("names", "place", "chain"),
    [
        ({"A": {"grants": ["A"]}}, "groups.Things.names.A.grants.A", "A, which uses A"),
        ({"A": {"adds": {"B": "Total"}}, "B": {}}, "derived.Total", "Total, which uses B, which uses Total"),
        ({"A": {"follows": "Total", "grants": ["B"]}, "B": {}}, "derived.Total", "Total, which uses B"),
        (
            {"A": {"adds": {"C": "COUNT(Things)"}}, "C": {}},
            "groups.Things.names.A.adds.C",
            "C, which uses Things",
        ),
        (
            {"A": {"score": "Total"}, "B": {"score": "A"}},
            "derived.Total",
            "B, which uses A, which uses Total",
        ),
    ],
)
def test_a_circle_refuses_the_game(names, place, chain):
    assert chain in mistakes(things({"B": {}} | names, derived={"Total": "B"}))[place]


def test_a_stat_depends_only_on_the_formula_that_adds_to_it():
    names = {"A": {"adds": {"B": 1, "C": "Total"}}, "B": {}, "C": {}}

    assert sheet_after(things(names, derived={"Total": "3 * B"}), stats={"A": 1})["values"]["C"] == 3


@pytest.mark.parametrize(
    ("definition", "place", "message"),
    [
        (things({"A": {"grants": ["Bee"]}}), "groups.Things.names.A.grants.0", "no stat called Bee"),
        (
            things({"A": {"adds": {"XP": 1}}}, points={"XP": {}}),
            "groups.Things.names.A.adds.XP",
            "no stat or",
        ),
        (things({"A": {"picks": {"Feats": 1}}}), "groups.Things.names.A.picks.Feats", "no choice called"),
        (things({"A": {"adds": {"B": []}}, "B": {}}), "groups.Things.names.A.adds.B", "first row"),
        (things({"A": {"adds": {"B": [1, "x"]}}, "B": {}}), "groups.Things.names.A.adds.B.1", "whole number"),
        (game(groups={"G": {"names": ["A"], "grants": ["A"]}}), "groups.G.grants", "Only one stat"),
        (
            game(groups={"G": {"names": {"A": {"gives": {"A": "d6"}}}, "raise": {"approval": True}}}),
            "groups.G.names.A.gives",
            "can't need approval",
        ),
    ],
)
def test_a_mistake_in_an_effect_is_named(definition, place, message):
    assert message in mistakes(definition)[place]


def test_a_stats_own_gifts_and_score_replace_its_groups():
    names = {"A": {}, "B": {"gives": {"XP": 5}, "score": "10 * value"}}
    definition = game(
        points={"XP": {}},
        groups={"G": {"names": names, "score": "value + 1", "raise": {"gives": {"XP": 1}}}},
        derived={"Total": "SUM(G)"},
    )

    sheet = sheet_after(definition, raise_("A"), raise_("B"))

    assert (sheet["points"], sheet["derived"]) == ({"XP": 6}, {"Total": 12})


def test_lowering_stops_at_the_own_minimum_and_a_gift_changes_the_own_value():
    definition = things({"Belt": {"adds": {"Might": 2}}}, awards={"Tonic": {"gives": {"Might": 1}}})
    definition["groups"]["Might"] = {"lower": {}}

    assert (
        refusal(definition, lower("Might"), stats={"Belt": 1})
        == "Might can't go below 2 while you have Belt."
    )
    sheet = sheet_after(definition, award("Tonic"), award("Tonic"), lower("Might"), stats={"Belt": 1})
    assert (sheet["stats"]["Might"], sheet["values"]["Might"]) == (1, 3)


def test_a_price_that_reads_an_addition_which_divides_by_zero_is_known_to_be_undefined():
    definition = things(
        {"A": {"adds": {"Price": "1 / B"}}, "B": {}}, derived={"Price": 0, "Twice": "2 * Price"}
    )
    house = Game.read(definition)

    assert Sheet(stats={"A": 1}).values(house).exactly(house.derived["Twice"].formula) is None


def test_a_large_game_stores_only_the_things_that_a_character_has():
    small, large = (things([f"T{n}" for n in range(count)]) for count in (500, 501))

    assert len(sheet_after(small)["stats"]) == 500
    assert sheet_after(large, raise_("t1"), raise_("T2"), lower("T1"), stats={"t7": 2, "T8": 0})["stats"] == {
        "T7": 2,
        "T2": 1,
    }
    assert sheet_after(small, raise_("T1"), change_to(large))["stats"] == {"T1": 1}
    assert len(sheet_after(large, set_("T1", 1), change_to(small))["stats"]) == 500


def test_things_and_numbers_say_where_they_come_from():
    house = Game.read(example("tables"))
    sheet = Sheet(
        stats={"Fighter": 2, "Soldier": 1, "STR": 15, "CON": 13, "Stealth": 1},
        picks={"First class": ("Fighter",), "Fighter skills": ("Stealth",), "Background": ("Soldier",)},
    )
    values = sheet.values(house)

    assert {name: words for name, stat in house.stats.items() if (words := explain_stat(values, stat))} == {
        "STR": "15, and 2 from Soldier",
        "CON": "13, and 1 from Soldier",
        "Athletics": "From Soldier",
        "Stealth": "Picked for Fighter skills",
        "Second Wind": "From Fighter",
        "Action Surge": "From Fighter 2",
        "Tough": "From Soldier",
    }
    assert explain_derived(values, house.derived["Hit points"]) == (
        "4 from Level times the CON modifier, 16 from Fighter, and 4 from Tough"
    )


def test_a_rating_counts_its_picks_among_what_was_added():
    house = Game.read(example("tables"))
    sheet = Sheet(stats={"Soldier": 1, "CON": 15, "INT": 16}, picks={"Ability increases": ("CON", "INT")})

    assert [explain_stat(sheet.values(house), house.stats[name]) for name in ("CON", "INT")] == [
        "14, 1 from Ability increases, and 1 from Soldier",
        "15, and 1 from Ability increases",
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"points": {"XP": 1}},
        {"sessions": 1},
        {"creating": True},
        {"picks": {"C": ("A",)}},
        {"stats": {"A": 1, "Wits": 1}},
        {"stats": {"A": 1, "Mine": 1}, "added": {"Mine": {"group": "Skills", "under": "Wits"}}},
    ],
    ids=str,
)
def test_sheets_share_their_effects_only_if_all_that_those_read_is_alike(change):
    adding = {"A": {"adds": {"Total": "Reads + SUM(Skills)"}}}
    derived = {"Total": 0, "Reads": "XP + sessions + CREATING() + PICKED(C, A)"}
    definition = things(adding, points={"XP": {}}, derived=derived, choices={"C": {"from": ["A"]}})
    definition["groups"] |= {
        "Mind": {"names": ["Wits"]},
        "Skills": {"under": "Mind", "names": {"Lore": "Wits"}, "others": "allow", "score": "value + parent"},
        "Height": {},
    }
    house, start = Game.read(definition), {"stats": {"A": 1}}
    plain, taller, changed = (
        Sheet.from_json(start | each).values(house) for each in ({}, {"stats": {"A": 1, "Height": 2}}, change)
    )

    assert plain.effects is taller.effects
    assert (plain.added_amount("Total"), changed.added_amount("Total")) == (0, 1)
