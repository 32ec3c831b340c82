"""A character file with a long history, for tests and benchmarks of importing."""

import json

from campaigns.demo.table import step
from harness.sample_campaign import STORY
from harness.scripts import SCRIPTS


def long_character_file(entries: int, story: str = STORY) -> bytes:
    """Return a Ron D6 character who is given a point and spends it, again and again, with some undos."""
    history = []
    for number in range(entries):
        kind = "spend_points" if number % 2 else "award_points"
        change = {"undo": [number - 1]} if number % 100 == 99 else {"steps": [step(kind, points=1)]}
        history.append(change | {"story": story, "by": "someone", "at": "2025-03-14T19:30:00Z"})
    file = {"system": "ron-d6", "name": "Veteran", "start": SCRIPTS["ron-d6"].sheet, "entries": history}
    return json.dumps(file).encode()
