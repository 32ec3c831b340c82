"""Random legal histories. Each game's module here gives `start(random)` and `extra_steps(sheet, random)`.

`extra_steps` returns steps as JSON that the game's offers don't cover: the GM's, and those with typed names.
They may be illegal.
"""

from importlib import import_module

from rules.engine.refusals import Refusal
from rules.engine.ruleset import Ruleset
from rules.systems import SYSTEMS


def house_rules(system, random):
    """Return random house rules: each is at its default half the time, or else anywhere in its range."""
    values = {}
    for key, rule in system.rules.house_rules.model_json_schema()["properties"].items():
        if random.random() < 0.5:
            continue
        if "enum" in rule:
            values[key] = random.choice(rule["enum"])
        elif rule["type"] == "boolean":
            values[key] = not rule["default"]
        elif rule["type"] == "integer":
            values[key] = random.randint(rule["minimum"], rule["maximum"])
        elif "enum" in rule["items"]:
            values[key] = [name for name in rule["items"]["enum"] if random.random() < 0.5]
    return system.read_house_rules(values)


class Walk:
    def __init__(self, slug, random):
        self.system = SYSTEMS[slug]
        self.game = import_module(f"{__name__}.{slug.replace('-', '_')}")
        self.random = random
        self.house = house_rules(self.system, random)
        self.ruleset = Ruleset(self.system.rules, self.house)
        self.start = self.sheet = self.system.rules.sheet.from_json(self.game.start(random))
        self.entries = []

    def steps_to_try(self, sheet):
        extra_steps = self.system.read_steps(self.game.extra_steps(sheet, self.random))
        return [*self.system.rules.candidates(sheet, self.house), *extra_steps]

    def legal_steps(self, sheet):
        """Yield (step, sheet after), shuffled so that each step type is equally likely to come first."""
        order = {type_name: self.random.random() for type_name in self.system.rules.step_types}
        for step in sorted(
            self.steps_to_try(sheet), key=lambda step: (order[step.step], self.random.random())
        ):
            try:
                yield step, step.apply(sheet, self.house)
            except Refusal:
                continue

    def take_entry(self):
        """Pick legal steps until the entry is complete, and return them. At a dead end, return none."""
        sheet, picks, left = self.sheet, [], []
        while not picks or left:
            useful = (
                each
                for each in self.legal_steps(sheet)
                if not left or each[1].left_to_pick(self.house) != left
            )
            step, sheet = next(useful, (None, None))
            if step is None:
                return []
            picks.append(step)
            left = sheet.left_to_pick(self.house)
        self.sheet = sheet.finish_entry(self.house)
        self.entries.append(picks)
        return picks

    def run(self, entries=15):
        for _ in range(entries):
            self.take_entry()
        return self

    def file(self):
        return {
            "system": self.system.slug,
            "house_rules": self.house.to_json(),
            "start": self.start.to_full_json(self.house),
            "entries": [[step.to_json() for step in entry] for entry in self.entries],
        }
