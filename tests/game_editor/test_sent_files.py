"""A long game file is tried in a child process, which has a time limit."""

from functools import partial

import pytest

from campaigns.common import child_process
from campaigns.game_editor import sent_files
from rules.engine.refusals import Refusal

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def child_processes():
    child_process.enabled.set()
    yield
    child_process.enabled.clear()


def test_a_long_file_is_read():
    assert sent_files.read_sent_file('title = "Duels"\n' + "# A comment.\n" * 5000).game.title == "Duels"


def test_a_file_that_would_take_minutes_to_parse_is_stopped(monkeypatch):
    monkeypatch.setattr(sent_files, "MAX_SECONDS", 1)
    many_deep_keys = f"[{'a.' * 900}a]\n" + "".join(f"k{key}=1\n" for key in range(500_000))

    with pytest.raises(Refusal, match="in the time and memory"):
        sent_files.read_sent_file(many_deep_keys)


def test_an_error_in_the_child_comes_back_with_its_traceback():
    with pytest.raises(ValueError, match="invalid literal") as raised:
        child_process.run_in_child_process(partial(int, "ten"))

    assert "Traceback" in raised.value.__notes__[0]
