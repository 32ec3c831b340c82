import pytest

from rules.engine.numbers import parse_whole_number
from rules.engine.play_dice import Modifier
from rules.engine.refusals import InvalidValue


@pytest.mark.parametrize(
    "text",
    [
        "1000",
        "1,000",
        "1 000",
        "1\u00a0000",
        "1\u202f000",
        "1'000",
        "+1,000",
        "1,000.00",
        "1.000,0",
        " 1000.0 ",
    ],
)
def test_a_thousand_is_read_however_it_is_grouped(text):
    assert parse_whole_number(text) == 1000


@pytest.mark.parametrize(
    ("text", "number"), [("1.000.000", 10**6), ("−12,345", -12345), ("4,0", 4), ("0.000", 0)]
)
def test_other_whole_numbers(text, number):
    assert parse_whole_number(text) == number


@pytest.mark.parametrize(("text", "question"), [("1.000", "1 or 1000"), ("20.500", "20.5 or 20500")])
def test_a_dot_before_three_digits_is_a_question(text, question):
    with pytest.raises(InvalidValue, match=f"could be {question}"):
        parse_whole_number(text)


@pytest.mark.parametrize(
    "text", ["1,5", "2.5", "10,00,0", "1,000,0", "1 00", "1,000 000", "1000,500", "", "x"]
)
def test_what_is_no_whole_number_is_refused(text):
    with pytest.raises(InvalidValue, match="must be a whole number"):
        parse_whole_number(text)


def test_a_modifier_can_be_a_thousand():
    assert [Modifier.read(text).plus for text in ("+1,000", "-1 000")] == [1000, -1000]
