"""Reading several names that were typed in one box."""

import re

from django import forms

from rules.engine.names import MAX_NAME

# One name of several on a line. A comma in quotes, in brackets or within a number doesn't end it.
LISTED_NAME = re.compile(r'(?:"[^"]{1,200}"|“[^”]{1,200}”|\([^()]{1,200}\)|(?<=[0-9]),(?=[0-9]{3})|[^,])+')
QUOTED = re.compile(r'["“]([^"“”]*,[^"“”]*)["”]')


def split_names(text: str) -> list[str]:
    """Return names that are one a line, or on one line with commas. Refuse a mix, which has two readings."""
    lines = [[each.strip() for each in LISTED_NAME.findall(row) if each.strip()] for row in text.split("\n")]
    lines = [names for names in lines if names]
    if lines[1:] and (mixed := next((", ".join(names) for names in lines if names[1:]), "")):
        raise forms.ValidationError(
            f"“{mixed[:MAX_NAME]}” could be one name or several. "
            "Give each name its own line, and put quotes round one that has a comma."
        )
    return [QUOTED.sub(r"\1", name) for names in lines for name in names]


def join_names(names: list[str]) -> str:
    """Return the names on one line, from which `split_names` gets them back."""
    return ", ".join(name if split_names(name) == [name] else f'"{name}"' for name in names)
