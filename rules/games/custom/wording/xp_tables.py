"""The game's XP tables: how much of a balance each level takes. They are found by trying sheets."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from rules.engine.formulas.nodes import Constant, Node, Reference
from rules.engine.formulas.parsing import Formula
from rules.engine.numbers import LARGEST
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.group import Group, Stat
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.values import SheetValues
from rules.games.custom.wording.tables import MAX_ROWS, RulesTable, steps_up, trial_sheet, usual_stat
from rules.games.custom.wording.terms import conjuncts, substituted

# In numbers, names, operations and calls, for all of a game's tables. A table of 20 levels takes 15,000.
MAX_WORK = 200_000
# Making a sheet takes about as long as this many of those, and one more for so many of its stats.
WORK_OF_A_SHEET, STATS_AN_OPERATION = 20, 20

# How much each rating takes.
Amounts = dict[str, int]


@dataclass(frozen=True)
class XpTable:
    balance: Balance
    # What rises: "Level".
    name: str
    amounts: Amounts

    @property
    def table(self) -> RulesTable:
        rows = [(rating, f"{amount:,}") for rating, amount in self.amounts.items()]
        return RulesTable(f"{self.name} by {self.balance.name}", [self.name, self.balance.name], rows)

    @property
    def sentences(self) -> dict[str, str]:
        """Such as "Level 3 takes 900 XP.", by a key that is the same in every version of the game."""
        amounts = {
            f"{self.name} {rating}": self.balance.amount(each) for rating, each in self.amounts.items()
        }
        return {f"{level} {self.balance.name}": f"{level} takes {each}." for level, each in amounts.items()}


class _TooMuchWork(Exception):
    pass


def find_xp_tables(book: Rulebook) -> list[XpTable]:
    """Return each table of two rows or more, but for one whose amounts an earlier table has."""
    tables: dict[tuple[object, ...], XpTable] = {}
    with suppress(_TooMuchWork):
        for each in _Trials(book).tables():
            if len(set(each.amounts.values())) > 1:
                tables.setdefault((each.balance, *each.amounts.values()), each)
    return list(tables.values())


class _Trials:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.work = book, 0

    def tables(self) -> Iterator[XpTable]:
        book = self.book
        for group in book.groups.values():
            own = (stat for stat in group.stats if stat.own_requirement and stat.raise_rule)
            for stat in group.stats if group.is_single else (usual_stat(book, group), *own):
                yield from self._of_raise(stat)
        for name, derived in book.derived.items():
            for balance in self._balances_read_by(derived.formula):
                rises = self._rises(balance, derived.formula, partial(SheetValues.derived, derived=derived))
                yield XpTable(balance, name, {str(number): amount for number, amount in rises.items()})
        for choice in book.choices.values():
            yield from self._of_choice(choice)
        for balance in book.points.values():
            yield from self._of_next(balance)

    def _formulas_behind(self, formula: Formula) -> list[Formula]:
        """Return the formula, and those of the derived numbers and scores that it reads, however deep."""
        found, seen = [formula], set[str]()
        for each in found:
            self._count_work(len(each.nodes))
            for key in {name.key for name in each.references} - seen:
                seen.add(key)
                match self.book.by_key.get(key):
                    case Derived(formula=behind) | Stat(score=Formula() as behind):
                        found.append(behind)
                    case Group() as group:
                        found += [stat.score for stat in group.stats if stat.score]
        return found

    def _count_work(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise _TooMuchWork

    def _balances_read_by(self, formula: Formula | None) -> list[Balance]:
        behind = self._formulas_behind(formula) if formula else []
        named = (self.book.by_key.get(name.key) for each in behind for name in each.references)
        return list(dict.fromkeys(each for each in named if isinstance(each, Balance)))

    def _sheet_maker(self, balance: Balance, formula: Formula) -> Callable[..., SheetValues]:
        """Return a function that makes a sheet with an amount of the balance, and counts the work."""
        work = WORK_OF_A_SHEET + len(self.book.always_stored) // STATS_AN_OPERATION
        work += sum(len(each.nodes) for each in self._formulas_behind(formula))

        def sheet_with(amount: int, stats: dict[str, int] | None = None) -> SheetValues:
            self._count_work(work)
            return trial_sheet(self.book, stats=stats, points={balance.name: amount})

        return sheet_with

    def _of_raise(self, stat: Stat) -> Iterator[XpTable]:
        requires = stat.raise_rule and stat.raise_rule.requires
        for part in (Formula("", each) for each in conjuncts(requires.root)) if requires else ():
            for balance in self._balances_read_by(part):
                amounts = dict(self._amounts_to_raise(stat, part, balance))
                yield XpTable(balance, stat.name or stat.group.name, amounts)

    def _amounts_to_raise(self, stat: Stat, requires: Formula, balance: Balance) -> Iterator[tuple[str, int]]:
        sheet_with = self._sheet_maker(balance, requires)

        def is_enough(old: int, new: int, amount: int) -> bool:
            sheet = sheet_with(amount, {stat.name: old} if stat.is_listed else None)
            return bool(sheet.work_out(requires, stat, old=old, new=new))

        for old, new in steps_up(stat, MAX_ROWS):
            if amount := _least(partial(is_enough, old, new)):
                yield stat.group.write_rating(new), amount

    def _rises(
        self, balance: Balance, formula: Formula, read: Callable[[SheetValues], int]
    ) -> dict[int, int]:
        """Return each number that `read` rises to as the balance does, with the amount that it takes."""
        sheet_with = self._sheet_maker(balance, formula)

        def is_above(number: int, amount: int) -> bool:
            return read(sheet_with(amount)) > number

        number = read(sheet_with(0))
        rises: dict[int, int] = {}
        while len(rises) < MAX_ROWS and (amount := _least(partial(is_above, number))):
            rises[number := read(sheet_with(amount))] = amount
            if len(rises) == 3 and max(rises.values()) - min(rises.values()) == 2:
                # It rises with every point, which needs no table.
                return {}
        return rises

    def _of_choice(self, choice: Choice) -> Iterator[XpTable]:
        for balance in self._balances_read_by(choice.count):
            assert choice.count
            rises = self._rises(balance, choice.count, partial(SheetValues.choice_count, choice=choice))
            name, levels = self._levels_after(choice, list(rises))
            yield XpTable(balance, name, dict(zip(map(str, levels), rises.values(), strict=True)))

    def _levels_after(self, choice: Choice, counts: list[int]) -> tuple[str, list[int]]:
        """Return the game's Level after each count of picks, if they raise it, or else those counts."""
        book, level, pool = self.book, self.book.find("Level"), self.book.find(next(iter(choice.pools)))
        stat = next(iter(pool.stats), None) if isinstance(pool, Group) else pool
        if isinstance(stat, Stat) and isinstance(level, Stat | Derived):
            start = SheetValues.at_start(book)
            others = (each for each in book.choices.values() if each is not choice and not each.record)
            first = stat.start + sum(
                start.choice_count(each)
                for each in others
                if {stat.name, stat.group.name} & each.pools.keys()
            )
            sheets = [trial_sheet(book, stats={stat.name: first + count}) for count in (0, *counts)]
            levels = [
                each.score(level) if isinstance(level, Stat) else each.derived(level) for each in sheets
            ]
            if all(low < high for low, high in pairwise(levels)):
                return level.name, levels[1:]
        return choice.name, counts

    def _looked_up_by(self, formula: Formula) -> Stat | Derived | None:
        """Return the one rating that a formula looks its amount up by, as Level is in `Level * 1000`.

        A bare name is the amount itself, and a name for a number that never changes is only a price.
        """
        keys = {each.key for each in formula.references}
        if len(keys) != 1 or isinstance(formula.root, Reference):
            return None
        named = self.book.by_key.get(keys.pop())
        if isinstance(named, Derived):
            can_change = named.formula.constant is None or named.name in self.book.effect_ranks
            return named if can_change else None
        return named if isinstance(named, Stat) else None

    def _of_next(self, balance: Balance) -> Iterator[XpTable]:
        """Yield what the balance's `next` comes to, as the one rating that it names goes up."""
        formula = balance.next
        if not (formula and (named := self._looked_up_by(formula))):
            return
        key, start = next(iter(formula.references)).key, SheetValues.at_start(self.book)

        def amount_at(rating: int) -> int:
            def stand_in(node: Node) -> Node | None:
                is_rating = isinstance(node, Reference) and node.key == key and not node.kind
                return Constant(rating) if is_rating else None

            return start.work_out(Formula("", substituted(formula.root, stand_in)))

        first = start.score(named) if isinstance(named, Stat) else start.derived(named)
        if amount_at(first) == amount_at(first + 1):
            first += 1
        cap = named.max.constant if isinstance(named, Stat) and named.max else None
        amounts: Amounts = {}
        for rating in range(first, min(first + MAX_ROWS, cap or LARGEST)):
            if (amount := amount_at(rating)) <= 0 or (not cap and amount in amounts.values()):
                break
            amounts[str(rating + 1)] = amount
        yield XpTable(balance, named.name, amounts)


def _least(is_enough: Callable[[int], bool]) -> int:
    """Return the least amount that is enough, or 0 if none is needed or none will do."""
    if is_enough(0) or not is_enough(LARGEST):
        return 0
    return bisect_left(range(LARGEST), True, key=is_enough)
