"""How an attempt to send a message ended."""

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto


class Result(Enum):
    SENT = auto()
    # A temporary failure: retry with backoff.
    RETRY = auto()
    # Rate-limited: retry after the pause.
    LIMITED = auto()
    # A permanent failure: drop this message.
    REFUSED = auto()
    # The webhook no longer exists: send it nothing more.
    GONE = auto()


@dataclass(frozen=True)
class Outcome:
    result: Result
    # For the GM and the log, so it never holds a webhook's URL.
    failure: str = ""
    # How long to wait before sending this receiver anything else.
    pause: timedelta = timedelta()
