"""A choice in statements: how many picks it gives, what they are picked from, and on what terms."""

from collections.abc import Iterator
from functools import partial

from rules.engine.formulas.nodes import Constant, Operation, Reference
from rules.engine.formulas.parsing import Formula
from rules.engine.words import join_words, pluralize
from rules.games.custom.constructs.base import Statement, mention, say
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.constructs.rule import times_in_words
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.wording.terms import function_name
from rules.games.custom.wording.words import PlayerWords, WrittenWords

# Of the things that can be picked again, where not all can.
MAX_REPEATABLE_NAMED = 3


def choice_statements(choice: Choice, words: WrittenWords) -> Iterator[Statement]:
    words = words.about(choice.pools)
    count = choice.count and words.quantity(choice.count, partial(pluralize, one="pick"), "picks")
    yield from say("You", count=count and f"get {count}")
    yield from _pool_statements(choice, words)
    yield from say("You", each=choice.each > 1 and _picking_again(choice, words))
    yield from say(
        "A pick",
        tag=choice.tag and f"must be tagged {join_words(choice.tag, 'or')}",
        among=choice.among and f"must be among your {choice.among}",
    )
    yield from mention("A pick", record=choice.record and "is only noted on the sheet")
    yield from (each for each in choice.pick_rule.said_of("A pick", words) if each.topic != "cost")
    if choice.swap:
        yield from choice.swap.said_of("Giving a pick back", words)
    else:
        yield from mention("Giving a pick back", cost="isn't allowed")


def _pool_statements(choice: Choice, words: WrittenWords) -> Iterator[Statement]:
    """Yield what is on offer. Players aren't told of a condition that every finished character meets."""
    pools = {name: is_open for name, is_open in choice.pools.items() if is_open.constant != 0}
    always = [
        name
        for name, is_open in pools.items()
        if is_open.constant or (isinstance(words, PlayerWords) and _holds_once_made(is_open, words.book))
    ]
    yield from say("You", pools=always and f"choose from {join_words(always)}")
    for name, is_open in pools.items():
        if name not in always:
            verb = "can also choose" if always else "can choose"
            source = f"from {name}" if name in words.book.groups else name
            yield Statement(f"pools {name}", "You", f"{verb} {source} {words.condition(is_open)}")


def _holds_once_made(condition: Formula, book: Rulebook) -> bool:
    """Return whether a condition only asks for one of a group, which a stage makes everybody pick.

    `Level > 0` does, if Level is the total of Classes and a new character picks a class.
    """
    match condition.root:
        case Operation([asked, Constant(0)], [">"]) | Operation([asked, Constant(1)], [">="]):
            named = book.by_key.get(asked.key) if isinstance(asked, Reference) else None
            total = named.formula.root if isinstance(named, Derived) else asked
        case _:
            return False
    if function_name(total) not in ("SUM", "COUNT"):
        return False
    groups = (book.by_key.get(each.key) for each in total.parts if isinstance(each, Reference))
    names = {each.name for each in groups if isinstance(each, Group)}
    staged = (book.choices[name] for stage in book.creation for name in stage.choices)
    return len(names) == len(total.parts) and any(
        each.count and (each.count.constant or 0) > 0 and not each.record and each.pools.keys() <= names
        for each in staged
    )


def _picking_again(choice: Choice, words: WrittenWords) -> str:
    """Return what can be picked more than once. Players get the number only if no cap comes before it."""
    times = times_in_words(choice.each)
    if choice.record or not isinstance(words, PlayerWords):
        return f"can pick the same one {times}"
    pools = {name: words.book.pool_stats(name, with_write_in=True) for name in choice.pools}
    steps = {stat: _steps_to_cap(stat) for stats in pools.values() for stat in stats}
    repeatable = {stat for stat, number in steps.items() if number is None or number > 1}
    if not repeatable:
        return ""
    if all(number is not None and number <= choice.each for number in steps.values()):
        times = "more than once"
    if len(repeatable) == len(steps):
        return f"can pick the same one {times}"
    names = []
    for name, stats in pools.items():
        if len(stats) > 1 and repeatable.issuperset(stats):
            names.append(f"the same one of {name}")
        else:
            names += (stat.name or "one that you added" for stat in stats if stat in repeatable)
    return f"can pick {'some of them' if names[MAX_REPEATABLE_NAMED:] else join_words(names, 'or')} {times}"


def _steps_to_cap(stat: Stat) -> int | None:
    cap = stat.max.constant if stat.max else None
    return None if cap is None else cap - stat.start
