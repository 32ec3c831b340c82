"""What every game's house rules have in common, and how they are told to players."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from rules.engine.model import Model
from rules.engine.words import humanize_key


class HouseRule(NamedTuple):
    key: str
    title: str
    value: str
    default: str = ""
    reason: str = ""


class BaseHouseRules(Model):
    """Each field is a house rule. Its `title` names it and its `description` is the reason for it."""

    def describe(self) -> Sequence[HouseRule]:
        return [
            HouseRule(
                key,
                field.title or key,
                _format_value(getattr(self, key)),
                _format_value(field.default),
                field.description or "",
            )
            for key, field in type(self).model_fields.items()
        ]

    def describe_change_from(self, old: Self) -> list[str]:
        pairs = zip(old.describe(), self.describe(), strict=True)
        return [f"{was.title}: {was.value} → {now.value}" for was, now in pairs if was.value != now.value]

    def list_lengths(self) -> dict[str, int]:
        """Return the length of each rule that is a list, by its title, for the site to limit."""
        fields = type(self).model_fields
        return {
            fields[key].title or key: len(value) for key, value in self if isinstance(value, dict | tuple)
        }

    def balance_now(self, key: str) -> str:
        """Return the present key of a balance that an old entry names."""
        return key

    def mark_now(self, key: str) -> str:
        """Return the present key of a mark that an old character file names."""
        return key

    def text_now(self, title: str) -> str:
        return title

    def balance_formerly(self, key: str) -> list[str]:
        """Return every key under which entries may name this balance."""
        return [key]


def _format_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return humanize_key(str(value))
