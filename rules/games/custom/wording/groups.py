"""A group in statements: the rules that its stats share, and what each listed stat has or does besides."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.engine.announcements import choice_picks_in_words
from rules.engine.formulas.nodes import Reference
from rules.engine.formulas.parsing import Formula
from rules.engine.words import join_words, singular
from rules.games.custom.constructs.base import Statement, mention, say
from rules.games.custom.constructs.effects import ANY_ROW, Column
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.roll import RollUse, own_parts_in_words
from rules.games.custom.notation import write_number
from rules.games.custom.wording.terms import Terms, is_word
from rules.games.custom.wording.words import WrittenWords

OTHERS = {"ask": "can add others with approval", "allow": "can add others"}
SHOWN_AS = {"dots": "dots", "bonus": "a bonus", "die": "a die", "die code": "a die code"}


def group_statements(group: Group, words: WrittenWords) -> Iterator[Statement]:
    """Yield the rules that a group's stats share. One that every stat replaces with its own is minor."""
    each, one = ("It", "it") if group.is_single else ("Each", "one")
    write = partial(write_number, "number" if group.score else group.show)
    replaced = _replaced_by_every_stat(group)

    def usual(statements: list[Statement]) -> Iterator[Statement]:
        return (said._replace(is_minor=True) if said.topic in replaced else said for said in statements)

    yield from say(each, under=group.under and f"is under one of {group.under}")
    unless = ", unless it says otherwise" if any(stat.start != group.start for stat in group.stats) else ""
    start = not group.is_list and f"starts at {write(group.start)}{unless}"
    yield from usual((say if group.start else mention)(each, start=start))
    if group.is_list and group.max and group.max.constant == 1:
        yield from mention(each, max="is taken once")
    elif group.max:
        yield from usual(say(each, max=_cap(group, group.max, words)))
    yield from say(each, min=group.min and f"can fall to {write(group.min)}")
    yield from usual(say(each, score=group.score and f"counts as {words.number(group.score)}"))
    yield from mention(each, show=group.show in SHOWN_AS and f"is shown as {SHOWN_AS[group.show]}")
    yield from usual(_roll(each, group.roll, words))
    yield from say(each, ticks=group.ticks and "can be ticked")
    yield from say("The ratings", values=group.values and f"are {join_words(map(write, group.values))}")
    labels = [f"{label} ({write(value)})" for value, label in group.label_by_value.items()]
    yield from say("The ladder", labels=labels and f"is {join_words(labels)}")
    most = group.max_count and f"can have at most {words.number(group.max_count)}"
    yield from say("You", others=OTHERS.get(group.others), max_count=most)
    raising, lowering = (
        (f"Taking {one}", f"Giving {one} up") if group.is_list else (f"Raising {one}", f"Lowering {one}")
    )
    if group.raise_rule:
        rule = group.stats[0].raise_rule if group.is_single else group.raise_rule
        yield from usual((rule or group.raise_rule).said_of(raising, words))
    else:
        yield from mention(raising, cost="is not up to a player")
    if group.lower_rule:
        yield from group.lower_rule.said_of(lowering, words)


def _replaced_by_every_stat(group: Group) -> set[str]:
    """Return the keys of the group's that hold for no stat, as a price doesn't if each has its own."""
    if group.is_open or not group.names:
        return set()
    keys = ("start", "max", "score", "roll", "cost", "gives", "requires")
    return {key for key in keys if all(getattr(own, key) is not None for own in group.names.values())}


def _cap(group: Group, cap: Formula, words: WrittenWords) -> str:
    if cap.constant is not None and not group.score:
        return f"can rise to {write_number(group.show, cap.constant)}"
    most = "the rating of what it is under" if is_word(cap.root, "parent") else words.number(cap)
    return f"can rise to {most}"


def _roll(subject: str, roll: Formula | RollUse | None, words: WrittenWords) -> list[Statement]:
    """Return what a tap on a stat rolls. It is minor unless the words name the roll, or the exact dice."""
    if isinstance(roll, RollUse):
        own = [f"{words.number(roll.score)} as the rating"] if roll.score else []
        own += own_parts_in_words(roll, words)
        tell = mention if roll.dice else say
        return tell(subject, roll=f"uses the roll {roll.use}{f', with {join_words(own)}' if own else ''}")
    tell = say if roll and words.exact_number(roll) else mention
    return tell(subject, roll=roll and f"rolls {words.number(roll)}")


