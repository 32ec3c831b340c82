"""Whatever is pasted, a reader neither fails nor drops a word that it doesn't know."""

import json
from random import Random

import pytest

from rules.engine.known_names import KnownNames
from rules.engine.ruleset import Ruleset
from rules.games.custom import CUSTOM
from rules.games.custom.starters import starters
from rules.systems import SYSTEMS

GAMES = {
    **{slug: (each, each.read_house_rules({})) for slug, each in SYSTEMS.items() if not each.is_editable},
    **{slug: (CUSTOM.for_house_rules(each.game), each.game) for slug, each in starters().items()},
}
VALUES = ["1", "+2", "4D", "3D+1", "d8", "2 ranks", "2 turns", "●●○", "Great", "DEX", "2C", "♣"]
JOINTS = [" "] * 8 + [", ", ": ", "\t", "\n", "\n", "\n  ", "\n\n", " (", ") ", " - ", '"', " | "]


def reader_for(game):
    system, house = GAMES[game]
    return system.extras.stat_block_reader(
        KnownNames(Ruleset(system.rules, house), for_gm=True), system.title
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_an_unknown_word_is_in_the_form_or_in_the_list(game):
    random, reader = Random(17), reader_for(game)
    places = reader.places[:12]
    listed = [name for place in places for name in list(reader.names_in(place))[:6]]
    known = [listed, listed, [heading for place in places for heading in place.headings], VALUES, VALUES]
    for _ in range(400):
        unknown = [f"zq{letter}" for letter in "abcd"]
        words = unknown + [random.choice(random.choice(known)) for _ in range(10)]
        random.shuffle(words)
        text = "".join(word + random.choice(JOINTS) for word in words)

        block = read_with_any_answers(game, text, random)

        found = json.dumps([block.name, block.fields, block.unused_lines]).lower()
        assert [word for word in unknown if word not in found] == [], text
        assert "".join(each.text for each in block.stretches()) == block.text, text


def read_with_any_answers(game, text, random):
    answers = set()
    while (block := reader_for(game).read(text, answers)).open_questions:
        answers |= {random.choice(list(block.questions[key].options)) for key in block.open_questions}
    return block


@pytest.mark.parametrize("game", GAMES)
def test_brackets_within_brackets_are_not_followed_for_ever(game):
    name = reader_for(game).expected[-1]

    assert reader_for(game).read(f"{name} 4D (" * 500 + ")" * 500).unused_lines
