"""Telling the author of a formula that can't be parsed what to change."""

import re

from lark import UnexpectedInput, UnexpectedToken


def explain_syntax_error(text: str, error: UnexpectedInput, brackets: list[str]) -> str:
    """Return a message that says where the syntax error is and how to fix it."""
    if not text.strip("= \t\n"):
        return "The formula is empty."
    if unclosed := brackets.count("(") - brackets.count(")"):
        return "A ( is never closed. Add a )." if unclosed > 0 else "There is a ) with no ( before it."
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return "The formula stops too soon. Finish it, or remove its last sign."
    before, rest = text[: error.pos_in_stream].rstrip(), text[error.pos_in_stream :].strip()
    place = f"“{rest[:20]}” can't " + (f"follow “{before[-20:]}”." if before else "begin a formula.")
    if rest[0] == "[" and "]" not in rest:
        return "A [ is never closed. Add a ]."
    if rest[0] == "*" and before.endswith("*"):
        return f"{place} For a power, write ^, as in new ^ 2."
    if rest[0] == ";":
        return f"{place} Put commas between a function's parts."
    if re.search(r"[0-9)]$", before) and re.match(r"[\w(\[]", rest):
        return f"{place} To multiply, write *, as in 4 * new."
    if re.search(r"\w$", before) and re.match(r"[\w'’]", rest):
        return f"{place} Put square brackets round a name of several words, as in [Hit points]."
    return f"{place} A formula has numbers, names, + - * / ^, comparisons and functions."
