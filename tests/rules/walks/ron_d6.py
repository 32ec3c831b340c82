from rules.games.ron_d6.ranks import RANKS
from tests.steps import step

TRAITS = ("Patron", "Debt", "Lucky", "Émigré")


def start(random):
    return {
        "rank": random.choice(RANKS),
        "advancements": random.randint(0, 3),
        "character_points": random.randint(0, 12),
        "class_attribute": random.choice([None, "Agility", "Magic"]),
        "attributes": {"Agility": f"{random.randint(0, 11)}D+{random.randint(0, 2)}", "Magic": "1D"},
        "skills": {"Dodge": {"attribute": "Agility", "ranks": random.randint(0, 11)}},
        "drawbacks": {"Debt": {"points": random.randint(1, 3)}},
    }


def extra_steps(sheet, random):
    def trait():
        return random.choice(TRAITS)

    kind = random.choice(["talent", "drawback"])
    drawback = random.choice([None, {"name": trait(), "points": random.randint(1, 3)}])
    return [
        step("grant_advancement"),
        step("change_trait", kind=kind, name=trait(), points=random.randint(1, 3)),
        step("rename", kind=kind, name=trait(), to=trait()),
        step("rename", kind="skill", name="Juggling", to=f"Juggling {random.randint(1, 9)}"),
        step("award_points", points=random.randint(1, 6)),
        step("learn_power", name=f"Power {random.randint(1, 200)}"),
        step("gain_talent", name=trait(), points=random.randint(1, 5), drawback=drawback),
        step("remove_drawback", name=trait(), give_up=[trait()]),
        step(
            "grant_trait", kind=kind, name=trait(), points=random.randint(1, 3), lifting=random.randint(-9, 9)
        ),
        step("lose_trait", kind=kind, name=trait(), compensate=random.random() < 0.5),
        step(
            "raise_specialization",
            skill=random.choice(["Dodge", "Athletics", "Juggling"]),
            name=random.choice(["Lifting", "Knives", "In the dark"]),
            attribute=random.choice(["Agility", "Strength"]),
            class_skill=random.random() < 0.5,
        ),
    ]
