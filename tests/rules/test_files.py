"""Character files as people save them, and the limits on their size."""

import json
import tracemalloc

import pytest

from rules import replay
from rules.documents import read_documents
from rules.engine import history
from tests.server import ROOT
from tests.steps import step

TEXT = (ROOT / "tests" / "formats" / "character-1.json").read_text("utf-8")
AWARD = step("award_points", points=1)


def answer(data):
    [document] = read_documents(data if isinstance(data, bytes) else data.encode())
    return {"error": str(document)} if isinstance(document, Exception) else replay(document)


def file(entries, **start):
    return {"system": "ron-d6", "start": start, "entries": entries}


SAVED = {
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 with no bom": TEXT.encode("utf-16-be"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "case of names": TEXT.replace('"Agility"', '" aGILITY "').replace("ron-d6", "Ron-D6"),
    "case of keys": TEXT.replace('"entries"', '"Entries"').replace('"undo"', '"UNDO"'),
    "quoted numbers": TEXT.replace('"points": 3', '"points": "3"').replace("[2]", '["2"]'),
    "cr": TEXT.replace("\n", "\r"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it(way):
    assert answer(SAVED[way]) == answer(TEXT)
    assert answer(TEXT)["sheet"]["character_points"] == 9


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("{\n“system”: 1}", "line 2, column 1. Its quotes must be straight"),
        (f"[19:02] pat: here she is\n```json\n{TEXT}```\nthanks!", "such as a chat's ``` lines"),
        (f"```{json.dumps(json.loads(TEXT))}```", "such as a chat's ``` lines"),
        (TEXT.replace("\n  ", "\n\u00a0\u00a0"), "its spaces ordinary ones"),
        (TEXT.encode("cp1252"), "on line 4, can't be read. Save it as UTF-8"),
        ((ROOT / "tests" / "formats" / "backup-1.zip").read_bytes(), "If it is a zip file"),
        ('{"system": "ron-d6", "entries": [], "Entries": []}', "'entries' is there twice"),
        (TEXT + " " * 10_000_000, "larger than 10 MB"),
        ('{"system": "ron-d6", "extra": ' + "[" * 32 + "]" * 32 + "}", "32 levels is the most"),
    ],
    ids=[
        "curly quotes",
        "fenced",
        "fenced on one line",
        "no-break spaces",
        "cp1252",
        "zip",
        "twice",
        "size",
        "depth",
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(data, cause):
    assert cause in answer(data)["error"]


@pytest.mark.parametrize(
    ("too_large", "cause"),
    [
        (file([[]] * 10_001), "10,001 entries, and 10,000 is the most"),
        (file([[], [AWARD] * 2001]), "Entry 1 has 2,001 steps"),
        (file([[AWARD] * 2000] * 26), "has 52,000 steps"),
        (file([[step("correct", sheet={})]] * 2001), "50,025 steps, counting a correction as 25"),
        (file([[AWARD]] * 2000 + [{"undo": [n]} for n in range(2000)]), "to apply again after undos"),
        (file([], powers=[f"P{n}" for n in range(1001)]), "1,001 items in powers"),
        (file([], powers=[f"{n:080}" for n in range(700)]), "characters as JSON"),
    ],
    ids=["entries", "steps in an entry", "steps", "corrections", "undos", "items", "sheet"],
)
def test_a_file_past_a_limit_is_refused_before_any_entry_is_applied(too_large, cause, monkeypatch):
    monkeypatch.delattr(history, "apply_entry")

    assert cause in replay(too_large)["error"]


def test_a_sheet_cannot_grow_past_its_limit():
    grown = file([[], [step("correct", sheet={"powers": [f"P{n}" for n in range(1001)]})]])

    assert "The sheet after entry 1 has 1,001 items" in replay(grown)["error"]


def test_thousands_of_undos_of_the_latest_entry_are_within_the_limits():
    entries = [[AWARD]] * 5000 + [{"undo": [n]} for n in range(4999, 0, -1)]

    assert replay(file(entries, character_points=0))["sheet"]["character_points"] == 1


def test_json_lines_have_a_limit_of_their_own():
    [refusal] = read_documents(bytes(200_000_001))

    assert "larger than 200 MB" in str(refusal)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: '{"entries": [' + "[]," * 3_300_000 + "[]]}", "500,000 is the most"),
        (lambda: "{}\n" * 1_000_000, "500,000 is the most"),
        (lambda: '{"system": "c22", "x": [' + "{}," * 3_300_000 + "{}]}", "500,000 is the most"),
        (lambda: '{"system": "c22"}\n' + "x\n" * 4_000_000, None),
    ],
    ids=["lists", "lines", "objects", "lines after a character"],
)
@pytest.mark.slow
def test_a_huge_file_that_is_no_character_takes_little_memory(make, cause):
    data = make().encode()
    tracemalloc.start()
    try:
        first = next(read_documents(data))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert cause in str(first) if cause else first == {"system": "c22"}
    assert peak < 50_000_000
