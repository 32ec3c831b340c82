"""The files in a user's data download. They hold only what that user could read on the site."""

from collections.abc import Iterator, Mapping

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q, QuerySet

from campaigns.approvals.models import Comment, PickChange, Proposal
from campaigns.campaign.models import GameSession, Seat
from campaigns.characters.access import own_sheets, visible_characters
from campaigns.characters.models import KeptRoll
from campaigns.common.downloads import ZipMember
from campaigns.notices.operations import notices_of
from campaigns.play.log import visible_rolls
from campaigns.play.models import Roll
from campaigns.play.stash_log import stash_changes, told_to
from campaigns.players.models import User
from campaigns.schedule.calendar_feeds import feed_of
from campaigns.schedule.models import DateTick, PlannedGameSession
from campaigns.transfer.zips import character_files
from campaigns.wiki.models import Page, PageVersion
from rules.engine.model import Json


def account_files(user: User) -> Iterator[ZipMember]:
    seats = {seat.campaign_id: seat for seat in user.seats.select_related("campaign").order_by("pk")}
    characters = own_sheets(user, seats.values()).select_related("campaign").order_by("pk")
    readable = _readable_proposals(user, seats)
    # A shared sheet's draft has no author, and may hold what any of its players typed.
    shared_drafts = Q(author=None, status=Proposal.Status.DRAFT, character__in=characters.shared())
    proposals = readable.filter(Q(author=user) | shared_drafts).select_related("character__campaign")
    comments = Comment.objects.filter(author=user, proposal__in=readable)
    pick_changes = PickChange.objects.filter(author=user, character__in=characters)
    notices = notices_of(user).order_by("pk")
    former_notes = user.former_notes.filter(character__campaign__in=seats)
    # Dice that have an entry are in their character's file.
    kept_rolls = KeptRoll.objects.filter(character__in=characters, entry=None).order_by("pk")
    plans = PlannedGameSession.objects.filter(gm=user, campaign__in=seats)
    parts = {
        "account": _account(user),
        "seats": [_seat(seat) for seat in seats.values()],
        "proposals": [_proposal(proposal) for proposal in proposals],
        "comments": list(comments.values("proposal_id", "text", "created_at", did=F("action"))),
        "pick_changes": [_pick_change(each) for each in pick_changes.select_related("character__campaign")],
        "rolls": [
            _roll(seat, roll) for seat in seats.values() for roll in visible_rolls(seat).filter(author=user)
        ],
        "stash_changes": [
            {"campaign": seat.campaign.name, "text": text, "created_at": change.created_at}
            for seat in seats.values()
            for change, text in told_to(seat, stash_changes(seat).filter(author=user).reverse())
        ],
        "pages": [version for seat in seats.values() for version in _page_versions(seat)],
        "kept_dice": [_kept_dice(kept) for kept in kept_rolls.select_related("character__campaign")],
        "former_notes": list(
            former_notes.values(
                "character_name", "notes", "goal_in_words", campaign=F("character__campaign__name")
            )
        ),
        "game_session_accounts": list(
            user.recollections.filter(game_session__campaign__in=seats).values(
                "text",
                "created_at",
                campaign=F("game_session__campaign__name"),
                number=F("game_session__number"),
                title=F("game_session__title"),
            )
        ),
        "game_sessions_run": list(
            GameSession.objects.filter(gm=user, campaign__in=seats)
            .order_by("pk")
            .values("number", "title", "played_on", campaign_name=F("campaign__name"))
        ),
        "planned_game_sessions": [_plan(each) for each in plans.select_related("campaign").soonest_first()],
        "answers": [answer for seat in seats.values() for answer in _answers(seat)],
        "ticked_dates": list(
            DateTick.objects.filter(seat__user=user).values(
                campaign=F("seat__campaign__name"),
                title=F("offered_date__planned__title"),
                starts_at=F("offered_date__starts_at"),
            )
        ),
        "notices": list(notices.values("text", "quote", "created_at", campaign=F("seat__campaign__name"))),
        "tokens": list(user.tokens.order_by("pk").values("name", "can_write", "created_at", "last_used_at")),
    }
    encoder = DjangoJSONEncoder(ensure_ascii=False, indent=2)
    for name, part in parts.items():
        yield f"{name}.json", encoder.encode(part) + "\n"
    yield from character_files(characters.prefetch_related("gear", "goal", "log_lines"), seats)


