"""The skills that C22 lists, and the names that its forms suggest."""

from typing import NamedTuple

from rules.engine.names import find_name
from rules.engine.spelling import find_match, in_dictionary_order
from rules.games.c22.sheet import Sheet


class ListedSkill(NamedTuple):
    potentials: tuple[str, ...]
    specifics: tuple[str, ...]


LISTED_SKILLS = {
    "Animal Handling": ListedSkill(
        ("Presence",), ("Gain Trust", "Riding", "Training", "Understand Animal Behavior")
    ),
    "Athletics": ListedSkill(("Strength",), ("Climb", "Jump", "Move Heavy Object", "Sprint", "Swim")),
    "Authority": ListedSkill(
        ("Presence",), ("Enlist Help", "Inspire", "Intimidate", "Knowledge", "Leadership", "Rally")
    ),
    "Avoidance": ListedSkill(("Finesse",), ("Advance", "Dodge", "Parry", "Shake It Off")),
    "Awareness": ListedSkill(
        ("Willpower",), ("Detect Electrical", "Detect Magic", "Hidden", "Listen", "Sense Illusion", "Spot")
    ),
    "Brawling": ListedSkill(("Strength",), ("Adrenaline Rush", "Block", "Exploit Opening", "Grab", "Throw")),
    "Environment Resist": ListedSkill(("Fortitude",), ("Cold", "Disease", "Heat", "Hold Breath", "Travel")),
    "Health": ListedSkill(("Fortitude",), ("First Aid", "Medical", "Recuperate", "Rest")),
    "Insight": ListedSkill(
        ("Charisma",), ("Force Truth", "Learn Tell", "Read Body Language", "Sense Motive")
    ),
    "Investigation": ListedSkill(
        ("Intelligence",), ("Decipher", "Detect Forgery", "Interview", "Mechanical", "Organic")
    ),
    "Manipulation": ListedSkill(("Ingenuity",), ("Demoralize", "Falsify Story", "Forgery", "Shift Blame")),
    "Misdirection": ListedSkill(
        ("Presence",), ("Disguise", "Distraction", "Hide in Plain Sight", "Perform", "Taunt")
    ),
    "Mysticism": ListedSkill(
        ("Willpower",), ("Identify Magic Used", "Identify Objects", "Measure Power", "Mystical Being")
    ),
    "Navigation": ListedSkill(
        ("Intelligence",), ("Animal Tracks", "Astrology", "Electronic", "Footprints", "Paper Trails")
    ),
    "Persuasion": ListedSkill(("Charisma",), ("Calm", "Comfort", "Disgust", "Entice", "Rile")),
    "Resist Mental": ListedSkill(("Willpower",), ("Charmed", "Feared", "Mad", "Stunned", "Taunted")),
    "Resist Physical": ListedSkill(
        ("Fortitude",), ("Downed", "Hobbled", "Paralyzed", "Poisoned", "Weakened")
    ),
    "Stealth": ListedSkill(("Finesse",), ("Hide in Shadows", "Move Silently", "Sleight of Hand")),
    "Tinkering": ListedSkill(("Ingenuity",), ("Deploy Device", "Disable Device", "Pick Lock", "Repair")),
    "Weapon Skill": ListedSkill(
        ("Strength", "Finesse"), ("Clubs Maneuver", "Diamonds Maneuver", "Hearts Maneuver", "Spades Maneuver")
    ),
}


def listed_skill(skill: str) -> ListedSkill:
    return LISTED_SKILLS.get(find_name(skill, LISTED_SKILLS) or "", ListedSkill((), ()))


def is_listed(skill: str, potential: str | None) -> bool:
    return potential in listed_skill(skill).potentials


def unlearned_skills(potential: str, sheet: Sheet) -> list[str]:
    return [
        name
        for name, listed in LISTED_SKILLS.items()
        if potential in listed.potentials and not find_match(name, sheet.skills)
    ]


def unlearned_specifics(skill: str, sheet: Sheet) -> list[str]:
    known = sheet.skills[skill].specifics if skill in sheet.skills else {}
    return [name for name in listed_skill(skill).specifics if not find_match(name, known)]


def suggestions(sheet: Sheet) -> dict[str, list[str]]:
    skills = [*sheet.skills, *(name for name in LISTED_SKILLS if not find_match(name, sheet.skills))]
    specifics = {name for skill in sheet.skills for name in unlearned_specifics(skill, sheet)}
    return {
        "skills": in_dictionary_order(skills),
        "specifics": in_dictionary_order(specifics),
        "styles": in_dictionary_order(sheet.styles),
    }
