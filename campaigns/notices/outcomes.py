"""How an attempt to send a message ended."""

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto


class Result(Enum):
    SENT = auto()
    # The receiver may take it another time.
    LATER = auto()
    # The receiver asks for a pause, and will take it then.
    LIMITED = auto()
    # The receiver will never take this message.
    REFUSED = auto()
    # The webhook will never take any message.
    GONE = auto()


@dataclass(frozen=True)
class Outcome:
    result: Result
    # For the GM and the log, so it never holds a webhook's URL.
    failure: str = ""
    # How long the receiver wants to be left alone.
    pause: timedelta = timedelta()
