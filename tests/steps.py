"""Functions that build Ron D6 steps as JSON."""


def step(key, /, **fields):
    return {"step": key, **fields}


def advance():
    return step("advance")


def pips(attribute="Stamina", times=3):
    return [step("add_pip", attribute=attribute)] * times


def two_powers(first="Telepathy", second="Levitation"):
    return [step("learn_power", name=first), step("learn_power", name=second)]


def ranks(name="Dodge", attribute="Agility", times=3, **fields):
    return [step("raise_skill", name=name, attribute=attribute, **fields)] * times


def gain_talent(name="Patron", **fields):
    return step("gain_talent", name=name, **fields)


def spend(points=1):
    return step("spend_points", points=points)


def plain_advancement():
    return [advance(), *pips(), *two_powers()]


def talent_advancement(name="Patron", points=3):
    return [advance(), *pips(), gain_talent(name, points=points)]
