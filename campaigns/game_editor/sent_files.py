"""Reading a game file that someone uploaded or typed, within a time limit."""

from functools import partial

from campaigns.common.child_process import run_in_child_process
from rules.games.custom.files import GameFile, read_game_file

# No TOML this short takes as long to parse as a process takes to start.
SHORT_FILE_BYTES = 20_000
MAX_SECONDS = 10


def read_sent_file(contents: bytes | str) -> GameFile:
    """Return the file's game and library. A long file is tried in a child process, which can be stopped."""
    if len(contents) > SHORT_FILE_BYTES:
        run_in_child_process(partial(_try_reading, contents), max_seconds=MAX_SECONDS)
    return read_game_file(contents)


def _try_reading(contents: bytes | str) -> None:
    """Read the file and return nothing, since a game can't be sent to another process."""
    read_game_file(contents)
