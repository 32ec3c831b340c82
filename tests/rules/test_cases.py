"""The worked cases: one file a game."""

import json
from pathlib import Path

import pytest

from rules import replay
from rules.systems import SYSTEMS

FOLDER = Path(__file__).parent / "cases"
CASES = [
    json.loads(line)
    for file in sorted(FOLDER.glob("*.jsonl"))
    for line in file.read_text("utf-8").splitlines()
]
UNORDERED = ("deck", "hero_dice")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['system']}: {case['case']}")
def test_case(case):
    answer = replay(case)

    assert answer.get("refused", {}).get("entry") == case["expect"].get("refused"), answer
    for key, value in case["expect"]["sheet"].items():
        order = sorted if key in UNORDERED else lambda same: same
        assert order(answer["sheet"][key]) == order(value)


def test_every_game_has_cases():
    assert {case["system"] for case in CASES} == set(SYSTEMS)
