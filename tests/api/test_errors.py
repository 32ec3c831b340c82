"""Every error has the same shape, which `ApiResponse` checks, and names its cause."""

import pytest

from campaigns.api.errors import Code
from campaigns.common.forms import MAX_STORY
from tests.server import ROOT
from tests.steps import spend

pytestmark = pytest.mark.postgres

BODIES = {
    "empty": (b"", "invalid", "the body is needed"),
    "a form": (b"steps=1", "bad_request", "line 1 column 1"),
    "a list": (b"[]", "bad_request", "must be a JSON object"),
    "not UTF-8": (b'{"steps": ["\xff"]}', "bad_request", "UTF-8"),
    "a NUL": (rb'{"steps": [{"a\u0000": 1}]}', "bad_request", "a character that can't be shown, in steps.0"),
    "a lone surrogate": (rb'{"steps": [{"step": "\ud800"}]}', "bad_request", "column"),
    "NaN": (b'{"steps": [NaN]}', "bad_request", "column"),
    "infinity": (b'{"steps": [1e999]}', "bad_request", "number"),
    "a huge number": (b'{"steps": [%b]}' % (b"9" * 30), "bad_request", "number"),
    "a vast number": (b'{"steps": [%b]}' % (b"9" * 9000), "bad_request", "number"),
    "deep": (b'{"steps": %b}' % (b"[" * 30 + b"]" * 30), "bad_request", "nested"),
    "very deep": (b"[" * 100_000, "bad_request", "recursion"),
    "large": (b" " * 1_000_001, "too_large", "1 MB"),
    "very large": (b" " * 20_000_000, "too_large", "1 MB"),
    "a misspelt field": (b'{"step": []}', "invalid", "steps is needed; step is not a known key"),
    "too many steps": (b'{"steps": [%b{}]}' % (b"{}," * 200), "invalid", "steps has too many items"),
    "an unknown step": (b'{"steps": [{"step": "fly"}]}', "refused", "no step called 'fly'"),
    "a wrong step": (b'{"steps": [{"step": "spend_points", "points": -1}]}', "invalid", "points must be"),
}


@pytest.mark.parametrize("name", BODIES)
def test_a_bad_body(player, vesna, name):
    body, code, cause = BODIES[name]

    answer = player.send("post", f"{vesna}/preview", body)

    assert answer.error == (Code[code.upper()].status, code)
    assert cause in answer["message"]


def test_a_body_may_begin_with_a_bom(player, vesna):
    assert player.send("post", f"{vesna}/preview", '{"steps": []}'.encode("utf-8-sig")).status == 200


def test_a_story_is_as_long_as_in_a_form(table, player):
    assert player.submit(table.player.character, spend(), story="é" * (MAX_STORY + 1)).error == (
        422,
        "invalid",
    )
    assert player.submit(table.player.character, spend(), story="é" * MAX_STORY).status == 200


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "before=%00", f"before={'9' * 30}"])
def test_a_bad_query(player, vesna, query):
    answer = player.get(f"{vesna}/history?{query}")

    assert answer.error == (422, "invalid")
    assert query.partition("=")[0] in answer["message"]


@pytest.mark.parametrize("path", ["/dragons", "/campaigns/", "/characters/%00", f"/characters/{'9' * 30}"])
@pytest.mark.parametrize("method", ["get", "post"])
def test_an_unknown_path(player, method, path):
    assert player.send(method, path).error == (404, "not_found")


@pytest.mark.parametrize("path", ["/", "/openapi.json", "/campaigns"])
def test_a_wrong_method(player, path):
    answer = player.send("delete", path)

    assert answer.error == (405, "method_not_allowed")
    assert "GET" in answer.response["Allow"]


def test_a_crash(player, monkeypatch):
    monkeypatch.setattr("campaigns.api.presenting.campaign", None)
    player.client.raise_request_exception = False

    assert player.get("/campaigns").error == (500, "server_error")


def test_every_code_is_in_the_docs():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")

    assert [code for code in Code if f"| {code.status} | `{code}` |" not in page] == []
