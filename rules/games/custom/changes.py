"""The difference between two versions of a game, in words."""

from collections.abc import Iterable, Iterator

from rules.engine.words import join_words
from rules.games.custom.wording import Part

NOUNS = {
    "points": "balance",
    "groups": "group",
    "derived": "derived number",
    "options": "option",
    "awards": "award",
    "checks": "rule",
    "tracks": "track",
    "texts": "text",
}


def describe_differences(old: Iterable[Part], new: Iterable[Part]) -> Iterator[str]:
    before, after = ({(part.section, part.name): part for part in parts} for parts in (old, new))
    for key, part in after.items():
        if key in before:
            yield from (f"{part.name}: {line}" for line in _differences(before[key], part))
        else:
            names = f": {join_words(part.names)}" if part.names else ""
            yield " ".join([f"Added the {NOUNS[part.section]} {part.name}{names}.", *part.lines])
    yield from (
        f"Removed the {NOUNS[section]} {name}." for section, name in before if (section, name) not in after
    )


def _differences(old: Part, new: Part) -> Iterator[str]:
    if added := [name for name in new.names if name not in old.names]:
        yield f"Added {join_words(added)}."
    if removed := [name for name in old.names if name not in new.names]:
        yield f"Removed {join_words(removed)}."
    for topic in new.sentences | old.sentences:
        was, now = old.sentences.get(topic), new.sentences.get(topic)
        if now and now != was:
            yield f"{now} (Before: {was})" if was else now
        elif not now:
            yield f"This no longer holds: {was}"
