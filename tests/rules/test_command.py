"""`python -m rules replay`, as a real process."""

import json
import subprocess
import sys

import pytest

GOOD = {"system": "ron-d6", "start": {"powers": ["Caf\u00e9"]}, "entries": [[{"step": "grant_advancement"}]]}
REFUSED = {"system": "ron-d6", "entries": [[{"step": "advance"}]]}


def run(*arguments, stdin=b""):
    done = subprocess.run([sys.executable, "-m", "rules", *arguments], input=stdin, capture_output=True)
    assert done.stderr == b""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_file_over_several_lines(tmp_path, encoding):
    file = tmp_path / "vesna.json"
    file.write_text(json.dumps(GOOD, indent=2, ensure_ascii=False), encoding, newline="\r\n")

    status, [answer] = run("replay", str(file))

    assert (status, answer["sheet"]["advancements"], answer["sheet"]["powers"]) == (0, 1, ["Caf\u00e9"])


def test_json_lines_get_a_line_each_and_a_bad_one_stops_nothing():
    status, answers = run("replay", stdin=f"{json.dumps(REFUSED)}\n\n{{oops\n{json.dumps(GOOD)}\n".encode())

    assert status == 1
    assert [list(answer) for answer in answers] == [["sheet", "refused"], ["error"], ["sheet"]]
    assert "line 3, column 2" in answers[1]["error"]


@pytest.mark.parametrize(
    ("stdin", "cause"),
    [
        (b"", "empty"),
        (b'{\n"system": "ron-d6",\n"start": {]\n}', "line 3"),
        (b'{"system": "ron-d6", "start": {"skills": {"A": {}, "A": {}}}}', "'A' is there twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
        (b'{"system": "\xe9"}', "isn't UTF-8"),
    ],
    ids=["empty", "broken", "twice", "deep", "huge", "latin-1"],
)
@pytest.mark.slow
def test_input_that_is_no_character_file(stdin, cause):
    status, [answer] = run("replay", stdin=stdin)

    assert status == 1
    assert cause in answer["error"]


def test_a_missing_file():
    assert run("replay", "nowhere.json") == (
        1,
        [{"error": "nowhere.json can't be read: No such file or directory."}],
    )


def test_django_is_not_imported():
    check = "import sys, rules.__main__; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
