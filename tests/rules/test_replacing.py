"""An undo with steps that take the undone entry's place."""

from random import Random

import pytest

from rules import replay
from tests.steps import plain_advancement, spend, step

ADVANCEMENT = step("grant_advancement")


def points(number):
    return step("award_points", points=number)


def play(*entries):
    return replay({"system": "ron-d6", "start": {"character_points": 0}, "entries": list(entries)})


def test_what_was_built_on_the_replaced_entry_stands():
    mended = play(
        [ADVANCEMENT, points(30)], plain_advancement(), {"undo": [0], "instead": [ADVANCEMENT, points(3)]}
    )

    assert mended == play([ADVANCEMENT, points(3)], plain_advancement())


@pytest.mark.parametrize(
    ("last", "message"),
    [
        (
            {"undo": [2], "instead": [points(1)]},
            "Entry 1 (Spent 2 Character Points in play) would no longer apply",
        ),
        ({"undo": [2]}, "Entry 1 (Spent 2"),
        ({"undo": [0]}, "Entry 0 has been undone already."),
        ({"undo": [2], "instead": [spend(9)]}, "costs 9 Character Points"),
        ({"undo": [2], "instead": "points"}, "steps must be a list"),
    ],
)
def test_a_replacement_is_refused_as_an_undo_is(last, message):
    result = play([points(30)], [spend(2)], {"undo": [0], "instead": [points(3)]}, last)

    assert (result["refused"]["entry"], result["sheet"]["character_points"]) == (3, 1)
    assert message in result["refused"]["message"]


def test_any_history_gives_what_its_standing_entries_give_in_their_places():
    random = Random(13)
    for _ in range(150):
        entries, standing = [], []
        for _ in range(12):
            steps = [random.choice([points, points, spend])(random.randint(1, 5))]
            place = random.randrange(len(standing)) if standing and random.random() < 0.5 else None
            if place is None:
                entry, after = steps, [*standing, (len(entries), steps)]
            else:
                instead = random.choice([steps, steps, []])
                entry = {"undo": [standing[place][0]], "instead": instead}
                after = [
                    *standing[:place],
                    *[(len(entries), instead)] * bool(instead),
                    *standing[place + 1 :],
                ]

            result, expected = play(*entries, entry), play(*(steps for _, steps in after))

            assert ("refused" in result) == ("refused" in expected)
            if "refused" not in result:
                assert result == expected
                entries, standing = [*entries, entry], after
