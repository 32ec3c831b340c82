"""Hypothesis strategies for custom games. `games()` gives whole definitions, as JSON, that are accepted."""

from hypothesis import strategies as st

from rules.engine.formulas.parsing import as_reference
from rules.engine.marks import COUNTER_STYLES
from rules.games.custom.constructs.about import ACCENTS
from rules.games.custom.notation import NOTATIONS

# No two are the same name. Several look like dice, functions, markup, or keys of the format.
NAMES = (
    *("XP", "Level", "Might", "Grace", "Skills", "Talents", "Hit points", "Luck", "Wits", "Lore", "Dodge"),
    *("d6", "dF", "D", "2d6", "Sum", "if", "7", "-1", "a.b", "a_b", "a b", "[x]", "a]]b", "x × 2", "a–b"),
    *("<b>Bold</b>", 'The "Eye"', "O'Neil", "back\\slash", "50%", "{x}", "#1", "a=b", "a/b", "a, b", "(a"),
    *("Écho", "Straße", "Сила", "剣術", "शक्ति", "قوة", "🎲", "names", "raise", "library", "added", "W" * 80),
)
NUMBERS = (0, 1, 1, 1, 2, 2, 3, 5, -1, 1.5, 1_000_000, -1_000_000, True, False)
SIGNS = ("+", "-", "*", "/", "=", "<>", "<", "<=", ">", ">=")
MOVE_WORDS = ("old", "new", "parent")


def games():
    return st.randoms(use_true_random=True).map(random_game)


def random_game(random):
    return _GameMaker(random).game()


