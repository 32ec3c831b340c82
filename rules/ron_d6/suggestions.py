"""The skills that Ron D6 lists, and the names that its forms suggest."""

from rules.engine.names import find, fold
from rules.ron_d6.sheet import Sheet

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
    return LISTED_SKILLS.get(find(attribute, LISTED_SKILLS) or "", ())


def is_listed(skill: str, attribute: str | None) -> bool:
    return attribute is not None and find(skill, listed_under(attribute)) is not None


def unlearned(attribute: str, sheet: Sheet) -> list[str]:
    return [name for name in listed_under(attribute) if not find(name, sheet.skills)]


def suggestions(sheet: Sheet) -> dict[str, list[str]]:
    skills = [
        *sheet.skills,
        *(name for attribute in sheet.attributes for name in unlearned(attribute, sheet)),
    ]
    return {
        "attributes": list(sheet.attributes),
        "skills": sorted(skills, key=fold),
        "talents": sorted(sheet.talents, key=fold),
        "drawbacks": sorted(sheet.drawbacks, key=fold),
        "traits": sorted([*sheet.talents, *sheet.drawbacks], key=fold),
    }
