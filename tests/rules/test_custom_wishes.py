"""What a wish is said to need, on its own."""

from collections import Counter
from random import Random

import pytest

from rules.engine.draft import Draft
from rules.engine.ruleset import Ruleset
from rules.engine.wishes import Wish
from rules.games.custom import CUSTOM
from rules.games.custom.starters import starters
from tests.rules.walks import custom

FIGHTER = {"stats": {"Fighter": 1, "STR": 15}, "picks": {"First class": ["Fighter"]}}
FIGHTER_4 = FIGHTER | {"stats": {"Fighter": 4, "STR": 15}, "points": {"XP": 2700}}
WIZARD = {"stats": {"Wizard": 1, "INT": 15, "DEX": 12}, "picks": {"First class": ["Wizard"]}}
CLERIC = {"stats": {"Cleric": 1, "Bane": 1, "Bless": 1, "Command": 1, "Sanctuary": 1}}
CLERIC["picks"] = {"Cleric spells": ["Bane", "Bless", "Command", "Sanctuary"]}


def draft_on(game, start):
    system = CUSTOM.for_house_rules(game)
    return Draft(
        Ruleset(system.rules, game), system.rules.sheet.read_start(start, game)
    ), system.extras.wishing


@pytest.mark.parametrize(
    ("start", "name", "value", "text"),
    [
        (
            FIGHTER,
            "Grappler",
            1,
            "It needs Fighter 4, and you have Fighter 1. It would cost 1 Feat.",
        ),
        (FIGHTER_4, "Grappler", 1, "It costs 1 Feat."),
        ({"stats": {"Fighter": 4}}, "Grappler", 1, "Grappler needs STR or DEX 13. You have STR 8 and DEX 8."),
        (FIGHTER_4, "STR", 17, "You have 15. It costs 1 Feat and 2 Ability increases."),
        (FIGHTER_4, "STR", 21, "You have 15. An increase can't take a score past 20."),
        (
            FIGHTER_4,
            "Fighter",
            6,
            "You have 4. It needs 14000 XP, and you have 2700 XP. It would cost 2 Class levels.",
        ),
        (
            WIZARD,
            "Grappler",
            1,
            "Grappler needs STR or DEX 13. You have STR 8 and DEX 12. "
            "It also needs Wizard 4, and you have Wizard 1. It would cost 1 Feat.",
        ),
        (
            WIZARD,
            "Fighter",
            1,
            "Adding the Fighter class needs STR or DEX 13. You have STR 8 and DEX 12. "
            "It also needs 300 XP, and you have 0 XP. It would cost 1 Class level.",
        ),
        (
            FIGHTER | {"points": {"XP": 900}},
            "Grappler",
            1,
            "It needs Fighter 4, and you have Fighter 1. You can take Fighter 3 now.",
        ),
        (FIGHTER, "Extra Attack", 1, "It comes with Fighter 5."),
        (FIGHTER, "Fireball", 1, "It takes a pick from "),
        (CLERIC, "Healing Word", 1, "You can swap a pick of Cleric spells for it."),
        (CLERIC, "Revivify", 1, "It needs Cleric 5, and you have Cleric 1."),
    ],
)
def test_a_fifth_edition_wish_says_what_it_needs(start, name, value, text):
    game = starters()["fifth-edition"].game
    draft, wishing = draft_on(game, start)

    status = wishing.status(draft, Wish(kind=game.stats[name].group.name, name=name, value=value))

    assert status.text.startswith(text)
    assert status.is_in_reach == ("It costs" in text)


def test_a_wish_says_that_a_waiting_proposal_holds_its_pick():
    game = starters()["fifth-edition"].game
    draft, wishing = draft_on(game, FIGHTER_4)
    other = {"step": "pick", "choice": "Fighter subclass", "name": "Duellist", "group": "Other subclasses"}
    waiting = {1: CUSTOM.for_house_rules(game).read_steps([other])}

    status = wishing.status(
        Draft(draft.ruleset, draft.sheet, waiting=waiting), Wish(kind="Subclasses", name="Champion")
    )

    assert status.text == "A waiting proposal holds the pick that it needs."


@pytest.mark.parametrize("slug", starters())
def test_a_wish_in_reach_can_be_sent_and_costs_what_was_said(slug):
    random, seen = Random(slug), Counter()
    for game in [starters()[slug].game, *starters()[slug].game.shared_games.values()] * 3:
        while (start := custom.start(random, game)).get("creating"):
            pass
        draft, wishing = draft_on(game, start)
        options = wishing.options(draft, "", [])
        for wish, ratings in random.sample(options, min(25, len(options))):
            wish = wish.replace(value=random.choice(list(ratings)[:3]))
            status = wishing.status(draft, wish)
            seen[status.is_in_reach] += 1
            assert status.text.endswith(".") or status.roll
            if status.is_in_reach:
                sent = draft.with_steps(status.steps)
                sent.check()
                assert wishing.lacking(draft.ruleset.apply(draft.sheet, status.steps), game, wish) is None
                assert f"It costs {sent.price_in_words}" in status.text
                assert status.is_gated == sent.gated
    assert seen.keys() == {True, False}
