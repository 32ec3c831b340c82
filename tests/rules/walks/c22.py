from rules.games.c22.cards import CARDS, JOKERS
from rules.games.c22.sheet import POTENTIALS
from tests.steps import step

STYLES = ("Fire", "Shadow", "Écho")
EFFECTS = ("Burn", "Blind", "Bind")


def start(random):
    suited = [code for code in CARDS if code not in JOKERS]
    return {
        "level": random.randint(1, 12),
        "skill_points": random.randint(0, 30),
        "card_upgrades": random.randint(0, 4),
        "potential_raises": random.randint(0, 1),
        "potentials": {"Strength": random.randint(0, 6)},
        "skills": {
            "athletics": {
                "potential": "Strength",
                "ranks": random.randint(0, 7),
                "specifics": {"Climb": random.randint(0, 5)},
            }
        },
        "styles": {"Fire": {"Burn": {"influence": random.randint(0, 5), "duration": random.randint(0, 5)}}},
        "deck": [*JOKERS, *random.sample(suited, random.randint(0, 30))],
    }


def extra_steps(sheet, random):
    potential = random.choice([None, *POTENTIALS])
    return [
        step("grant_level"),
        step("rename", kind="specific", name="In the dark", to=random.choice(["Climb", "At night"])),
        step("rename", kind="skill", name=random.choice([*sheet.skills, "Cooking"]), to="Cooking"),
        step("grant_card_upgrade"),
        step("upgrade_card", add=random.choice(list(CARDS)), remove=random.choice(sheet.deck)),
        step("raise_potentials", names=random.sample(POTENTIALS, random.randint(1, 4))),
        step("raise_skill", name=random.choice(["Cooking", "ATHLETICS"]), potential=potential),
        step(
            "raise_specific",
            skill=random.choice(["Athletics", "Weapon: Bow", "Cooking"]),
            name=random.choice(["climb", "In the dark"]),
            potential=potential,
            with_general=random.random() < 0.5,
        ),
        step("learn_style", name=random.choice(STYLES), effect=random.choice(EFFECTS)),
        step("learn_effect", style=random.choice(STYLES), name=random.choice(EFFECTS)),
    ]