class _GameMaker:
    """A score or a derived number uses only what was made before it, so that there is no circle."""

    def __init__(self, random):
        self.random = random
        self.unused = random.sample(NAMES, len(NAMES))
        self.points = self.new_names(3)
        self.numbers = list(self.points)
        self.stats = []
        self.groups = {}
        self.derived = {}

    def new_names(self, most, least=0):
        return [self.unused.pop() for _ in range(self.random.randint(least, most))]

    def some(self, names, most=2):
        return self.random.sample(names, self.random.randint(0, min(most, len(names))))

    def maybe(self, chance=0.35, **makers):
        """Return some of these keys, each with what its function makes."""
        return {key: make() for key, make in makers.items() if self.random.random() < chance}

    def one_of(self, *values):
        return lambda: self.random.choice(values)

    def formula(self, *words, dice=False):
        if self.random.random() < 0.4:
            return self.random.choice(NUMBERS)
        return self.text(2, [*words, *words, "sessions", *map(as_reference, self.numbers)], dice)

    def text(self, depth, names, dice):
        choose = self.random.choice
        if depth == 0 or self.random.random() < 0.3:
            return choose([choose(names), choose(names), choose(["0", "1", "2", "3", "0.5", "999999"])])
        a, b, c = (self.text(depth - 1, names, dice) for _ in range(3))
        forms = [f"({a} {choose(SIGNS)} {b})"] * 8
        forms += [f"-{a}", f"IF({a}, {b}, {c})", f"choose({a}, {b}, {c})", f"MOD({a}, {b})", f"NOT({a})"]
        forms += [f"{choose(['AND', 'OR', 'MIN', 'MAX'])}({a}, {b})", f"{choose(['FLOOR', 'CEILING'])}({a})"]
        if self.groups:
            group = as_reference(choose(list(self.groups)))
            forms += [f"{choose(['SUM', 'MIN', 'MAX', 'COUNT'])}({group})", f"COUNTIF({group}, {a})"] * 2
        if dice:
            forms += ["d6", "4dF", "1d2!", f"(0 + {a})d(0 + {b})", f"3d6kh({a})", f"2d10!cs>=({a})"] * 2
        return choose(forms)

    def game(self):
        for name in self.new_names(5, least=1):
            self.groups[name] = self.group(name)
            self.numbers += [each for each in self.stats if each not in self.numbers]
            for derived in self.new_names(1):
                self.derived[derived] = self.formula()
                self.numbers.append(derived)
        for group in self.groups.values():
            self.add_rules(group)
        balance = {"start": self.one_of(0, 3, 50, 1_000_000), "singular": self.one_of(*NAMES)}
        sections = {
            "texts": self.some(NAMES),
            "points": {name: self.maybe(0.7, **balance) for name in self.points},
            "groups": dict(self.random.sample(list(self.groups.items()), len(self.groups))),
            "derived": dict(reversed(self.derived.items())),
            "options": {name: self.rule() for name in self.some(NAMES)},
            "awards": {name: self.award() for name in self.new_names(2)},
            "checks": [self.requirement() for _ in range(self.random.randint(0, 2))],
            "tracks": {name: self.track() for name in self.some(NAMES)},
        }
        about = self.maybe(
            gm_title=self.one_of(*NAMES), credit=self.one_of(*NAMES), accent=self.one_of(*ACCENTS)
        )
        return (
            {"title": self.random.choice(NAMES)}
            | about
            | {key: each for key, each in sections.items() if each}
        )

    def group(self, name):
        group = self.maybe(0.5, others=self.one_of("ask", "allow"), show=self.one_of(*NOTATIONS))
        group |= self.maybe(
            0.25,
            list=lambda: True,
            min=self.one_of(-2, 1),
            values=self.one_of([0, 4, 6, 8], [-1, 1, 2], [3]),
            score=lambda: self.formula("value", "parent"),
        )
        if "list" not in group:
            group |= self.maybe(start=self.one_of(1, 4, -1, 1_000_000))
        group |= self.maybe(0.25, labels=lambda: self.random.sample(NAMES, len(group.get("values", "abc"))))
        if "others" not in group and self.random.random() < 0.3:
            self.stats.append(name)
            return group
        names = {each: {} for each in self.new_names(3)}
        parents = [key for key, each in self.groups.items() if "list" not in each]
        if parents and self.random.random() < 0.5:
            group["under"] = under = self.random.choice(parents)
            listed = list(self.groups[under].get("names", [under]))
            names = {each: {"under": self.random.choice(listed)} for each in names if listed}
        self.stats += names
        return group | {"names": names}

    def add_rules(self, group):
        group |= self.maybe(
            0.3,
            max=lambda: self.formula("parent"),
            max_count=self.formula,
            roll=lambda: self.formula("score", "value", "parent", dice=True),
            lower=lambda: self.rule(*MOVE_WORDS),
        )
        if "list" in group:
            group |= self.maybe(max=lambda: 1)
        can_move_by = not group.keys() & {"list", "values"}
        group |= self.maybe(0.85, **{"raise": lambda: self.rule(*MOVE_WORDS, can_move_by=can_move_by)})
        for own in group.get("names", {}).values():
            own |= self.maybe(
                0.15,
                start=self.one_of(0 if "list" in group else 2),
                max=lambda: self.formula("parent"),
                cost=lambda: self.amounts(self.points, *MOVE_WORDS),
                requires=lambda: self.formula(*MOVE_WORDS),
            )

    def amounts(self, names, *words, dice=False):
        return {name: self.formula(*words, dice=dice) for name in self.some(names)}

    def requirement(self, *words):
        return {"requires": self.formula(*words)} | self.maybe(otherwise=self.one_of(*NAMES))

    def rule(self, *words, can_move_by=False):
        dice = self.random.random() < 0.4
        rule = self.maybe(
            0.6,
            cost=lambda: self.amounts(self.points, *words),
            gives=lambda: self.amounts(self.points + self.stats, *words, dice=dice),
        )
        rule |= self.maybe(0.25, limit=self.limit)
        rule |= self.maybe(0.3 * can_move_by, by=lambda: self.formula(*words, dice=dice))
        rule |= self.maybe(0.3 * (not dice), approval=lambda: self.formula(*words))
        return rule | (self.requirement(*words) if self.random.random() < 0.2 else {})

    def limit(self):
        return {"times": self.formula()} | self.maybe(0.5, per=self.formula, each=lambda: True)

    def award(self):
        return {"gives": self.amounts(self.points + self.stats)} | self.maybe(max_times=self.one_of(1, 3))

    def track(self):
        if self.random.random() < 0.3:
            return {}
        return {"max": self.formula(), "show": self.random.choice(list(COUNTER_STYLES))}
