"""A campaign's attendance as CSV: who was at each game session, and who answered for it."""

from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from campaigns.campaign.models import GameSession, Seat
from campaigns.characters.models import Character
from campaigns.common.spreadsheets import as_csv_file
from campaigns.players.models import User
from campaigns.schedule.attendance import VisibleAnswer, visible_answers, visibly_present
from campaigns.schedule.models import PlannedGameSession

COLUMNS = ("Game session", "Title", "Date", "State", "Run by", "Player", "Character", "Answer", "Present")


def attendance_csv(
    seat: Seat, game_sessions: Sequence[GameSession], plans: Sequence[PlannedGameSession]
) -> bytes | None:
    """Return a row for each person or character at each game session, or None if there are no rows."""
    rows = list(_rows(seat, game_sessions, plans))
    return as_csv_file([COLUMNS, *rows]) if rows else None


def _rows(
    seat: Seat, game_sessions: Sequence[GameSession], plans: Sequence[PlannedGameSession]
) -> Iterator[list[object]]:
    answers, present = visible_answers(seat, plans), visibly_present(seat, game_sessions)
    answers_for = {each.game_session_id: answers[each.pk] for each in plans}
    for played in game_sessions:
        about = [played.number, played.title, played.played_on, "played", _username(played.gm)]
        for cells in _played_cells(answers_for.get(played.pk, []), present[played.pk]):
            yield [*about, *cells]
    zone = ZoneInfo(seat.campaign.time_zone)
    for planned in plans:
        if planned.game_session_id is None:
            day = planned.starts_at and planned.starts_at.astimezone(zone).date()
            about = [None, planned.title, day, planned.state, _username(planned.gm)]
            for person, character, reply in answers[planned.pk]:
                yield [*about, _username(person), character, reply, None]


def _played_cells(answers: Sequence[VisibleAnswer], present: Sequence[Character]) -> Iterator[list[object]]:
    """Yield those who were there, with any answer of theirs, and then the other answers."""
    unmatched = list(answers)
    for character in present:
        its_own = [each for each in answers if each.character == character]
        its_players = [each for each in answers if each.person and each.person == character.player]
        answer = next(iter(its_own + its_players), None)
        if answer in unmatched:
            unmatched.remove(answer)
        player = (answer and answer.person) or character.player
        yield [_username(player), character, answer and answer.reply, "yes"]
    for person, brought, reply in unmatched:
        # Only characters are recorded as present. Without one that the reader may see, nothing is known.
        yield [_username(person), brought, reply, "no" if brought else None]


def _username(user: User | None) -> str:
    return user.username if user else ""
