"""The skills that Ron D6 lists, and the names that its forms suggest."""

from rules.engine.names import find_name
from rules.engine.spelling import find_match, in_dictionary_order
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
    return [name for name in listed_under(attribute) if not find_match(name, sheet.skills)]


def suggestions(sheet: Sheet) -> dict[str, list[str]]:
    skills = [
        *sheet.skills,
        *(name for attribute in sheet.attributes for name in unlearned_skills(attribute, sheet)),
    ]
    return {
        "attributes": list(sheet.attributes),
        "skills": in_dictionary_order(skills),
        "talents": in_dictionary_order(sheet.talents),
        "drawbacks": in_dictionary_order(sheet.drawbacks),
        "traits": in_dictionary_order([*sheet.talents, *sheet.drawbacks]),
    }
