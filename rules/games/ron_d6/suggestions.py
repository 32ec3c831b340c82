"""The skills that Ron D6 lists, and the names that its forms suggest."""

from rules.engine.names import find_name, normalize_name
from rules.games.ron_d6.sheet import Sheet

LISTED_SKILLS = {
    "Agility": (
        "Contortion",
        "Dodge",
        "Drive/Pilot",
        "Flying",
        "Melee Weapons",
        "Quickness",
        "Ranged Weapons",
        "Sleight of Hand",
        "Stealth",
    ),
    "Intellect": ("Languages",),
    "Perception": ("Search", "Tracking"),
    "Presence": ("Charm", "Disguise", "Intimidation", "Persuasion"),
    "Stamina": ("Fortitude",),
    "Strength": ("Acrobatics", "Athletics"),
    "Willpower": ("Magick Resistance", "Psi Resistance", "Resolve"),
    "Magic": ("Alteration", "Apportation", "Conjuration", "Divination"),
}


def listed_under(attribute: str) -> tuple[str, ...]:
    return LISTED_SKILLS.get(find_name(attribute, LISTED_SKILLS) or "", ())


def is_listed(skill: str, attribute: str | None) -> bool:
    return attribute is not None and find_name(skill, listed_under(attribute)) is not None


def unlearned_skills(attribute: str, sheet: Sheet) -> list[str]:
    return [name for name in listed_under(attribute) if not find_name(name, sheet.skills)]


def suggestions(sheet: Sheet) -> dict[str, list[str]]:
    skills = [
        *sheet.skills,
        *(name for attribute in sheet.attributes for name in unlearned_skills(attribute, sheet)),
    ]
    return {
        "attributes": list(sheet.attributes),
        "skills": sorted(skills, key=normalize_name),
        "talents": sorted(sheet.talents, key=normalize_name),
        "drawbacks": sorted(sheet.drawbacks, key=normalize_name),
        "traits": sorted([*sheet.talents, *sheet.drawbacks], key=normalize_name),
    }
