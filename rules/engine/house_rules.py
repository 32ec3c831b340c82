"""House rules in a reader's words, drawn from their fields."""

from typing import NamedTuple

from rules.engine.sheet import BaseHouseRules
from rules.engine.words import spoken


class HouseRule(NamedTuple):
    key: str
    title: str
    value: str
    default: str
    reason: str


def explain(house: BaseHouseRules) -> list[HouseRule]:
    return [
        HouseRule(
            key, field.title or key, _say(getattr(house, key)), _say(field.default), field.description or ""
        )
        for key, field in type(house).model_fields.items()
    ]


def describe_change(old: BaseHouseRules, new: BaseHouseRules) -> list[str]:
    pairs = zip(explain(old), explain(new), strict=True)
    return [f"{was.title}: {was.value} → {now.value}" for was, now in pairs if was.value != now.value]


def _say(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return spoken(str(value))
