"""Turns the bytes of a JSON or JSON Lines file into documents."""

import json
from collections import Counter

from rules.engine.refusals import Refusal


def read_documents(data: bytes) -> list[object | Refusal]:
    """Each document in the file, or in its place the reason why it can't be read."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        return [Refusal(f"The file isn't UTF-8 or UTF-16 text: byte {error.start} can't be read.")]
    if not text.strip():
        return [Refusal("The file is empty.")]
    whole = _parse(text, first_line=1)
    if not isinstance(whole, Refusal):
        return [whole]
    # Not splitlines(): it also splits at characters that a JSON string may hold.
    lines = [_parse(line, number) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    is_json_lines = any(isinstance(line, dict) and "system" in line for line in lines)
    return lines if is_json_lines else [whole]


def _parse(text: str, first_line: int) -> object | Refusal:
    try:
        document: object = json.loads(text, object_pairs_hook=_object)
    except Refusal as refusal:
        return refusal
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        return Refusal(
            f"This isn't JSON: {error.msg.removesuffix(' at')} at line {line}, column {error.colno}."
        )
    except RecursionError:
        return Refusal("This JSON is nested too deeply.")
    except ValueError:
        return Refusal("This JSON has a number with too many digits.")
    return document


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal(f"The key {key!r} is there twice in one object.")
    return members
