"""References to game sessions in users' texts, such as "#3" and "session 3"."""

import re
from typing import NamedTuple

GAME_SESSION_REFERENCE = re.compile(r"((?:(?<![\w#])#|\b[Ss]ession #?)[1-9][0-9]{0,4})\b")
# A web address, or Markdown's "&#39;", is matched first, so that a "#3" in it is left alone.
ADDRESS_OR_REFERENCE = re.compile(rf"(?:https?://|www\.)\S+|&#\d+;|{GAME_SESSION_REFERENCE.pattern}")


def number_in(reference: str) -> int:
    return int(re.sub(r"\D", "", reference))


class Renumbering(NamedTuple):
    """A change that adds `shift` to each of these game session numbers."""

    numbers: range
    shift: int

    def follow(self, text: str) -> tuple[str, int]:
        """Return the text with its references renumbered, and the number of references that changed."""
        count = 0

        def renumbered(match: re.Match[str]) -> str:
            nonlocal count
            if not (self.shift and match[1] and (number := number_in(match[1])) in self.numbers):
                return match[0]
            count += 1
            return match[0].replace(str(number), str(number + self.shift))

        return ADDRESS_OR_REFERENCE.sub(renumbered, text), count
