"""Describe house rules for players, from their fields' titles and descriptions."""

from typing import NamedTuple

from rules.engine.sheet import BaseHouseRules
from rules.engine.words import humanize_key


class HouseRule(NamedTuple):
    key: str
    title: str
    value: str
    default: str
    reason: str


def describe_house_rules(house: BaseHouseRules) -> list[HouseRule]:
    return [
        HouseRule(
            key,
            field.title or key,
            _format_value(getattr(house, key)),
            _format_value(field.default),
            field.description or "",
        )
        for key, field in type(house).model_fields.items()
    ]


def describe_change(old: BaseHouseRules, new: BaseHouseRules) -> list[str]:
    pairs = zip(describe_house_rules(old), describe_house_rules(new), strict=True)
    return [f"{was.title}: {was.value} → {now.value}" for was, now in pairs if was.value != now.value]


def _format_value(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return humanize_key(str(value))
