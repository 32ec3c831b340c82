"""Closing out a game session: adding it to the journal and giving its awards, in one transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.advancement.change_previews import Awards
from campaigns.advancement.evenings import (
    Evening,
    notes_with_later_edits,
    require_another_evening,
    require_open,
)
from campaigns.advancement.waiting_awards import give_awards, withdraw_awards
from campaigns.campaign.access import lock_as_gm
from campaigns.campaign.models import Campaign, GameSession
from campaigns.characters import ledger
from campaigns.characters.models import Character, Entry
from campaigns.characters.prepared_entries import SheetChange
from campaigns.notices.operations import post_to_channel
from campaigns.players.models import User
from campaigns.schedule.models import PlannedGameSession
from campaigns.schedule.repeats import top_up
from rules.engine.model import Json, without_blanks
from rules.engine.refusals import Refusal
from rules.engine.step import AnySheet, AnyStep


class Answers(NamedTuple):
    """The GM's answers to a close-out's questions."""

    party: Json
    # Of each character who gets awards.
    own: Mapping[Character, Json] = {}


def steps_meant_for(sheet: AnySheet, steps: Sequence[AnyStep], house: object) -> list[AnyStep]:
    """Return only those steps that suit this sheet, by `is_meant_for`."""
    kept = []
    for step in steps:
        # Check against the sheet after the earlier steps, which may have reached a limit.
        if step.is_meant_for(sheet):
            kept.append(step)
            # A refused step is kept, so that the preview says why.
            with suppress(Refusal):
                sheet = step.apply(sheet, house)
    return kept


def award_entries(game_session: GameSession) -> QuerySet[Entry]:
    """Return the entries that gave the game session's awards, undone or not. Skip those with no steps."""
    return game_session.entries.filter(is_close_out=True).exclude(step_counts={})


def active_awards(game_session: GameSession) -> QuerySet[Entry]:
    """Return the game session's award entries that aren't undone, including those from catching up."""
    return award_entries(game_session).filter(undone_by=None)


def given_by_hand(campaign: Campaign, characters: Collection[Character]) -> dict[int, list[Entry]]:
    """Return the awards given by hand that a close-out would give again, by their characters' ids.

    They are those since each character's own last game session, whatever other tables have played since.
    """
    by_character: dict[int, list[Entry]] = {}
    if type_names := campaign.system.extras.close_out.once_a_game_session:
        attended_since = GameSession.objects.filter(
            characters=OuterRef("character"), closed_at__gt=OuterRef("created_at")
        )
        entries = Entry.objects.filter(
            ~Exists(attended_since),
            character__in=characters,
            is_close_out=False,
            undone_by=None,
            imported_metadata__isnull=True,
            step_counts__has_any_keys=type_names,
        )
        for entry in entries.defer("sheet_json").order_by("number"):
            by_character.setdefault(entry.character_id, []).append(entry)
    return by_character


def noted_for_close_out(character: Character) -> dict[str, str]:
    """Return the character's answers to the close-out's questions, as far as they are noted on the sheet."""
    extras = character.system.extras
    if not extras.close_out.noted_marks:
        return {}
    marks = extras.marks(character.sheet, character.ruleset.house)
    names = {mark.key: mark.name_of(character.marks.get(mark.key, 0)) for mark in marks}
    return {key: name for key in extras.close_out.noted_marks if (name := names[key])}


def _clear_noted_marks(characters: Iterable[Character]) -> None:
    """Reset the marks that a close-out has read. Load the characters under the campaign's lock."""
    for character in characters:
        if noted := noted_for_close_out(character):
            character.marks = {key: value for key, value in character.marks.items() if key not in noted}
            character.save(update_fields=["marks"])


def is_recorded_for(game_session: GameSession, idempotency_key: UUID) -> bool:
    """Return whether a catch-up or a mend with this key has made an entry already."""
    return game_session.entries.filter(idempotency_key=idempotency_key).exists()


