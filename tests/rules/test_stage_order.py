"""The order of a creation's steps, and the page on which each choice is made."""

from random import Random

from rules.engine.draft import Draft
from rules.engine.renames import lasting_key
from rules.engine.ruleset import Ruleset
from rules.games.custom import define
from rules.games.custom.files import read_game_file
from rules.games.custom.stage_pages.page import OwnStagePage
from rules.games.custom.stage_pages.progress import creation_stages
from tests.steps import step

GAME = read_game_file("""
title = "Ancestries"
points.XP.start = 4
groups.Abilities = { names = ["STR", "INT"], raise = { cost = { XP = "new" } } }
groups.Tongues = { list = true, max = 1, names = ["Elvish", "Orcish", "Runes"] }
groups.Feats = { list = true, max = 1, names = { Brute = { requires = "STR > 1" }, Alert = {} } }
groups.Ancestries.list = true
groups.Ancestries.max = 1
groups.Ancestries.names.Human = { picks = { Feat = 1, Boost = 1 } }
[choices]
Ancestry = { count = 1, from = ["Ancestries"] }
Languages = { count = "1 + (INT > 0)", from = ["Tongues"] }
Feat = { from = ["Feats"] }
Boost = { from = ["Abilities"] }
[[creation]]
title = "Ancestry"
choices = ["Ancestry", "Languages"]
[[creation]]
title = "Abilities"
stats = ["Abilities"]
spreads = [[2, 1]]
""").game
SYSTEM = define(GAME)
RULESET = Ruleset(SYSTEM.rules, GAME)
HUMAN = step("pick", choice="Ancestry", name="Human")
ELVISH, ORCISH = (step("pick", choice="Languages", name=name) for name in ("Elvish", "Orcish"))
SPREAD = step("assign", stage="Abilities", values={"STR": 2, "INT": 1})
BOOST = step("pick", choice="Boost", name="INT")
RAISE = step("raise", name="INT")


def draft_of(*steps):
    ordered = SYSTEM.rules.in_order(RULESET.new_sheet, GAME, SYSTEM.read_steps(list(steps)))
    return Draft(RULESET, RULESET.new_sheet, ordered)


def pickers(draft, key):
    return [each.title for each in OwnStagePage(draft, key, {}, ()).pickers]


def test_any_order_of_picking_gives_the_same_entry():
    alert = step("pick", choice="Feat", name="Alert")
    steps, random = [HUMAN, alert, ELVISH, SPREAD, BOOST, RAISE], Random(1)

    for _ in range(10):
        draft = draft_of(*random.sample(steps, len(steps)))
        assert [each.to_json() for each in draft.steps] == steps
        assert draft.price == {"XP": 3}


def test_a_choice_waits_for_the_stats_that_it_offers_and_returns_where_it_gains_picks():
    draft = draft_of(HUMAN, ELVISH, SPREAD)

    assert pickers(draft, "ancestry") == ["Ancestry", "Feat", "Languages"]
    assert pickers(draft, "abilities") == ["Languages", "Boost"]
    missing = [list(each.missing) for each in creation_stages(draft)]
    assert missing == [[], ["You have 1 pick of Languages left."], []]
    assert draft_of(HUMAN, ELVISH, ORCISH, SPREAD, step("finish")).refusal is None


def test_a_pick_that_may_be_left_for_later_takes_the_first_place_where_it_holds():
    brute = step("pick", choice="Feat", name="Brute")

    assert [each.to_json() for each in draft_of(HUMAN, brute, SPREAD).steps] == [HUMAN, SPREAD, brute]


def test_a_key_outlasts_renames_and_is_not_given_to_a_newcomer_with_the_old_name():
    renamed = {"renamed": [{"kind": "stat", "old": "Might", "new": "STR"}]}
    renames = GAME.read(GAME.to_json() | renamed).renamed

    assert lasting_key(renames, "stat", "STR") == lasting_key((), "stat", "Might")
    assert lasting_key(renames, "stat", "Might") != lasting_key(renames, "stat", "STR")
