"""The story of a change to a game: a line for each rule that is new, different or gone."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from rules.engine.words import join_words
from rules.games.custom.constructs.about import About
from rules.games.custom.constructs.card import Card
from rules.games.custom.constructs.roll import Roll
from rules.games.custom.constructs.section import Section
from rules.games.custom.constructs.shared import Shared
from rules.games.custom.constructs.stage import Stage
from rules.games.custom.wording.meanings import Meaning, Meanings, first_few
from rules.games.custom.wording.sentences import for_players, lines_from, sentence
from rules.games.custom.wording.xp_tables import XpTable

NEW_ORDERS = {
    Stage.section: "A character is made in a new order",
    Section.section: "The sheet's sections are in a new order",
}
NEW_LAYOUTS = {
    Section.section: "The sheet has a new layout.",
    Card.section: "The party page has a new choice of numbers.",
}
# By the topics of a roll's statements.
OF_A_ROLL = {"asks": "what it asks for", "dice": "its dice", "total": "its total"}
OF_AN_OUTCOME = ("outcome", "tone")


class Version(NamedTuple):
    """One version of a game. `written` has its formulas, so no change to them is missed."""

    plain: Meanings
    written: Meanings
    xp_tables: list[XpTable]


def describe_differences(before: Version, after: Version, *, for_gm: bool) -> Iterator[str]:
    """Yield the lines, beginning with what was added and removed.

    Where a player's words don't show a change, a GM is given the formulas. Players get one line for each
    roll, and one for all of the layout.
    """
    before, after = _with_sections_matched(before, after)
    layout = [] if for_gm else list(_changed_layout(before, after))
    if not for_gm:
        before, after = map(_without_layout, (before, after))
    added = [new for key, new in after.plain.items() if key not in before.plain]
    yield from (_addition(new, for_gm=for_gm) for new in added)
    yield from (f"Removed {old.called}." for key, old in before.plain.items() if key not in after.plain)
    for key, new in after.plain.items():
        # A shared sheet's own game tells its story.
        if key in before.plain and not isinstance(new.part, Shared):
            yield from _changed_part(before, after, key, for_gm=for_gm)
    yield from changed_licence(before.plain, after.plain)
    yield from _changed_orders(before.plain, after.plain)
    yield from layout
    was, now = (
        {key: said for table in each.xp_tables for key, said in table.sentences.items()}
        for each in (before, after)
    )
    yield from (_change(was[key], now[key]) for key in now if was.get(key, now[key]) != now[key])
    for new in added:
        for thing in new.things:
            yield from (f"{new.part.name}: {line}" for line in new.lines_of(thing.name))


def _addition(new: Meaning, *, for_gm: bool) -> str:
    members = join_words(new.names)
    if isinstance(new.part, Shared | Section):
        said = new.lines
    else:
        said = lines_from(for_players(new.statements)) if for_gm or not isinstance(new.part, Roll) else []
    return " ".join([f"Added {new.called}{members and f': {members}'}.", *said])


def _changed_part(before: Version, after: Version, key: tuple[str, str], *, for_gm: bool) -> list[str]:
    new = after.plain[key]
    lines = _changed_members(before.plain[key], new)
    if (written := [_sentences(each.written[key]) for each in (before, after)])[0] != written[1]:
        if isinstance(new.part, Roll) and not for_gm:
            return [_changed_roll(before.written[key], after.written[key])]
        plain = [_sentences(each.plain[key]) for each in (before, after)]
        lines += _changed_rules(*plain, *written, for_gm=for_gm)
    return [f"{new.name}: {line}" for line in lines]


def _changed_roll(old: Meaning, new: Meaning) -> str:
    """Return such as "Changed the roll Move: its dice and the outcome Miss"."""
    changed = set(old.statements) ^ set(new.statements)
    said = [each for each in (*new.statements, *old.statements) if each in changed]
    pieces = list(dict.fromkeys(OF_A_ROLL[each.topic] for each in said if each.topic in OF_A_ROLL))
    outcomes = dict.fromkeys(
        each.subject.removesuffix(":") for each in said if each.topic.startswith(OF_AN_OUTCOME)
    )
    if outcomes:
        noun = "outcomes" if len(outcomes) > 1 else "outcome"
        pieces.append(f"the {noun} {join_words(first_few(list(outcomes)))}")
    return f"Changed {new.called}: {join_words(pieces) or 'the order of its outcomes'}."


def _changed_layout(before: Version, after: Version) -> Iterator[str]:
    for section, line in NEW_LAYOUTS.items():
        was, now = (
            [each.statements for key, each in version.written.items() if key[0] == section]
            for version in (before, after)
        )
        if was != now:
            yield line


def _without_layout(version: Version) -> Version:
    return version._replace(
        plain={key: each for key, each in version.plain.items() if key[0] not in NEW_LAYOUTS}
    )


def _sentences(meaning: Meaning) -> dict[str, str]:
    """Return each statement as a sentence of its own, by a key that is the same in every version."""
    is_stage = isinstance(meaning.part, Stage)
    return {
        each.topic if is_stage else f"{each.subject} {each.topic}": sentence(each.subject, each.predicate)
        for each in meaning.all_statements
    }


def _changed_members(old: Meaning, new: Meaning) -> list[str]:
    had, has = (dict.fromkeys(each.part.member_labels()) for each in (old, new))
    added, removed = ([name for name in one if name not in other] for one, other in ((has, had), (had, has)))
    changes = {"Added": added, "Removed": removed}
    return [f"{verb} {join_words(first_few(names))}." for verb, names in changes.items() if names]


def _changed_rules(
    was: Mapping[str, str],
    now: Mapping[str, str],
    was_written: Mapping[str, str],
    now_written: Mapping[str, str],
    *,
    for_gm: bool,
) -> Iterator[str]:
    for key in {**now_written, **was_written}:
        if was_written.get(key) == now_written.get(key):
            continue
        if was.get(key) != now.get(key):
            yield _change(was.get(key), now.get(key))
        elif for_gm:
            yield _change(was_written.get(key), now_written.get(key))
        else:
            yield (
                f"The details of this rule changed: {now[key]}" if key in now else "A rule's details changed."
            )


def _change(was: str | None, now: str | None) -> str:
    if now and was:
        return f"{now} (Before: {was})"
    return now or f"This no longer holds: {was}"


def changed_licence(before: Meanings, after: Meanings) -> Iterator[str]:
    """Yield a line if the licence has changed. It is too long to quote."""
    was, now = (
        next(each.part.licence for each in version.values() if isinstance(each.part, About))
        for version in (before, after)
    )
    if was and now and was != now:
        yield "The licence's text changed."
    elif was != now:
        yield "Added a licence." if now else "Removed the licence."


def _changed_orders(before: Meanings, after: Meanings) -> Iterator[str]:
    for section, opening in NEW_ORDERS.items():
        was, now = ([key for key in each if key[0] == section] for each in (before, after))
        if [key for key in was if key in now] != [key for key in now if key in was]:
            yield f"{opening}: {join_words(after[key].name for key in now)}."


def _with_sections_matched(before: Version, after: Version) -> tuple[Version, Version]:
    """Return the versions with one key for each section, whose number changes when it moves.

    A section is known by its title or, if it has a new one, by having the same items.
    """
    was, now = (
        {key: each.part for key, each in version.plain.items() if isinstance(each.part, Section)}
        for version in (before, after)
    )
    keys: dict[tuple[str, str], tuple[str, str]] = {}
    for field, (new_key, new), (old_key, old) in product(("title", "items"), now.items(), was.items()):
        if (
            new_key not in keys
            and old_key not in keys.values()
            and getattr(new, field) == getattr(old, field)
        ):
            keys[new_key] = old_key
    keys |= {key: (key[0], f"{key[1]}, new") for key in now if key not in keys}
    plain, written = (
        {keys.get(key, key): each for key, each in meanings.items()}
        for meanings in (after.plain, after.written)
    )
    return before, after._replace(plain=plain, written=written)
