"""A game's rules in sentences, for its rules page, its editor and the story of each change."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rules.engine.formulas.parsing import Formula
from rules.engine.words import join_words
from rules.games.custom.definition import Definition
from rules.games.custom.notation import labels_of, write_number
from rules.games.custom.prices import price_fault, price_in_words
from rules.games.custom.rulebook import Group, Limit, Rule, Rulebook, Stat
from rules.games.custom.values import SheetValues

STEPS_PRICED = 6
HEADINGS = {
    "points": "What characters earn",
    "groups": "What they can improve",
    "derived": "What is worked out from their stats",
    "options": "What else they can do",
    "awards": "Awards",
    "checks": "What must always hold",
    "tracks": "What they mark in play",
    "texts": "What they write about",
}
OTHERS = {
    "ask": "can add others with approval",
    "allow": "can add others",
}
SHOWN_AS = {"dots": "dots", "bonus": "a bonus", "die": "a die", "die code": "a die code"}
TRACKS = {"count": "is a count", "boxes": "is boxes to tick", "remaining": "counts down"}


class Statement(NamedTuple):
    # What it is about, by which two versions are compared.
    topic: str
    subject: str
    predicate: str

    def __str__(self) -> str:
        return _sentence(self.subject, self.predicate)


def _sentence(subject: str, predicate: str) -> str:
    return f"{subject} {predicate}".strip() + ("" if predicate.endswith(("”", ".")) else ".")


@dataclass(frozen=True)
class Part:
    """One named thing of a game, in words."""

    # The definition's key for things of its sort.
    section: str
    name: str
    statements: Sequence[Statement]
    # A group's listed stats.
    names: Sequence[str] = ()
    # Such as "1→2: 8 XP", for a new character.
    step_prices: Sequence[str] = ()

    @property
    def heading(self) -> str:
        return HEADINGS.get(self.section, "")

    @property
    def sentences(self) -> dict[str, str]:
        """Each statement as a sentence of its own, by a key that is the same in every version."""
        return {f"{each.subject} {each.topic}": str(each) for each in self.statements}

    @property
    def lines(self) -> list[str]:
        """One sentence for each subject, with all that is said of it."""
        predicates = defaultdict(list)
        for each in self.statements:
            predicates[each.subject].append(each.predicate)
        return [_sentence(subject, join_words(said)) for subject, said in predicates.items()]

    @property
    def raising_line(self) -> str:
        return next((line for line in self.lines if line.startswith(("Raising", "Taking"))), "")


def _about(subject: str, **predicates: object) -> list[Statement]:
    """Return a statement for each predicate that isn't blank."""
    return [Statement(topic, subject, str(predicate)) for topic, predicate in predicates.items() if predicate]


def describe_parts(game: Definition, book: Rulebook) -> Iterator[Part]:
    about = _about(
        "It",
        title=f"is called {game.title}",
        gm=f"is run by the {game.gm_title}",
        accent=f"is drawn in {game.accent}",
    )
    yield Part("about", "The game", about + _about("", credit=game.credit))
    for name, balance in book.points.items():
        singular = _about("One", singular=balance.singular != name and f"is called {balance.singular}")
        yield Part(
            "points", name, _about("A new character", start=f"has {balance.amount(balance.start)}") + singular
        )
    for name, group in book.groups.items():
        stats = [] if group.is_single else book.listed[group]
        names = [f"{stat.name} ({stat.under})" if stat.under else stat.name for stat in stats]
        yield Part("groups", name, list(_group(book, group)), names, _step_prices(book, group))
    for name, derived in book.derived.items():
        yield Part("derived", name, _about("It", formula=f"is {derived.formula.text}"))
    for name, rule in book.options.items():
        yield Part("options", name, _rule(book, rule, "It"))
    for name, award in book.awards.items():
        most = award.max_times and f"can be given {_times(award.max_times)} at a time"
        yield Part(
            "awards", name, _about("It", gives=f"gives {_amounts(book, award.gives) or 'nothing'}", most=most)
        )
    for number, check in enumerate(book.checks, 1):
        formula = _about("After a level-up,", requires=f"this must still hold: {check.requires.text}")
        yield Part("checks", f"Check {number}", _about("", otherwise=check.otherwise) + formula)
    for name, track in book.tracks.items():
        limit = track.max and f"{' from' if track.show == 'remaining' else ', up to'} {track.max.text}"
        yield Part("tracks", name, _about("It", show=f"{TRACKS[track.show]}{limit or ''}"))
    for name in game.texts:
        yield Part("texts", name, [])


