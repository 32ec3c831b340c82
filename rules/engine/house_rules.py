"""The base class of every game's house rules, and how they are described to players."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple, Self

from rules.engine.model import Model
from rules.engine.words import humanize_key

ABSENT = "absent"
NOT_SET = "not set"
# Begins the key of each house rule that says what a new character gets. No step or replay reads those.
BUDGET_PREFIX = "starting_"
# When listing a rule's values over time, show this many of the first and of the last.
VALUES_AT_EACH_END = 5


class HouseRule(NamedTuple):
    key: str
    title: str
    value: str
    default: str = ""
    reason: str = ""
    is_budget: bool = False

    @property
    def is_set(self) -> bool:
        return self.value != NOT_SET

    @property
    def is_unusual(self) -> bool:
        """Whether the game has a value of its own, and this is another."""
        return self.default not in (self.value, NOT_SET)


class BaseRenaming(Model):
    """One change of name. `kind` says of what: "balance", "group", "stat", "track" and so on."""

    kind: str
    old: str
    new: str

    def covers(self, item_kind: str) -> bool:
        """Return whether it applies to a thing of this kind in the catalog. "" stands for any kind."""
        return True


class BaseHouseRules(Model):
    """Each field is a house rule. Its `title` names it and its `description` is the reason for it."""

    @property
    def digest(self) -> str:
        """A short text that differs whenever the house rules do, for cache keys."""
        return sha256(self.model_dump_json().encode()).hexdigest()

    @classmethod
    def budget_keys(cls) -> list[str]:
        return [key for key in cls.model_fields if key.startswith(BUDGET_PREFIX)]

    def describe(self) -> Sequence[HouseRule]:
        return [
            HouseRule(
                key,
                field.title or key,
                _format_value(getattr(self, key)),
                _format_value(field.default),
                field.description or "",
                is_budget=key in self.budget_keys(),
            )
            for key, field in type(self).model_fields.items()
        ]

    def describe_change_from(self, old: Self) -> list[str]:
        pairs = zip(old.describe(), self.describe(), strict=True)
        return [
            f"{was.title}{' for a new character' if was.is_budget else ''}: {was.value} → {now.value}"
            for was, now in pairs
            if was.value != now.value
        ]

    def list_lengths(self) -> dict[str, int]:
        """Return the length of each rule that is a list, by its title, for the site to limit."""
        fields = type(self).model_fields
        return {
            fields[key].title or key: len(value) for key, value in self if isinstance(value, dict | tuple)
        }

    @property
    def all_renames(self) -> Sequence[BaseRenaming]:
        """Every rename that the game has had, oldest first."""
        return ()

    def renames_since(self, old: Self | None) -> Sequence[BaseRenaming]:
        """Return what the game has renamed since the `old` house rules, oldest first.

        Pass None for names whose age isn't known. That leaves out each old name that is in use again.
        """
        return ()


class RuleValues(NamedTuple):
    key: str
    title: str
    values: list[str]


def values_over_time(versions: Iterable[BaseHouseRules]) -> list[RuleValues]:
    """Return each rule but the budgets with its successive values. A long list's middle becomes "others"."""
    rules: dict[str, RuleValues] = {}
    for number, version in enumerate(versions):
        described = {rule.key: rule for rule in version.describe() if not rule.is_budget}
        for key, rule in described.items():
            rules.setdefault(key, RuleValues(key, rule.title, [ABSENT] if number else []))
        for key, _, values in rules.values():
            value = described[key].value if key in described else ABSENT
            if values[-1:] != [value]:
                values.append(value)
    for _, _, values in rules.values():
        if len(values) > 2 * VALUES_AT_EACH_END + 1:
            values[VALUES_AT_EACH_END:-VALUES_AT_EACH_END] = ["others"]
    return list(rules.values())


def _format_value(value: object) -> str:
    if value is None:
        return NOT_SET
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return humanize_key(str(value))
