""" "Did you mean…?" for the API. A name is used as it was sent, and the question goes in the answer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaigns.approvals.queue import known_names
from campaigns.characters.access import CharacterAccess
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep


def questions_about(access: CharacterAccess, steps: Sequence[AnyStep]) -> list[str]:
    return known_names(access).near_misses(steps, access.character.sheet)


@contextmanager
def add_to_refusal(questions: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.args = (" ".join([str(refusal), *questions]),)
        raise