def close_out(
    *,
    campaign: Campaign,
    gm: User,
    played_on: date,
    title: str,
    recap: str = "",
    gm_notes: str = "",
    answers: Answers,
    present: Sequence[Character],
    awards: Awards,
    idempotency_key: UUID,
    number: int | None = None,
    planned: PlannedGameSession | None = None,
    planned_notes: str = "",
) -> GameSession:
    """Add the game session and give its awards. The answers are kept for a catch-up or a mend.

    `number` was the next game session's when the GM's form was opened, and `planned_notes` the plan's notes.
    """
    changes = {character: SheetChange(steps=steps) for character, steps in awards.items()}
    prepared = ledger.prepare_all(changes, idempotency_key)
    with transaction.atomic():
        campaign = lock_as_gm(campaign.pk, gm)
        if earlier := campaign.game_sessions.filter(idempotency_key=idempotency_key).first():
            return earlier
        if planned:
            planned = get_object_or_404(campaign.planned_game_sessions, pk=planned.pk)
            require_open(planned)
            gm_notes = notes_with_later_edits(gm_notes, shown=planned_notes, present=planned.gm_notes)
        if number is not None:
            require_another_evening(campaign, number, Evening(title, played_on, present, awards, planned))
        campaign.game_session_count += 1
        campaign.save(update_fields=["game_session_count"])
        campaign.count_change()
        game_session = campaign.game_sessions.create(
            number=campaign.game_session_count,
            played_on=played_on,
            gm_id=(planned and planned.gm_id) or gm.pk,
            title=title,
            recap=recap,
            gm_notes=gm_notes,
            answers=answers.party,
            idempotency_key=idempotency_key,
        )
        if planned:
            planned.game_session = game_session
            planned.save(update_fields=["game_session"])
            top_up(planned)
        keep_for_mend(game_session, answers, is_left_out={})
        game_session.characters.set(present)
        _clear_noted_marks(campaign.characters.filter(game_sessions=game_session))
        url = game_session.get_absolute_url()
        post_to_channel(campaign_id=campaign.pk, subject="Game session", text=str(game_session), url=url)
        give_awards(prepared, game_session=game_session, gm=gm, idempotency_key=idempotency_key)
        # Dated after the awards, so that a sheet shown as of this game session includes them.
        game_session.closed_at = timezone.now()
        game_session.save(update_fields=["closed_at"])
    return game_session


def catch_up(
    *,
    game_session: GameSession,
    gm: User,
    answers: Answers,
    present: Sequence[Character],
    awards: Awards,
    idempotency_key: UUID,
) -> None:
    """Give a game session's awards to characters who lack them, and add `present` to its attendance.

    If `answers` differ from the game session's, these characters are excluded from a later mend by default.
    """
    changes = {each: SheetChange(steps=steps, late_awards_of=game_session) for each, steps in awards.items()}
    prepared = ledger.prepare_all(changes, idempotency_key)
    with transaction.atomic():
        campaign = lock_as_gm(game_session.campaign_id, gm)
        game_session.refresh_from_db(fields=["answers"])
        is_apart = without_blanks(answers.party) != without_blanks(game_session.answers)
        keep_for_mend(game_session, answers, is_left_out=dict.fromkeys(awards, is_apart))
        awarded = active_awards(game_session).filter(character__in=list(awards))
        if twice := awarded.exclude(idempotency_key=idempotency_key).first():
            raise Refusal(f"{twice.character} has had this game session's awards already.")
        game_session.characters.add(*present)
        withdraw_awards(list(awards), game_session=game_session, gm=gm, idempotency_key=idempotency_key)
        give_awards(prepared, game_session=game_session, gm=gm, idempotency_key=idempotency_key)
        campaign.count_change()


def keep_for_mend(game_session: GameSession, answers: Answers, is_left_out: Mapping[Character, bool]) -> None:
    """Save each character's own answers, and whom a later mend leaves out. The campaign must be locked."""
    game_session.refresh_from_db(fields=["own_answers", "left_out"])
    game_session.own_answers |= {str(each.pk): without_blanks(own) for each, own in answers.own.items()}
    ids = set(game_session.left_out) - {each.pk for each in is_left_out}
    game_session.left_out = sorted(ids | {each.pk for each, is_out in is_left_out.items() if is_out})
    game_session.save(update_fields=["own_answers", "left_out"])
