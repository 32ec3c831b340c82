"""Reading the documents in a JSON or JSON Lines file."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from rules.engine import limits
from rules.engine.refusals import Refusal

# Not splitlines(): it also splits at characters that a JSON string may hold.
LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
ADVICE = (
    'Its quotes must be straight ones ("), its spaces ordinary ones, and nothing may be around it, '
    "such as a chat's ``` lines."
)


def read_documents(data: bytes) -> Iterator[object | Refusal]:
    """Yield each document in the file, with a Refusal in place of any that can't be read."""
    try:
        limits.check_size(len(data), limits.MAX_INPUT_BYTES)
        text = _decode(data)
    except Refusal as refusal:
        yield refusal
        return
    if any(_is_whole_document(line) for line, _ in _numbered_lines(text)):
        yield from (_parse(line, number) for line, number in _numbered_lines(text))
    else:
        yield _parse(text, first_line=1)


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"The file isn't UTF-8 or UTF-16 text: byte {error.start}, on line {line}, can't be read. "
            "Save it as UTF-8. If it is a zip file, choose a character file from inside."
        ) from None


def _numbered_lines(text: str) -> Iterator[tuple[str, int]]:
    return ((line[1], number) for number, line in enumerate(LINE.finditer(text), 1) if line[1].strip())


def _is_whole_document(line: str) -> bool:
    """Return whether the line holds an object with a system, which makes its file JSON Lines."""
    return line.lstrip().startswith("{") and line.rstrip().endswith("}") and '"system"' in line


def _parse(text: str, first_line: int) -> object | Refusal:
    if not text.strip():
        return Refusal("The file is empty.")
    try:
        # These come first, because parsed JSON can take forty times as much memory as its text.
        limits.check_size(len(text))
        limits.check_brackets(text)
        document: object = json.loads(text, object_pairs_hook=_reject_duplicate_keys)
    except Refusal as refusal:
        return refusal
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        return Refusal(f"This isn't JSON: {error.msg.removesuffix(' at')} at {place}. {ADVICE}")
    except RecursionError:
        return limits.TooLarge(limits.TOO_DEEP.format(limit=limits.MAX_DEPTH))
    except ValueError:
        return Refusal("This JSON has a number with too many digits.")
    return document


def _reject_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"The key {key!r} is there twice in one object.")
    return members
