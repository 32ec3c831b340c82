"""One listed stat on the rules page: its sentences, its table and its own prices."""

from dataclasses import dataclass
from functools import cached_property

from rules.games.custom.constructs.base import Statement
from rules.games.custom.constructs.group import Stat
from rules.games.custom.wording.class_tables import class_table
from rules.games.custom.wording.groups import thing_statements
from rules.games.custom.wording.price_tables import if_telling, price_table
from rules.games.custom.wording.sentences import for_players, lines_from
from rules.games.custom.wording.tables import RulesTable
from rules.games.custom.wording.terms import last_row
from rules.games.custom.wording.words import WrittenWords


@dataclass(frozen=True)
class ThingRules:
    stat: Stat
    words: WrittenWords

    @cached_property
    def all_statements(self) -> list[Statement]:
        return list(thing_statements(self.stat, self.words))

    @cached_property
    def statements(self) -> list[Statement]:
        return for_players(self.all_statements)

    @property
    def has_levels(self) -> bool:
        return last_row(self.stat) > 1

    @cached_property
    def tables(self) -> list[RulesTable]:
        stat, words = self.stat, self.words
        has_own_price = any(each.topic == "cost" for each in self.statements)
        prices = if_telling(price_table(words.book, stat), stat, words) if has_own_price else None
        return [each for each in (class_table(stat, words), prices) if each]

    @cached_property
    def lines(self) -> list[str]:
        """What the tables don't show, for a place where the thing's name is the heading."""
        tabled = {topic for table in self.tables for topic in table.topics}
        return lines_from(each._replace(subject="It") for each in self.statements if each.topic not in tabled)
