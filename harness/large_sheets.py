"""Sheets at the end of a long campaign, one for each game."""

from typing import Any

from rules.games.c22.cards import CARDS
from rules.games.c22.sheet import POTENTIALS
from rules.games.custom.starters import starters
from rules.games.ron_d6.sheet import ATTRIBUTES

SPEND_XP = starters()["spend-xp"].game.to_json()


def names(kind: str, count: int) -> list[str]:
    return [f"{kind} no. {number}" for number in range(1, count + 1)]


def ron_d6(size: int) -> dict[str, Any]:
    skills = {
        name: {
            "attribute": ATTRIBUTES[index % len(ATTRIBUTES)],
            "ranks": 4,
            "specializations": dict.fromkeys(names("Knack", index % 2), 2),
        }
        for index, name in enumerate(names("Old Skill", 8 * size))
    }
    return {
        "rank": "Legend",
        "attributes": dict.fromkeys(ATTRIBUTES, "5D+2"),
        "skills": skills,
        "powers": names("Strange Power", 3 * size),
        "talents": {name: {"points": 2} for name in names("Talent", 2 * size)},
        "drawbacks": {name: {"points": 1} for name in names("Drawback", size)},
    }


def c22(size: int) -> dict[str, Any]:
    skills = {
        name: {
            "potential": POTENTIALS[index % 8],
            "ranks": 4,
            "specifics": dict.fromkeys(names("Knack", 2), 2),
        }
        for index, name in enumerate(names("Old Skill", 4 * size))
    }
    effects = {name: {"influence": 2, "duration": 3} for name in names("Effect", 3)}
    return {
        "level": 5 * size,
        "potentials": dict.fromkeys(POTENTIALS, 6),
        "skills": skills,
        "styles": dict.fromkeys(names("Style", size), effects),
        "deck": list(CARDS)[-22 - 4 * size :],
    }


def four_color_hack(size: int) -> dict[str, Any]:
    container = {
        "limitation": "Only while the moon is up and someone believes in me",
        "powers": dict.fromkeys(names("Strange Power", 4), "d12"),
    }
    return {
        "level": 4 * size,
        "body": 14 * size,
        "spirit": 12 * size,
        "skills": dict.fromkeys(names("Old Skill", 3 * size), "WIS"),
        "idioms": names("Never leave anyone behind, rule", size + 1),
        "containers": dict.fromkeys(names("Container", 2 * size), container),
        "improvement_die": "d10",
        "hero_dice": ["d8", "d6", "d4"],
    }


def fallen_empire(size: int) -> dict[str, Any]:
    abilities = ("physical", "mental", "social")
    return {
        "abilities": dict.fromkeys((*abilities, "magical"), 4),
        "details": dict.fromkeys(abilities, names("Detail", size + 1)),
        "paths": names("Path", 2 * size),
        "traits": names("Hard-won trait", 3 * size),
        "boxes": {"stress": 5 + 2 * size, "mana_burnout": 2 + size, "equipment": 3 + size},
        "harm": {"lesser": 2 + size, "moderate": 2 + size, "severe": 2},
        "allies": dict.fromkeys(names("Ally", 2), "The Margrave of the Salt Marches"),
    }


def custom(size: int) -> dict[str, Any]:
    """Return a sheet for SPEND_XP."""
    added = {name: {"group": "Skills", "under": "Grace"} for name in names("Old Skill", 6 * size)}
    added |= {name: {"group": "Talents"} for name in names("Talent", 3 * size)}
    added |= {name: {"group": "Drawbacks"} for name in names("Drawback", size)}
    stats = {"Might": 4, "Grace": 4, "Wits": 3, "Athletics": 3, "Fencing": 2}
    return {"sessions": 12, "stats": stats | dict.fromkeys(added, 2), "added": added}


LARGE_SHEETS = {
    "ron-d6": ron_d6,
    "c22": c22,
    "four-color-hack": four_color_hack,
    "fallen-empire": fallen_empire,
    "custom": custom,
}