def thing_statements(stat: Stat, words: WrittenWords) -> Iterator[Statement]:
    """Yield where a listed stat's rules differ from its group's, and then what it does."""
    group, name = stat.group, stat.name
    has_own_start = stat.start != group.start
    yield from say(name, start=has_own_start and f"starts at {write_number(group.show, stat.start)}")
    has_own_cap = stat.max and stat.max.text != (group.max and group.max.text)
    if has_own_cap and not stat.has_ratings:
        yield from say(name, max="is taken once")
    elif has_own_cap and stat.max:
        yield from say(name, max=_cap(group, stat.max, words))
    has_own_score = stat.score is not group.score
    yield from say(name, score=has_own_score and stat.score and f"counts as {words.number(stat.score)}")
    if stat.roll is not group.roll:
        yield from _roll(name, stat.roll, words)
    if stat.raise_rule and group.raise_rule:
        if stat.raise_rule is not group.raise_rule and not group.is_single:
            usual = {each[:3] for each in group.raise_rule.said_of(name, words)}
            own = (each for each in stat.raise_rule.said_of(name, words) if each[:3] not in usual)
            yield from (each._replace(is_minor=False) for each in own)
    elif (rule := stat.own_requirement) and rule.requires:
        yield from say(name, requires=words.requirement(rule.requires, rule.otherwise))
    yield from _effect_statements(stat, words)


def _effect_statements(stat: Stat, words: WrittenWords) -> Iterator[Statement]:
    effects, name = stat.effects, stat.name
    if not (effects.does_something or effects.tags or effects.follows):
        return
    row = row_name(stat, words)
    if effects.follows:
        yield Statement("follows", name, f"goes by {words.number(effects.follows)}", row.endswith(" level"))
    for granted, first_row in effects.grants.items():
        is_at_once = first_row == ANY_ROW or (first_row <= 1 and not effects.follows)
        said = f"gives {granted}" if is_at_once else f"gains {granted} at {row} {first_row}"
        yield Statement(f"grants {granted}", name, said)
    for target, amount in effects.adds.items():
        said = _amount(amount, partial(_added, target), target, row, words)
        yield Statement(f"adds {target}", name, f"gives {said}")
    for choice, amount in effects.picks.items():
        said = _amount(amount, partial(_to_choose, choice), f"{choice} to choose", row, words)
        yield Statement(f"picks {choice}", name, f"gives {said}")
    yield from say(name, favours=effects.favours and f"favours {join_words(effects.favours)}")
    yield from mention(name, tags=effects.tags and f"is tagged {join_words(effects.tags)}")


def row_name(stat: Stat, words: WrittenWords) -> str:
    """Return what the rows of a thing's table count: "level", or "Fighter level" for a subclass."""
    follows = stat.effects.follows
    if follows is None:
        return words.plain.rating_noun
    if not isinstance(follows.root, Reference) or not (named := words.book.by_key.get(follows.root.key)):
        return "step"
    is_class = isinstance(named, Stat) and not named.group.is_single
    if is_class and isinstance(named, Stat) and Terms(words.book, named.group).rating_noun == "level":
        return f"{named.name} level"
    return named.name


def count_of(choice: str, number: int) -> str:
    """Return a number of a choice's picks: "1 Feat", "2 Feats", "2 picks of Expertise"."""
    if number != 1 and singular(choice) == choice:
        return choice_picks_in_words(number, choice)
    return f"{number} {singular(choice) if number == 1 else choice}"


def _added(target: str, number: int) -> str:
    return f"{number:+} {target}"


def _to_choose(choice: str, number: int) -> str:
    return f"{count_of(choice, number)} to choose"


def _amount(amount: Formula, count: Callable[[int], str], noun: str, row: str, words: WrittenWords) -> str:
    if not isinstance(amount, Column):
        return words.quantity(amount, count, noun)
    rows = range(1, len(amount.numbers) + 1)
    changes = [(each, amount.at(each)) for each in rows if amount.at(each) != amount.at(each - 1)]
    if not changes:
        return count(0)
    (first, number), *later = changes
    return join_words(
        [f"{count(number)} at {row} {first}", *(f"{total} in all at {at}" for at, total in later)]
    )
