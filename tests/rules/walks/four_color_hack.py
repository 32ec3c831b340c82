from rules.games.four_color_hack.abilities import ABILITIES
from rules.games.four_color_hack.hero_dice import SIZES, SMALLEST, smaller
from rules.games.four_color_hack.level_up import LevelUp
from tests.steps import step

CONTAINERS = ("Bee Powers", "bee  powers", "Gadgets", "Skill")
POWERS = ("Flight", "FLIGHT", "Sting", "Net", "Éclair")
IDIOMS = ("Busy as a bee", "Sweet talker", "sweet talker", "Queen bee")


def start(random):
    powers = {"Flight": random.choice(SIZES), "Sting": random.choice(SIZES[:3])}
    return {
        "level": random.randint(1, 4),
        "xp": random.randint(0, 15),
        "issues": random.randint(0, 8),
        "abilities": {ability: random.randint(3, 22) for ability in ABILITIES},
        "idioms": list(IDIOMS[:2]),
        "containers": {"Bee Powers": {"limitation": "Useless in smoke", "powers": powers}},
        "improvement_die": random.choice([None, *SIZES]),
        "hero_dice": random.choices(SIZES, k=random.randint(0, 3)),
        "may_spend_dice": random.random() < 0.5,
    }


def level_up(random):
    choices = {"d8": random.choice(["body", "spirit"]), "twice": random.choice([None, *ABILITIES])}
    if random.random() < 0.4:
        skill = {"name": random.choice(POWERS), "ability": random.choice(ABILITIES)}
        choices |= {"skip": random.sample(ABILITIES, 2), "skill": skill}
    faces = {die.key: random.randint(1, die.sides) for die in LevelUp.dice(choices)}
    return LevelUp.with_faces(choices, faces).to_json()


def rearrange(sheet, random):
    """Return a step that gives the same dice to other names, sometimes with one of them split."""
    name = random.choice(sorted(sheet.containers))
    dice = sorted(sheet.containers[name].powers.values())
    if dice[-1] != SMALLEST and random.random() < 0.5:
        dice += [smaller(dice.pop())] * 2
    names = random.sample(POWERS[1:], k=min(len(dice), len(POWERS) - 1))
    return step("rearrange", container=name, powers=dict(zip(names, dice, strict=False)))


def extra_steps(sheet, random):
    return [
        step("end_session", bonus_die=random.choice([None, *SIZES])),
        step("end_issue", bonus_die=random.choice([None, *SIZES])),
        step("award_xp", xp=random.randint(1, 6)),
        level_up(random),
        step("rename", kind="power", name=random.choice(POWERS), to=random.choice(POWERS)),
        step("split_die", die=random.choice(SIZES)),
        step(
            "add_power",
            container=random.choice(CONTAINERS),
            name=random.choice(POWERS),
            die=random.choice([*sheet.hand, SMALLEST]),
            limitation=random.choice([None, "Needs batteries"]),
        ),
        step("rename_idiom", old=random.choice(IDIOMS), new=random.choice(IDIOMS)),
        rearrange(sheet, random),
    ]
