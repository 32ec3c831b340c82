"""The difference between two versions of a game, in words."""

from collections.abc import Iterator, Mapping

from rules.engine.words import join_words
from rules.games.custom.wording import Meaning

Meanings = Mapping[tuple[str, str], Meaning]


def describe_differences(before: Meanings, after: Meanings) -> Iterator[str]:
    for key, new in after.items():
        if key in before:
            yield from (f"{new.name}: {line}" for line in _differences(before[key], new))
        else:
            members = join_words(new.part.member_labels())
            yield " ".join([f"Added {_called(new)}{members and f': {members}'}.", *new.lines])
    yield from (f"Removed {_called(old)}." for key, old in before.items() if key not in after)


def _called(meaning: Meaning) -> str:
    return f"the {meaning.part.noun or meaning.part.kind} {meaning.name}"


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
