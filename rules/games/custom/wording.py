"""A game's parts in sentences, for its rules page, its editor and the story of each change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine.words import join_words
from rules.games.custom.constructs.base import Construct, Statement
from rules.games.custom.constructs.group import STEPS_PRICED, Group
from rules.games.custom.notation import write_number
from rules.games.custom.prices import price_fault
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.values import SheetValues


@dataclass(frozen=True)
class Meaning:
    """One part of a game, in words."""

    part: Construct
    statements: Sequence[Statement]
    # Such as "1→2: 8 XP", for a new character.
    step_prices: Sequence[str]

    @property
    def sentences(self) -> dict[str, str]:
        """Each statement as a sentence of its own, by a key that is the same in every version."""
        return {f"{subject} {topic}": _sentence(subject, said) for topic, subject, said in self.statements}

    @property
    def lines(self) -> list[str]:
        """One sentence for each subject, with all that is said of it."""
        predicates = defaultdict(list)
        for each in self.statements:
            predicates[each.subject].append(each.predicate)
        return [_sentence(subject, join_words(said)) for subject, said in predicates.items()]

    @property
    def called(self) -> str:
        return f"the {self.part.noun or self.part.kind} {self.part.name}"

    @property
    def raising_line(self) -> str:
        return next((line for line in self.lines if line.startswith(("Raising", "Taking"))), "")


# By each part's section and name.
Meanings = dict[tuple[str, str], Meaning]


def _sentence(subject: str, predicate: str) -> str:
    return f"{subject} {predicate}".strip() + ("" if predicate.endswith(("”", ".")) else ".")


def describe_parts(book: Rulebook) -> Meanings:
    values = SheetValues.at_start(book)
    return {
        (part.section, part.name): Meaning(part, list(part.statements(book)), _step_prices(values, part))
        for part in book.paths
    }


def describe_differences(before: Meanings, after: Meanings) -> Iterator[str]:
    for key, new in after.items():
        if key in before:
            yield from (f"{new.part.name}: {line}" for line in _differences(before[key], new))
        else:
            members = join_words(new.part.member_labels())
            yield " ".join([f"Added {new.called}{members and f': {members}'}.", *new.lines])
    yield from (f"Removed {old.called}." for key, old in before.items() if key not in after)


def _differences(old: Meaning, new: Meaning) -> Iterator[str]:
    had, has = old.part.member_labels(), new.part.member_labels()
    if added := [name for name in has if name not in had]:
        yield f"Added {join_words(added)}."
    if removed := [name for name in had if name not in has]:
        yield f"Removed {join_words(removed)}."
    before, after = old.sentences, new.sentences
    for topic in after | before:
        was, now = before.get(topic), after.get(topic)
        if now and now != was:
            yield f"{now} (Before: {was})" if was else now
        elif not now:
            yield f"This no longer holds: {was}"


def _step_prices(values: SheetValues, group: Construct) -> list[str]:
    """Return what a new character pays for the first few steps in a group. Other parts have no steps."""
    if not (isinstance(group, Group) and group.has_ratings and group.raise_rule and group.raise_rule.cost):
        return []
    book, cost = values.book, group.raise_rule.cost
    parents = book.groups[group.under].stats if group.under else []
    stat = group.new_stat("", parents[0].name if parents else "")
    cap = group.max.constant if group.max else None
    steps: list[tuple[str, str]] = []
    old = group.start
    while (
        len(steps) < STEPS_PRICED
        and (new := group.value_above(old)) is not None
        and (cap is None or new <= cap)
    ):
        prices = {name: values.work_out(each, stat, old=old, new=new) for name, each in cost.items()}
        price = join_words(book.amount(name, number) for name, number in prices.items() if number > 0)
        faults = (price_fault(values.exactly(each, stat, old=old, new=new)) for each in cost.values())
        if fault := next(filter(None, faults), ""):
            price = f"refused, since it {fault}"
        before, after = (write_number(group.show, values.score_at(stat, each)) for each in (old, new))
        steps.append((f"{before}→{after}", price or "free"))
        old = new
    if steps[1:] and all(each.constant is not None for each in cost.values()):
        return [f"Each step: {steps[0][1]}"]
    return [f"{step}: {price}" for step, price in steps]
