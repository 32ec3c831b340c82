"""Who answered for a game session and who was at it, as far as one reader may know."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from campaigns.campaign.models import GameSession, Seat
from campaigns.characters.access import visible_characters
from campaigns.characters.models import Character, CharacterQuerySet
from campaigns.players.models import User
from campaigns.schedule.models import Answer, PlannedGameSession
from rules.engine.spelling import in_dictionary_order


class VisibleAnswer(NamedTuple):
    # None for a character that a GM added by itself.
    person: User | None
    # None if they bring none, or one that the reader may not see.
    character: Character | None
    reply: str


def visible_answers(seat: Seat, plans: Collection[PlannedGameSession]) -> dict[int, list[VisibleAnswer]]:
    """Return each plan's answers by its id, in the order in which they were given."""
    answers = Answer.objects.filter(planned__in=plans)
    characters = _individuals(seat).filter(pk__in=answers.values("character")).in_bulk()
    found = defaultdict(list)
    for answer in answers.select_related("seat__user"):
        person, character = answer.seat.user if answer.seat else None, characters.get(answer.character_id)
        if person or character:
            found[answer.planned_id].append(VisibleAnswer(person, character, answer.reply))
    return found


def visibly_present(seat: Seat, game_sessions: Collection[GameSession]) -> dict[int, list[Character]]:
    """Return the characters who were at each game session, by its id."""
    present = Character.game_sessions.through.objects.filter(gamesession__in=game_sessions)
    game_session_ids = defaultdict(list)
    for character_id, game_session_id in present.values_list("character", "gamesession"):
        game_session_ids[character_id].append(game_session_id)
    found = defaultdict(list)
    for character in in_dictionary_order(_individuals(seat).filter(pk__in=present.values("character"))):
        for game_session_id in game_session_ids[character.pk]:
            found[game_session_id].append(character)
    return found


def _individuals(seat: Seat) -> CharacterQuerySet:
    return visible_characters(seat).individuals().defer("start_json", "sheet_json")
