from tests.steps import step

NAMES = ("Fire", "Old Soldier", "Émigré", "émigré", "Wits", "Marra", "Storm", "Ash", "Oath")


def start(random):
    return {
        "points": random.choice([0, 10, 40, 200]),
        "abilities": {"physical": random.randint(1, 6), "magical": random.randint(0, 5)},
        "paths": [f"Path {number}" for number in range(random.choice([0, 1, 9]))],
        "boxes": {"stress": random.randint(5, 11)},
        "harm": {"severe": random.randint(1, 6)},
    }


def extra_steps(sheet, random):
    def name():
        return random.choice(NAMES)

    # Deaths and rolls stop all purchases, so they are kept rare.
    rare = [step("die")] if random.random() < 0.2 else []
    rare += [step("start_roll")] if random.random() < 0.5 else []
    return [
        *rare,
        step("resolve_roll"),
        step("name_enemy", ally=random.choice([*sheet.allies, name()]), enemy=name()),
        step("rename", kind=random.choice(["trait", "path", "detail", "ally"]), name=name(), to=name()),
        step(
            "award_adventure",
            sessions=random.randint(1, 5),
            outcome=random.choice(["success", "partial", "failure"]),
            milestone=random.random() < 0.5,
        ),
        step("award_points", points=random.randint(1, 9)),
        step("add_detail", ability=random.choice(["physical", "mental", "social"]), name=name()),
        step("learn_path", name=name()),
        step("add_trait", name=name()),
        step("add_ally", name=name(), enemy=name()),
        step("transfer_to_soul", points=random.randint(1, 5)),
    ]
