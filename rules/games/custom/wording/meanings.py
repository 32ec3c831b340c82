"""A game's parts in sentences, for its rules page, its editor and the story of each change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from rules.engine.words import join_words
from rules.games.custom.constructs.about import About
from rules.games.custom.constructs.base import Construct, Statement, say
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import STEPS_PRICED, Group, Stat
from rules.games.custom.constructs.roll import Roll
from rules.games.custom.constructs.section import Section
from rules.games.custom.constructs.shared import Shared
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.wording.choices import choice_statements
from rules.games.custom.wording.groups import group_statements
from rules.games.custom.wording.price_tables import price_table
from rules.games.custom.wording.rolls import roll_statements
from rules.games.custom.wording.sentences import for_players, lines_from
from rules.games.custom.wording.tables import RulesTable, usual_stat
from rules.games.custom.wording.things import ThingRules
from rules.games.custom.wording.words import DEPENDS, WrittenWords

# Of a group's things, in a summary of it.
MAX_NAMED, NAMED_OF_MANY, MAX_TOLD_OF = 40, 8, 12
# How the subject of a group's `raise` rule begins.
RAISING = ("Raising", "Taking")


@dataclass(frozen=True)
class Meaning:
    """One part of a game, in words. Each sentence is written when it is first asked for."""

    part: Construct
    words: WrittenWords

    @cached_property
    def statements(self) -> list[Statement]:
        """What is said of the part itself, and not of the things that it lists."""
        if isinstance(self.part, Group):
            return list(group_statements(self.part, self.words))
        if isinstance(self.part, Choice):
            return list(choice_statements(self.part, self.words))
        if isinstance(self.part, Roll):
            return list(roll_statements(self.part, self.words))
        if isinstance(self.part, Shared):
            return list(_shared_statements(type(self.words)(self.words.book.shared_games[self.part.name])))
        return list(self.part.statements(self.words))

    @property
    def things(self) -> Sequence[Stat]:
        return self.part.stats if isinstance(self.part, Group) else ()

    @cached_property
    def _rules_by_thing(self) -> dict[Stat, ThingRules]:
        return {thing: ThingRules(thing, self.words) for thing in self.things}

    def rules_of(self, thing: Stat) -> ThingRules:
        return self._rules_by_thing[thing]

    @cached_property
    def all_statements(self) -> list[Statement]:
        return [
            *self.statements,
            *(each for thing in self.things for each in self.rules_of(thing).all_statements),
        ]

    @cached_property
    def lines(self) -> list[str]:
        """For the editor: the part in sentences, then the first few things with rules of their own."""
        if isinstance(self.part, Shared):
            return list(_contents(self.words.book.shared_games[self.part.name]))
        things = filter(None, (self.lines_of(thing.name) for thing in self.things))
        # The editor shows a section's title, and the order and tones of a roll's outcomes, by itself.
        own = for_players(self.statements) if isinstance(self.part, Roll) else self.statements
        own = [each for each in own if each.topic != "title"] if isinstance(self.part, Section) else own
        return [*lines_from(own), *(" ".join(lines) for lines in islice(things, MAX_TOLD_OF))]

    def lines_of(self, thing: str) -> list[str]:
        """Return the sentences about one of the part's listed stats."""
        stat = self.words.book.stats.get(thing)
        return lines_from(self.rules_of(stat).all_statements) if stat and stat.group is self.part else []

    @property
    def name(self) -> str:
        """What readers know the part as. A section goes by its title, and not by its number."""
        return self.part.title if isinstance(self.part, Section) else self.part.name

    @property
    def called(self) -> str:
        return f"the {self.part.noun or self.part.kind} {self.name}"

    @property
    def names(self) -> list[str]:
        """The things that it lists, or the first of them and how many more there are."""
        return first_few(self.part.member_labels())

    @property
    def raising_line(self) -> str:
        raising = [each for each in self.statements if each.subject.startswith(RAISING)]
        return " ".join(lines_from(raising))

    @cached_property
    def prices(self) -> RulesTable | None:
        """What each step costs, in a group that has ratings and a price which some stat pays."""
        group, book = self.part, self.words.book
        is_paid = any(each.topic == "cost" and not each.is_minor for each in self.statements)
        if isinstance(group, Group) and group.has_ratings and is_paid:
            return price_table(book, usual_stat(book, group))
        return None

    def is_tabled(self, statement: Statement) -> bool:
        """Return whether it is a price that has no plain words, and that `prices` shows in full."""
        is_price = statement.topic == "cost" and statement.subject.startswith(RAISING)
        return bool(is_price and DEPENDS in statement.predicate and self.prices and self.prices.is_complete)

    @property
    def step_prices(self) -> list[str]:
        """The first few rows of `prices`, such as "1→2: 8 XP"."""
        if not self.prices:
            return []
        labels = [
            f" ({each.lower()})" if self.prices.headings[2:] else "" for each in self.prices.headings[1:]
        ]
        steps = [
            (step, ", ".join(map(str.__add__, prices, labels)))
            for step, *prices in self.prices.rows[:STEPS_PRICED]
        ]
        if len(steps) > 1 and self.prices.is_flat:
            return [f"Each step: {steps[0][1]}"]
        return [f"{step}: {price}" for step, price in steps]


# By each part's section and name.
Meanings = dict[tuple[str, str], Meaning]


def describe_parts(words: WrittenWords) -> Meanings:
    return {
        (part.section, part.name): Meaning(part, words.about([part.name] if isinstance(part, Group) else []))
        for part in words.book.paths
    }


def _contents(book: Rulebook) -> Iterator[str]:
    """Yield a sentence that names the parts of a shared sheet's own game, if it has any."""
    if names := [part.name for part in book.paths if part.kind]:
        yield f"It has {join_words(first_few(names))}."


def _shared_statements(words: WrittenWords) -> Iterator[Statement]:
    """Yield all that is said of a shared sheet's own game."""
    for meaning in describe_parts(words).values():
        called = "" if isinstance(meaning.part, About) else meaning.called.replace("the", "Its", 1)
        yield from say(called, names=(names := meaning.part.member_labels()) and f"lists {join_words(names)}")
        for topic, subject, predicate, is_minor in meaning.all_statements if called else ():
            lead = called if subject == "It" else f"{called}: {subject.lower()}"
            yield Statement(topic, lead, predicate, is_minor)


def first_few(names: Sequence[str]) -> list[str]:
    """Return all the names, or of a long list the first few and such as "92 more"."""
    if len(names) <= MAX_NAMED:
        return list(names)
    return [*names[:NAMED_OF_MANY], f"{len(names) - NAMED_OF_MANY:,} more"]
