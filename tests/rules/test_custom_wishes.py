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
            "It needs Fighter 4, and you have Fighter 1. It would cost 1 pick of Feats.",
        ),
        (FIGHTER_4, "Grappler", 1, "It costs 1 pick of Feats."),
        ({"stats": {"Fighter": 4}}, "Grappler", 1, "Grappler needs STR or DEX 13. You have STR 8 and DEX 8."),
        (FIGHTER_4, "STR", 17, "You have 15. It costs 1 pick of Feats and 2 picks of Ability increases."),
        (FIGHTER_4, "STR", 21, "You have 15. An increase can't take a score past 20."),
        (
            FIGHTER_4,
            "Fighter",
            6,
            "You have 4. It needs 14000 XP, and you have 2700 XP. It would cost 2 picks",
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
