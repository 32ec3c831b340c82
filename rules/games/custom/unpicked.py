"""What a sheet has that no choice's record accounts for, as on a character from paper."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rules.engine.words import join_words, pluralize
from rules.games.custom.choices import offers
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Stat
from rules.games.custom.values import SheetValues

# A stat that has risen further than this is matched only by its first steps.
MAX_STEPS_MATCHED = 100

# A step up, as the values before and after it.
Rise = tuple[int, int]


def rises(values: SheetValues, stat: Stat) -> list[Rise]:
    """Return the steps by which a stat got to its value, from its start or from what it is given."""
    stops, value = [values.value_with(stat, stat.start)], values.value(stat)
    while (
        len(stops) <= MAX_STEPS_MATCHED
        and (new := stat.group.value_above(stops[-1])) is not None
        and new <= value
    ):
        stops.append(new)
    return list(pairwise(stops))


def held_and_offered(values: SheetValues, choice: Choice) -> list[Stat]:
    """Return the stats that a choice offers, of those that are above their start."""
    book = values.book
    pools = (
        [book.stats[name]] if name in book.stats else values.members_in_use(book.groups[name])
        for name in choice.pools
    )
    stats = dict.fromkeys(stat for pool in pools for stat in pool)
    return [stat for stat in stats if values.own_value(stat) > stat.start and offers(values, choice, stat)]


class Matching:
    """Matches each step by which a stat rose to one choice that could have given it."""

    def __init__(self, values: SheetValues) -> None:
        self._values = values
        # How many of each stat's steps are matched, by its name.
        self._matched: Counter[str] = Counter()

    def candidates(self, choice: Choice) -> list[str]:
        """Return a stat's name for each unmatched step that a pick in this choice could have made."""
        values, names = self._values, []
        for stat in held_and_offered(values, choice):
            steps = rises(values, stat)[self._matched[stat.name] :]
            fitting = [step for step in steps if self._meets_requirement(choice, stat, step)]
            names += [stat.name] * min(len(fitting), choice.each)
        return names

    def _meets_requirement(self, choice: Choice, stat: Stat, step: Rise) -> bool:
        old, new = step
        return not choice.requires or bool(self._values.work_out(choice.requires, stat, old=old, new=new))

    def take(self, names: Iterable[str]) -> None:
        self._matched.update(names)


def unnamed_picks_warnings(values: SheetValues) -> Iterator[str]:
    """Yield a warning if picks count as made, although the sheet has nothing that they could have given."""
    matching, lacking = Matching(values), []
    for choice in values.book.choices.values():
        picks = values.choice_picks(choice)
        if (count := min(picks.count(None), len(picks) - len(matching.candidates(choice)))) > 0:
            lacking.append(f"{choice.name} ({count})")
    if lacking:
        yield (
            f"These picks count as already made, but nothing says what they were: {join_words(lacking)}. "
            "Add what was picked to the form or, to pick later, set “Picks still unused” under Choices."
        )


def unpicked_warnings(values: SheetValues) -> Iterator[str]:
    """Yield a warning for each list that only choices fill, if the sheet has more in it than they give."""
    book = values.book
    counts: Counter[str] = Counter()
    # The groups of an open-ended choice, whose count sets no limit on what a character already has.
    unlimited: set[str] = set()
    for choice in (each for each in book.choices.values() if not each.record):
        groups = {book.pool_group(name).name for name in choice.pools}
        counts.update(dict.fromkeys(groups, values.choice_counts.get(choice.name, 0)))
        if values.is_open_ended(choice):
            unlimited |= groups
    gifts = [*(rule.gives for rule in book.rules), *(award.gives for award in book.awards.values())]
    given = {name for gives in gifts for name in gives}
    for name, count in counts.items():
        group = book.groups[name]
        if group.is_list and not group.raise_rule and name not in unlimited:
            stats = (
                stat
                for stat in values.held(group)
                if stat.name not in given and not _is_set_by_a_stage(values, stat)
            )
            if (steps := sum(len(rises(values, stat)) for stat in stats)) > count:
                yield f"These {name} take {pluralize(steps, 'pick')}, and this character has had {count}."


def _is_set_by_a_stage(values: SheetValues, stat: Stat) -> bool:
    return any(stat.name in stats for stats in values.book.stage_stats.values())
