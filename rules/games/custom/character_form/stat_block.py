"""Reading a character from its text, by the names of the game's balances, groups, stats and choices."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rules.engine.forms import field_key
from rules.engine.known_names import KnownNames
from rules.engine.stat_blocks.block import UNUSED, StatBlock
from rules.engine.stat_blocks.phrases import Phrase
from rules.engine.stat_blocks.places import NO_VALUE, UNSIGNED, WORKED_OUT, Context, Place, Thing
from rules.engine.stat_blocks.reader import StatBlockReader
from rules.games.custom.catalog import group_field
from rules.games.custom.character_form.choice_form import CHOICES
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.group import Group
from rules.games.custom.display import SESSIONS, UNUSED_PICKS
from rules.games.custom.game import Game
from rules.games.custom.sheet import Sheet
from rules.games.custom.unpicked import unnamed_picks_warnings


class Reader(StatBlockReader):
    has_fixed_names = True

    def __init__(self, names: KnownNames, game_title: str = "") -> None:
        super().__init__(names, game_title)
        book: Game = names.ruleset.house
        self.book, self.groups = book, dict[str, Place]()
        # The choices whose picks the form has rows for. It matches any other's picks to the sheet itself.
        typed = [each for each in book.choices.values() if each.record or each in book.choices_in_formulas]
        self.choices = {each: self._place_of_choice(each) for each in typed}
        self.places = [*map(self._place_of_group, book.groups.values()), *self.choices.values()]
        self.places.append(Place.number("numbers.sessions", SESSIONS, "Sessions", "Sessions played"))
        for name, balance in book.points.items():
            self.places.append(Place.number(f"numbers.{field_key(name)}", name, balance.name_of_one))
        for name in book.choices:
            path = f"{CHOICES}.{field_key(name)}.number"
            self.places.append(Place.number(path, f"{UNUSED_PICKS} for {name}"))
        self.expected = [*book.points, *(name for name, stat in book.stats.items() if stat.start)]
        self.worked_out, self.texts, self.also_called = list(book.derived), book.texts, book.also_called
        ratings = [(group, value) for group in book.groups.values() for value in group.label_by_value]
        self.rating_words = [group.write_rating(value) for group, value in ratings]
        self.rating_words += [group.label_by_value[value] for group, value in ratings]
        # The derived numbers and then the stats with a field, by their names without the last word.
        self.by_stem: dict[str, list[Thing]] = defaultdict(list)
        fixed = [(self.groups[each.group.name], name) for name, each in book.stats.items()]
        for place, name in [*((WORKED_OUT, name) for name in book.derived), *fixed]:
            self.by_stem[name.rpartition(" ")[0]] += [] if place.is_list else [Thing(place, name)]

    def _place_of_group(self, group: Group) -> Place:
        """Return a group's place. The last word of its name is a heading too, as is a choice from it."""

        def write(thing: Thing) -> dict[tuple[str, ...], str]:
            if thing.name in self.book.stats and not group.is_list:
                return {(group_field(group), "listed", field_key(thing.name)): thing.value}
            row = (group_field(group), "added", thing.name)
            return {(*row, "value"): thing.value, (*row, "under"): thing.parent}

        choices = (each for each in self.book.choices.values() if each not in self.choices)
        headings = [group.name, self.names.kinds[group.name].label, group.name.split()[-1]]
        headings += [each.name for each in choices if group.name in each.pools]
        values = ".+" if group.show == "bonus" or group.min < 0 else UNSIGNED
        place = Place(
            group.name,
            write,
            kind=group.name,
            headings=() if group.is_single else headings,
            under=self._place_of_group(self.book.groups[group.under]) if group.under else None,
            usual=lambda name: [each.under for each in group.stats if each.name == name],
            values=(f"({values})?" if group.is_list else values) if group.has_ratings else NO_VALUE,
            is_list=group.is_list,
            is_open=group.is_open,
            has_short_names=not (group.is_list or group.is_open or group.is_single or group.under),
        )
        return self.groups.setdefault(group.name, place)

    def _place_of_choice(self, choice: Choice) -> Place:
        path, pools = (CHOICES, field_key(choice.name), "names"), choice.pools
        place = Place(choice.name, lambda each: {path: [{"name": each.name}]}, values=NO_VALUE, is_list=True)
        names = [stat.name for pool in pools for stat in self.book.pool_stats(pool)]
        headings = [] if choice.name in self.book.groups else [choice.name]
        is_open = any(self.book.pool_group(pool).is_open for pool in pools)
        return replace(place, names=names, headings=headings, is_open=is_open, needs_heading=True)

    def readings(self, phrase: Phrase, context: Context) -> Iterator[Thing]:
        """Also read a number that is named after a stat, as "STR modifier" and "STR save" are.

        It follows its group's heading, or has a sign. Beside the stat's score, the derived one comes first.
        """
        usual, value = list(super().readings(phrase, context)), Phrase(phrase.values[:1]).name
        stats = self.named(phrase.name) if phrase.words else filter(None, [context.parent])
        others = [each._replace(value=value) for stat in stats for each in self.by_stem[stat.name] if value]
        if in_list := [each for each in others if each.place in context.places and phrase.words]:
            yield from in_list
        elif usual or not value.startswith(("+", "-")):
            yield from self._in_given_choices(usual) if usual[1:] else usual
        else:
            read = {each.name for each in self.block.things(WORKED_OUT, *self.places)}
            unread = [each for each in others if each.name not in read] or others
            yield from unread if phrase.words else unread[:1]

    def _in_given_choices(self, readings: list[Thing]) -> list[Thing]:
        """Return the readings in a choice that the text gives or, with none, those that are in no choice."""
        had = (self.book.stats.get(each.name) for each in self.block.things(*self.groups.values()))
        given = {name for stat in had if stat for name in stat.effects.picks}
        picks = [each for each in readings if each.place.needs_heading and each.place.title in given]
        return picks or [each for each in readings if not each.place.needs_heading] or readings

    def compare(self, block: StatBlock, sheet: Sheet) -> Iterator[str]:
        """Also unmark the picks of a choice that the sheet lacks, and warn of picks that the text lacks."""
        yield from super().compare(block, sheet)
        values = sheet.values(self.book)
        for placement, place in ((each, each.thing.place) for each in block.placements if each.thing):
            if place.needs_heading and not values.choice_counts.get(place.title):
                placement.status = UNUSED
        yield from unnamed_picks_warnings(values)

    def finish(self) -> None:
        """Add what the text implies, such as that a prepared spell is known, and ask for a first class."""
        for choice, place in self.choices.items():
            for thing in self.block.things(place) if choice.among else ():
                if (stat := self.book.stats.get(thing.name)) and stat.group.is_list:
                    self.block.add(Thing(self.groups[stat.group.name], stat.name))
            pools = self.block.things(*(self.groups[name] for name in choice.pools if name in self.groups))
            found = list(dict.fromkeys(each.name for each in pools if each.place.is_list))
            asks = found[1:] and choice.count and choice.count.constant == 1 and not self.block.things(place)
            if asks and (name := self.block.ask(f"{choice.name}: which is it?", found)) in found:
                self.block.add(Thing(place, name))
        for thing in self.block.things(*(each for each in self.groups.values() if each.is_list)):
            self._add_giver(thing)
            self._rate_by_total(thing)

    def _add_giver(self, thing: Thing) -> None:
        """Add Elf for High Elf: the only giver of this pick, if its group is limited and still empty."""
        choices = {name for name, each in self.book.choices.items() if thing.name in each.pools}
        givers = [stat for stat in self.book.stats.values() if choices & stat.effects.picks.keys()]
        place = self.groups[givers[0].group.name] if len(givers) == 1 and givers[0].group.max_count else None
        if place and not self.block.things(place):
            self.block.add(Thing(place, givers[0].name), because_of=thing)

    def _rate_by_total(self, thing: Thing) -> None:
        """Give "Level 3" to a lone class with no number, if the game's Level is the sum of the classes."""
        for name, derived in self.book.derived.items():
            if derived.formula.text == f"SUM({thing.place.kind})" and not thing.value:
                totals = [each.value for each in self.block.things(WORKED_OUT) if each.name == name]
                if any(totals) and self.block.things(thing.place) == [thing]:
                    self.block.add(thing._replace(value=max(totals)), because_of=thing)
                else:
                    self.expected = [*self.expected, f"{thing.name}'s {name}"]
