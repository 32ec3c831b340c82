"""Reading a character from its text, by the names of the game's balances, groups and stats."""

from collections.abc import Mapping, Sequence

from rules.engine.forms import field_key
from rules.engine.known_names import KnownNames
from rules.engine.spelling import find_match
from rules.engine.stat_blocks.phrases import Phrase, is_value, plain_number, read_phrases
from rules.engine.stat_blocks.reader import FieldPath, StatBlockReader
from rules.games.custom.catalog import group_field
from rules.games.custom.display import SESSIONS
from rules.games.custom.notation import labels_of, read_number
from rules.games.custom.rulebook import Group, Rulebook


class Reader(StatBlockReader):
    def __init__(self, names: KnownNames, game_title: str = "") -> None:
        super().__init__(names, game_title)
        self.book: Rulebook = names.ruleset.house.book
        # The value of each word for a rating, such as Great.
        self.labels = {
            label: value for group in self.book.groups.values() for value, label in labels_of(group).items()
        }
        # The rating that a line such as "Good (+3): Fight, Shoot" gives to all its stats.
        self.line_rating = ""
        # The last stat of each group that was named, and how far its line is indented.
        self.latest: dict[str, tuple[str, int]] = {}

    def fields(self) -> Mapping[str, FieldPath]:
        balances = {name: each for each in self.book.points.values() for name in (each.singular, each.name)}
        return {
            **dict.fromkeys((SESSIONS, "Sessions", "Sessions played"), ("numbers", "sessions")),
            **{name: ("numbers", field_key(each.name)) for name, each in balances.items()},
        }

    def headings(self) -> Mapping[str, str]:
        groups = [name for name, group in self.book.groups.items() if group.is_list or not group.is_single]
        return {heading: name for name in groups for heading in (self.names.kinds[name].label, name)}

    def expected(self) -> Mapping[str, FieldPath]:
        """Return the balances, and the stats that don't start at nothing."""
        stats = (stat for stat in self.book.stats.values() if stat.start and not stat.group.is_list)
        return {name: ("numbers", field_key(name)) for name in self.book.points} | {
            stat.name: (group_field(stat.group), "listed", field_key(stat.name)) for stat in stats
        }

    def worked_out(self) -> Sequence[str]:
        return list(self.book.derived)

    def start_line(self) -> None:
        self.line_rating = ""

    def open_label(self, label: Phrase, body: Sequence[Phrase]) -> bool:
        if rating := find_match(label.name, self.labels):
            self.line_rating = rating
            return True
        group = (
            self._group_for(label.name) if label.rating or find_match(label.name, self.book.stats) else None
        )
        if group is None or not self._group_under(group) or (body and find_match(body[0].name, self.labels)):
            return False
        self.take_all([label] if label.rating else ())
        self._note(self.spelled(group.name, label.name), group, for_this_line=True)
        return True

    def take_item(self, phrase: Phrase) -> bool:
        phrase = self._with_label_as_value(phrase)
        if not phrase.name or (group := self._group_for(phrase.name)) is None:
            return False
        name, parts, inner = (
            self.spelled(group.name, phrase.name),
            read_phrases(phrase.rest),
            self._group_under(group),
        )
        if inner and len(parts) == 1 and not parts[0].value:
            # As in "Athletics (Lifting) 5D", the rating is that of the stat in brackets.
            is_there = (
                name in self.book.stats or self._is_added(name, group) or self._put_stat(name, group, "")
            )
            return is_there and self._put_stat(
                self.spelled(inner.name, parts[0].name), inner, phrase.rating, name
            )
        if not (phrase.rating or group.is_list or parts) or not self._put_stat(name, group, phrase.rating):
            return False
        for part in parts:
            is_taken = inner and part.name and part.rating and not part.rest
            if not (
                inner
                and is_taken
                and self._put_stat(self.spelled(inner.name, part.name), inner, part.rating, name)
            ):
                self.skip(f"{name} ({part.text})")
        self._note(name, group, for_this_line=self.is_under_parent and group.under != "")
        return True

    def _with_label_as_value(self, phrase: Phrase) -> Phrase:
        """Return "Great (+4) Fight", "Fight Great" or "Fight: Great (+4)" as Fight with the value Great."""
        if phrase.value and not is_value(phrase.value):
            [written] = read_phrases(phrase.value)[:1] or [phrase]
            phrase = phrase._replace(
                name=f"{phrase.name} {written.name}",
                value=written.value,
                aside=", ".join(filter(None, (written.aside, phrase.aside))),
            )
        words = phrase.name.split()
        splits = [(words[:n], words[n:]) for n in range(1, len(words))]
        is_whole_name = find_match(phrase.name, self.book.stats)
        for label_words, name_words in () if is_whole_name else (*splits, *(each[::-1] for each in splits)):
            label, name = find_match(" ".join(label_words), self.labels), " ".join(name_words)
            if label and (group := self._group_for(name)) and group.labels:
                agrees = not phrase.rating or read_number(group.show, phrase.rating) == self.labels[label]
                # A number that isn't the word's is left for the form to refuse.
                return Phrase(
                    phrase.text, name, label if agrees else f"{label} ({phrase.rating})", phrase.rest
                )
        if self.line_rating and not phrase.rating:
            return phrase._replace(value=self.line_rating)
        return phrase

    def _group_for(self, name: str) -> Group | None:
        """Return the group that lists this stat, or else the open one that the text puts it in."""
        if listed := find_match(name, self.book.stats):
            return self.book.stats[listed].group
        group = self.book.groups.get(self.kind_of(name))
        if self.is_under_parent and (inner := self._group_under(self._group_of_parent())):
            group = inner if group is None or self.line.indent > self.latest[inner.under][1] else group
        return group if group and group.is_open else None

    def _group_of_parent(self) -> Group | None:
        """Return the innermost group with a stat that this line is the label of, or is indented under."""
        above = [
            name
            for name, (stat, indent) in self.latest.items()
            if stat == self.parent or indent < self.line.indent
        ]
        return self.book.groups[above[-1]] if above else None

    def _group_under(self, group: Group | None) -> Group | None:
        return next((each for each in self.book.groups.values() if group and each.under == group.name), None)

    def _note(self, name: str, group: Group, *, for_this_line: bool) -> None:
        """Remember a stat that others can be under."""
        if not group.under:
            self.latest.clear()
            self.set_parent(name if self._group_under(group) else "", for_this_line=for_this_line)
        elif self._group_under(group) is None:
            return
        self.latest[group.name] = name, self.line.indent

    def _is_added(self, name: str, group: Group) -> bool:
        return name in self.block.fields.get(group_field(group), {}).get("added", {})

    def _put_stat(self, name: str, group: Group, rating: str, under: str = "") -> bool:
        stat, key, value = self.book.stats.get(name), group_field(group), plain_number(rating)
        if stat and not group.is_list:
            return self.put((key, "listed", field_key(name)), value)
        if (not stat and not group.is_open) or (value and not group.has_ratings):
            return False
        if group.under and not under:
            under = stat.under if stat else self._parent_of(name, group)
        return self.put((key, "added", name), {"value": value, "under": under})

    def _parent_of(self, name: str, group: Group) -> str:
        usual = self.names.usual_parent(self.names.kinds[group.name], name)
        latest, _ = self.latest.get(group.under, ("", 0))
        return (
            self.parent_for(name, usual)
            if latest == self.parent
            else (latest if self.is_under_parent else usual)
        )