def _group(book: Rulebook, group: Group) -> Iterator[Statement]:
    each, one = ("It", "it") if group.is_single else ("Each", "one")
    write = partial(write_number, "number" if group.score else group.show)
    yield from _about(
        each,
        under=group.under and f"is under one of {group.under}",
        start=not group.is_list and f"starts at {write(group.start)}",
        max=group.max and (f"can rise to {_cap(group, group.max)}" if group.has_ratings else "is taken once"),
        min=group.min and f"can fall to {write(group.min)}",
        score=group.score and f"counts as {group.score.text}",
        show=group.show in SHOWN_AS and f"is shown as {SHOWN_AS[group.show]}",
        roll=group.roll and f"rolls {group.roll.text}",
    )
    yield from _about("The ratings", values=group.values and f"are {join_words(map(write, group.values))}")
    labels = [f"{label} ({write(value)})" for value, label in labels_of(group).items()]
    yield from _about("The ladder", labels=labels and f"is {join_words(labels)}")
    most = group.max_count and f"can have at most {group.max_count.text}"
    yield from _about("A character", others=OTHERS.get(group.others), max_count=most)
    raising, lowering = (
        (f"Taking {one}", f"Giving {one} up") if group.is_list else (f"Raising {one}", f"Lowering {one}")
    )
    if group.raise_rule:
        yield from _rule(book, group.raise_rule, raising)
    else:
        yield from _about(raising, cost="is not up to a player")
    if group.lower_rule:
        yield from _rule(book, group.lower_rule, lowering)
    for stat in book.listed[group]:
        yield from _own_rules(book, stat)


def _cap(group: Group, cap: Formula) -> str:
    if cap.constant is not None:
        return cap.text if group.score else write_number(group.show, cap.constant)
    return "the rating of what it is under" if cap.text.lower() == "parent" else cap.text


def _own_rules(book: Rulebook, stat: Stat) -> Iterator[Statement]:
    group, name = stat.group, stat.name
    yield from _about(
        name,
        start=stat.start != group.start and f"starts at {write_number(group.show, stat.start)}",
        max=stat.max and stat.max is not group.max and f"can rise to {_cap(group, stat.max)}",
    )
    if stat.raise_rule and group.raise_rule and stat.raise_rule is not group.raise_rule:
        usual = _rule(book, group.raise_rule, name)
        yield from (each for each in _rule(book, stat.raise_rule, name) if each not in usual)


def _rule(book: Rulebook, rule: Rule, subject: str) -> list[Statement]:
    otherwise = rule.otherwise and f" (“{rule.otherwise}”)"
    return _about(
        subject,
        cost=f"costs {_amounts(book, rule.cost) or 'nothing'}",
        gives=rule.gives and f"gives {_amounts(book, rule.gives)}",
        by=rule.by and f"moves it by {rule.by.text}",
        requires=rule.requires and f"needs {rule.requires.text}{otherwise}",
        limit=rule.limit and f"can be done {_limit(rule.limit)}",
        approval=rule.approval and f"needs approval{_condition(rule.approval)}",
    )


def _times(times: int | str) -> str:
    return {"1": "once", "2": "twice"}.get(str(times), f"{times} times")


def _condition(formula: Formula) -> str:
    return "" if formula.constant else f" if {formula.text}"


def _amounts(book: Rulebook, amounts: Mapping[str, Formula]) -> str:
    return join_words(
        price_in_words(book.points[name], formula.text)
        if name in book.points
        else f"{formula.text} to {name}"
        for name, formula in amounts.items()
    )


def _limit(limit: Limit) -> str:
    return f"{how_often(limit, limit.times.text)}{' for each one' if limit.each else ''}"


def how_often(limit: Limit, times: int | str) -> str:
    """Return such as "once a game session"."""
    count = _times(times)
    if limit.per is None:
        return f"{count} in all"
    usual = {"sessions": "a game session", "level": "a level"}
    return f"{count} {usual.get(limit.per.text.lower(), f'until {limit.per.text} changes')}"


def _step_prices(book: Rulebook, group: Group) -> list[str]:
    rule = group.raise_rule
    if not (rule and rule.cost and group.has_ratings):
        return []
    parents = book.listed[book.groups[group.under]] if group.under else []
    values, stat = SheetValues.at_start(book), group.new_stat("", parents[0].name if parents else "")
    cap = group.max.constant if group.max else None
    steps: list[tuple[str, str]] = []
    old = group.start
    while (
        len(steps) < STEPS_PRICED
        and (new := group.value_above(old)) is not None
        and (cap is None or new <= cap)
    ):
        prices = {name: values.work_out(each, stat, old=old, new=new) for name, each in rule.cost.items()}
        price = join_words(book.points[name].amount(number) for name, number in prices.items() if number > 0)
        faults = (price_fault(values.exactly(each, stat, old=old, new=new)) for each in rule.cost.values())
        if fault := next(filter(None, faults), ""):
            price = f"refused, since it {fault}"
        before, after = (write_number(group.show, values.score_at(stat, each)) for each in (old, new))
        steps.append((f"{before}→{after}", price or "free"))
        old = new
    if steps[1:] and all(each.constant is not None for each in rule.cost.values()):
        return [f"Each step: {steps[0][1]}"]
    return [f"{step}: {price}" for step, price in steps]
