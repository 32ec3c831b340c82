"""What bringing in a log would add to each character's history."""

from collections import defaultdict

from campaigns.characters.log_lines import content_of, new_lines_among
from campaigns.characters.models import Character, LogLine
from campaigns.common.fingerprints import fingerprint
from campaigns.transfer.log.lines import LogReading
from rules.engine.spelling import in_dictionary_order


class LogPreview:
    def __init__(self, reading: LogReading) -> None:
        self.reading = reading
        self.new_lines = new_lines_among(reading.lines)

    @property
    def known_count(self) -> int:
        """The number of the log's lines that are stored already."""
        return len(self.reading.lines) - len(self.new_lines)

    @property
    def can_be_recorded(self) -> bool:
        return bool(self.new_lines) and not self.reading.faults

    @property
    def last_game_session(self) -> int:
        return max((line.game_session_number or 0 for line in self.new_lines), default=0)

    @property
    def by_character(self) -> list[tuple[Character, list[LogLine]]]:
        lines = defaultdict(list)
        for line in self.new_lines:
            lines[line.character].append(line)
        return [(character, lines[character]) for character in in_dictionary_order(lines)]

    @property
    def fingerprint(self) -> str:
        """The form posts this back, so that only what was seen is recorded."""
        return fingerprint([repr(content_of(line)) for line in self.reading.lines])
