"""The level-up form's pickers and announcements, on their own."""

from random import Random

import pytest

from rules.engine.draft import Draft
from rules.engine.picker_rows import PickerRow
from rules.engine.refusals import Refusal
from rules.engine.ruleset import Ruleset
from rules.games.custom import CUSTOM
from rules.games.custom.game import Game
from rules.games.custom.level_up.announcing import in_reach
from rules.games.custom.level_up.choice_picker import ChoicePicker
from rules.games.custom.level_up.level_up_pages import level_up_layout
from rules.games.custom.level_up.swaps import drops_first, is_free_swap
from rules.games.custom.sheet import Sheet
from rules.games.custom.wording.groups import count_of
from tests.rules.custom_table import draw_level_up_form, game
from tests.rules.walks import Walk
from tests.steps import step

THINGS = {"list": True, "max": 1, "names": {"Fly": {}, "Hide": {}, "Tough": {"adds": {"Health": 2}}}}


def with_choice(**keys):
    choice = {"count": 1, "from": ["Things"]} | keys
    return Game.read(
        game(points={"XP": {}}, groups={"Things": THINGS}, derived={"Health": 0}, choices={"Known": choice})
    )


def read(*steps):
    return CUSTOM.read_steps([step(kind, choice="Known", name=name) for kind, name in steps])


@pytest.mark.parametrize("name", ["tables", "playbooks", "clans", "percentile"])
def test_any_draft_can_be_drawn_and_a_box_in_the_draft_can_always_be_changed_back(name):
    walk, random, boxes_seen = Walk(f"custom/{name}", Random(1)), Random(2), 0
    for _ in range(8):
        walk.take_entry()
        steps = []
        for _ in range(3):
            drawn = draw_level_up_form(walk.house, walk.sheet, steps)
            boxes = [box for row in drawn if isinstance(row, PickerRow) for box in row.boxes]
            changeable = [box.step for box in boxes if not (box.is_disabled or box.is_in_draft)]

            assert sorted(str(box.step) for box in boxes if box.is_in_draft) == sorted(map(str, steps))
            assert not any(box.is_disabled for box in boxes if box.is_in_draft)
            steps, boxes_seen = (
                [*steps, *random.sample(changeable, min(1, len(changeable)))],
                boxes_seen + len(boxes),
            )

    assert boxes_seen


@pytest.mark.parametrize("recorded", [None, "Gone"])
def test_a_record_of_nothing_or_of_a_thing_that_has_left_the_game_can_be_given_back(recorded):
    house = with_choice(record=True, swap={})
    sheet = Sheet(picks={"Known": (recorded,)}).fitted_to(house)
    picker = ChoicePicker(
        Draft(Ruleset(CUSTOM.for_house_rules(house).rules, house), sheet), house.choices["Known"]
    )

    [kept] = picker.row(picker.things[0]).boxes

    assert (kept.is_checked, kept.step.apply(sheet, house).picks) == (True, {})


def test_a_records_nulls_are_shown_as_unnamed_and_a_swap_does_what_it_shows():
    house = with_choice(count=2, record=True, swap={})
    sheet = Sheet(stats={"Fly": 1, "Hide": 1}, picks={"Known": (None, None)}).fitted_to(house)
    ruleset, steps = Ruleset(CUSTOM.for_house_rules(house).rules, house), []

    def rows():
        draft = Draft(ruleset, sheet).with_steps(drops_first(steps))
        picker = ChoicePicker(draft, house.choices["Known"])
        return {stat.name: picker.row(stat).boxes for stat in picker.things}

    def ticked():
        return [name for name, boxes in rows().items() for box in boxes if box.is_checked]

    assert ticked() == ["An unnamed pick"] * 2
    for name, shown in ("Tough", ["An unnamed pick", "Tough"]), ("Fly", ["Fly", "Tough"]):
        steps.append(rows()["An unnamed pick"][0].step)
        steps.append(rows()[name][0].step)
        assert ticked() == shown
    assert ruleset.apply(sheet, drops_first(steps)).picks == {"Known": ("Tough", "Fly")}
    assert steps[0].describe() == "Give back an unnamed pick (Known)"
    freed = steps[0].apply(sheet, house)
    assert steps[0].describe_done(sheet, freed, house) == "Gave back an unnamed pick (Known)"
    with pytest.raises(Refusal):
        steps[0].apply(ruleset.apply(sheet, drops_first(steps)), house)


@pytest.mark.parametrize(
    ("keys", "steps", "expected"),
    [
        ({"swap": {}}, [("drop", "Fly"), ("pick", "Hide")], True),
        ({"swap": {}}, [("pick", "Hide")], False),
        ({"swap": {}}, [("drop", "Fly"), ("pick", "Tough")], False),
        ({"swap": {}, "record": True}, [("pick", "Tough")], True),
        ({"record": True}, [("pick", "Fly")], False),
        ({"swap": {"cost": {"XP": 1}}}, [("drop", "Fly"), ("pick", "Hide")], False),
        ({"swap": {"approval": True}}, [("drop", "Fly"), ("pick", "Hide")], False),
        ({"swap": {}, "approval": True}, [("drop", "Fly"), ("pick", "Hide")], False),
    ],
)
def test_a_swap_is_free_only_if_it_costs_needs_and_changes_nothing(keys, steps, expected):
    assert is_free_swap(read(*steps), with_choice(**keys)) is expected


def test_a_drop_goes_ahead_of_the_picks_that_need_its_room_but_not_of_its_own():
    assert drops_first(read(("pick", "Hide"), ("drop", "Fly"))) == read(("drop", "Fly"), ("pick", "Hide"))
    assert drops_first(read(("pick", "Fly"), ("drop", "Fly"))) == read(("pick", "Fly"), ("drop", "Fly"))


@pytest.mark.parametrize(("derived", "expected"), [({}, "Monk 2"), ({"Tier": "SUM(Classes)"}, "Tier 2")])
def test_a_class_with_a_price_is_in_reach_under_the_name_of_its_total(derived, expected):
    classes = {"list": True, "names": {"Monk": {"grants": {"Fly": 2}}}, "raise": {"cost": {"XP": 3}}}
    groups = {"Classes": classes, "Things": {"list": True, "max": 1, "names": ["Fly"]}}
    house = Game.read(game(points={"XP": {}}, groups=groups, derived=derived))

    assert [each.what for each in in_reach(Sheet(points={"XP": 3}, stats={"Monk": 1}), house)] == [expected]


def test_a_game_that_allows_one_class_offers_no_second():
    classes = {"list": True, "max_count": 1, "names": ["Corsair", "Pilot"], "raise": {}}
    house = Game.read(
        game(groups={"Classes": classes}, choices={"Levels": {"count": 3, "from": ["Classes"], "each": 9}})
    )
    sheet = Sheet(stats={"Corsair": 1}, picks={"Levels": ("Corsair",)}).fitted_to(house)

    levels, bought = level_up_layout(
        Draft(Ruleset(CUSTOM.for_house_rules(house).rules, house), sheet), ""
    ).pages

    assert [stat.name for stat in levels.picker.things] == ["Corsair"]
    assert ([line.name for line in bought.lines], bought.why_full) == (
        ["Corsair"],
        "You have as many as you can.",
    )


def test_a_count_stands_only_before_a_plural():
    counted = [count_of("Feats", 1), count_of("Feats", 2), count_of("Corsair Archetype", 2)]

    assert counted == ["1 Feat", "2 Feats", "2 picks of Corsair Archetype"]
