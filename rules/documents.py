"""Read JSON documents from a JSON or JSON Lines file, as people save and paste them."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from rules.engine import limits
from rules.engine.refusals import Refusal

CODE_FENCE = re.compile(r"(`{3,}|~{3,})[A-Za-z0-9]*")
# Chats and web pages indent with spaces that JSON rejects. No string spans lines, so replacing them is safe.
INDENT = re.compile(r"^(?:[^\S\n]|[\u200b\ufeff])+", re.MULTILINE)
CURLY_QUOTES = ("“", "”", "„")
# Not splitlines(): it also splits at characters that a JSON string may hold.
LINE = re.compile(r"[^\n]*\n?")
SYSTEM_WORD = re.compile("system", re.IGNORECASE)


def read_documents(data: bytes) -> Iterator[object | Refusal]:
    """Yield each document in the file, with a Refusal in place of any that can't be read."""
    try:
        limits.check_size(len(data), limits.MAX_INPUT_BYTES)
        text = _decode(data)
        if not text.strip():
            raise Refusal("The file is empty.")
    except Refusal as refusal:
        yield refusal
        return
    whole = _parse(text, first_line=1)
    if isinstance(whole, Refusal) and not isinstance(whole, limits.TooLarge):
        text = _strip_code_fence(INDENT.sub(lambda indent: " " * len(indent[0]), text))
        whole = _parse(text, first_line=1)
    if isinstance(whole, Refusal) and _is_json_lines(text):
        yield from (_parse(*line) for line in _numbered_lines(text))
    else:
        yield whole


def _numbered_lines(text: str) -> Iterator[tuple[str, int]]:
    lines = (match[0].removesuffix("\n") for match in LINE.finditer(text))
    return ((line, number) for number, line in enumerate(lines, 1) if line.strip())


def _is_json_lines(text: str) -> bool:
    objects = (_parse(*line) for line in _numbered_lines(text) if '"system"' in line[0])
    return any(isinstance(each, dict) and "system" in each for each in objects)


def _decode(data: bytes) -> str:
    if data.startswith(b"PK\x03\x04"):
        raise Refusal("This is a zip file. Unpack it, and choose a character file from inside.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"The file isn't UTF-8 or UTF-16 text: byte {error.start}, on line {line}, can't be read. "
            "Save it as UTF-8."
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _strip_code_fence(text: str) -> str:
    """Return the contents of a chat message's code fence, keeping their line numbers."""
    opening = CODE_FENCE.search(text)
    if opening is None or text.lstrip().startswith("{"):
        return text
    before, after = text[: opening.end()], text[opening.end() :]
    block, closing, _ = after.rpartition(opening[1])
    return "\n" * before.count("\n") + (block if closing else after)


def _parse(text: str, first_line: int) -> object | Refusal:
    try:
        _check_before_parsing(text)
        document: object = json.loads(text, object_pairs_hook=_reject_duplicate_keys)
    except Refusal as refusal:
        return refusal
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        hint = ' Its quotes must be straight ones (").' if text.startswith(CURLY_QUOTES, error.pos) else ""
        return Refusal(f"This isn't JSON: {error.msg.removesuffix(' at')} at {place}.{hint}")
    except RecursionError:
        return limits.TooLarge(limits.TOO_DEEP.format(limit=limits.MAX_DEPTH))
    except ValueError:
        return Refusal("This JSON has a number with too many digits.")
    return document


def _check_before_parsing(text: str) -> None:
    """Refuse what is plain from the text alone. Parsed, JSON can take forty times as much memory."""
    limits.check_size(len(text))
    if len(text) > limits.MEGABYTE and not SYSTEM_WORD.search(text):
        raise limits.TooLarge("The system is missing, so this isn't a character file.")
    limits.check_brackets(text)


def _reject_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"The key {key!r} is there twice in one object.")
    return members
