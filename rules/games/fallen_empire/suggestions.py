"""The names that Fallen Empire's forms suggest. Any other name is allowed too."""

from rules.engine.spelling import find_match
from rules.games.fallen_empire.sheet import MUNDANE_ABILITIES, Sheet

UNKNOWN_ENEMY = "an enemy yet unknown"

LISTED_DETAILS = {
    "physical": ("strength", "agility", "endurance", "melee combat", "ranged combat"),
    "mental": ("wits", "knowledge", "perception", "tactics", "stealth"),
    "social": ("charisma", "deception", "etiquette", "streetwise", "reputation"),
}


def unbought_details(ability: str, sheet: Sheet) -> list[str]:
    return [name for name in LISTED_DETAILS[ability] if not find_match(name, sheet.details[ability])]


def suggestions(sheet: Sheet) -> dict[str, list[str]]:
    return {
        "details": [name for ability in MUNDANE_ABILITIES for name in unbought_details(ability, sheet)],
        "allies": list(sheet.allies),
        "enemies": [UNKNOWN_ENEMY],
    }


def enemy_in_words(enemy: str) -> str:
    return enemy if enemy == UNKNOWN_ENEMY else f"{enemy} as an enemy"