def _readable_proposals(user: User, seats: Mapping[int, Seat]) -> QuerySet[Proposal]:
    as_gm = Q(character__campaign__in=[seat.campaign_id for seat in seats.values() if seat.is_gm])
    as_player = Q(character__in=own_sheets(user, seats.values())) & (
        Q(author=user) | ~Q(character__shared_as="")
    )
    return Proposal.objects.filter(as_gm | as_player)


def _account(user: User) -> Json:
    feed = feed_of(user)
    return {
        "username": user.username,
        "first_name": user.first_name,
        "last_name": user.last_name,
        "email": user.email,
        "wants_email": user.wants_email,
        "time_zone": user.time_zone or None,
        "has_chosen_time_zone": user.has_chosen_time_zone,
        "calendar_address_created_at": feed and feed.created_at,
        "is_owner": user.is_superuser,
        "created_at": user.date_joined,
        "last_signed_in_at": user.last_login,
    }


def _seat(seat: Seat) -> Json:
    return {
        "campaign": seat.campaign.name,
        "system": seat.campaign.game,
        "archived": seat.campaign.is_archived,
        "role": seat.role,
        "created_at": seat.created_at,
    }


def _plan(planned: PlannedGameSession) -> Json:
    return {
        "campaign": planned.campaign.name,
        "title": planned.title,
        "state": planned.state,
        "starts_at": planned.starts_at,
        "ends_at": planned.ends_at,
        "place": planned.place,
        "pitch": planned.pitch,
        "places": planned.places,
    }


def _answers(seat: Seat) -> Iterator[Json]:
    # A character may since have been handed over, and made private.
    visible = visible_characters(seat).filter(answers__seat=seat).in_bulk()
    for answer in seat.answers.select_related("planned"):
        character = visible.get(answer.character_id)
        yield {
            "campaign": seat.campaign.name,
            "title": answer.planned.title,
            "starts_at": answer.planned.starts_at,
            "reply": answer.reply,
            "character": character and str(character),
            "answered_at": answer.answered_at,
        }


def _roll(seat: Seat, roll: Roll) -> Json:
    return {
        "campaign": seat.campaign.name,
        "character": roll.character and str(roll.character),
        "text": roll.in_words,
        "secret": roll.is_secret,
        "created_at": roll.created_at,
    }


def _page_versions(seat: Seat) -> Iterator[Json]:
    """Yield the versions that the user saved, and may still read. A former GM gets none of their secrets."""
    pages = Page.objects.visible_to(seat) | Page.objects.restorable_by(seat)
    versions = PageVersion.objects.filter(page__in=pages, author=seat.user_id).order_by("pk")
    fields = ["title", "text", "tags", "created_at"]
    readable = (
        versions.values(*fields, "secret_text")
        if seat.is_gm
        else versions.filter(is_secret=False).values(*fields)
    )
    for version in readable:
        yield {"campaign": seat.campaign.name, **version}


def _kept_dice(kept: KeptRoll) -> Json:
    return {
        "campaign": kept.character.campaign.name,
        "character": str(kept.character),
        "step": kept.own_step,
        "dice": kept.dice,
    }


def _pick_change(change: PickChange) -> Json:
    return {
        "campaign": change.character.campaign.name,
        "character": str(change.character),
        "added": change.added_json,
        "removed": change.removed_json,
    }


def _proposal(proposal: Proposal) -> Json:
    return {
        "id": proposal.pk,
        "campaign": proposal.character.campaign.name,
        "character": str(proposal.character),
        "status": proposal.status,
        "steps": proposal.steps_json,
        "first_asked": proposal.asked_json,
        "write_ins": proposal.write_ins_json,
        "workings": proposal.workings,
        "story": proposal.story,
        "reason": proposal.reason,
        "sent_at": None if proposal.is_draft else proposal.sent_at,
    }
