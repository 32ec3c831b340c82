"""The pages that preview and record an undo."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from campaigns.advancement import change_previews, undo
from campaigns.advancement.forms import UndoForm, entries_by_character
from campaigns.advancement.reviews import review_change
from campaigns.advancement.waiting_awards import waiting_awards
from campaigns.campaign.access import seat_for
from campaigns.characters.access import character_for, visible_characters
from campaigns.characters.another_gm import NeedsAnotherGM, needs_another_gm
from campaigns.characters.ledger import CharacterUndoBlocked, recorded_with
from campaigns.characters.ticks import CharacterTicks
from campaigns.characters.undoing import SELF_UNDO_RULE, is_self_undoable
from campaigns.common.confirmation import asks_to_record
from campaigns.common.forms import post_data
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


def entries(request: Request, character_id: int, number: int) -> HttpResponse:
    """Undo one entry and, for a GM, those in `?also=`, which are later entries that blocked the undo."""
    access = character_for(request.user, character_id, change=True)
    character = access.character
    entry = get_object_or_404(character.entries, number=number)
    also = [int(each) for each in request.GET.getlist("also") if each.isdecimal() and len(each) < 10]
    as_gm = access.acts_as_gm
    numbers = {number, *also} if as_gm else {number}
    context = access.context() | {
        "title": f"Undo entry {number}" if as_gm else "Take this back",
        "entry_lines": entry.summary["lines"],
        "back": entry.get_absolute_url() if as_gm else character.get_absolute_url(),
        "done": reverse("history", args=[character.pk]) if as_gm else character.get_absolute_url(),
        "is_too_late": not (as_gm or is_self_undoable(entry, character, request.user)),
        "self_undo_rule": SELF_UNDO_RULE,
        "has_dice": character.entries.filter(number__in=numbers).exclude(dice="").exists(),
    }
    return _undo(request, {character: numbers}, context, as_gm=as_gm)


def close_out(request: Request, campaign_id: int, number: int) -> HttpResponse:
    """Undo a game session's awards with the entries in `?also=`. Those in `?without=` begin unticked."""
    seat = seat_for(request.user, campaign_id, gm=True)
    game_session = get_object_or_404(seat.campaign.closed_out_game_sessions, number=number)
    also, without = entries_by_character(request.GET.getlist("also")), request.GET.getlist("without")
    given = undo.close_out_entries(game_session)
    own = [each for each in given if needs_another_gm(each, seat.user_id)]
    awards = {each.pk: numbers for each, numbers in given.items() if each not in own}
    at_first = [pk for pk in awards if str(pk) not in without]
    if own and not at_first:
        messages.info(request, str(NeedsAnotherGM(own[0])))
        return redirect(game_session)
    if not at_first:
        messages.info(
            request,
            "There is nothing else to undo." if without else "This game session has no awards left to undo.",
        )
        return redirect(game_session)
    ticks = CharacterTicks(
        visible_characters(seat).filter(pk__in=awards),
        request.POST if "listed" in request.POST else None,
        own=awards,
        at_first=at_first,
        scope="whose awards you can undo",
    )
    undos = {each: [*awards[each.pk], *also.get(each.pk, ())] for each in ticks.ticked}
    context = {
        "title": f"Undo the awards of game session {number}",
        "game_session": game_session,
        "own_left_out": own,
        "waiting_awards": waiting_awards(game_session).select_related("character__player"),
        "back": game_session.get_absolute_url(),
        "done": game_session.get_absolute_url(),
    }
    return _undo(request, undos, seat.context() | context, ticks, as_gm=True)


def _undo(
    request: Request,
    undos: change_previews.Undos,
    context: dict[str, object],
    ticks: CharacterTicks | None = None,
    *,
    as_gm: bool,
) -> HttpResponse:
    form = UndoForm(post_data(request), needs_reason=as_gm and asks_to_record(request))
    if form.is_valid() and recorded_with(undos, form.cleaned_data["idempotency_key"]):
        return redirect(str(context["done"]))
    try:
        review = review_change(request, lambda: change_previews.preview_undos(undos), is_gm=as_gm)
        context |= review.context
        if form.is_valid() and review.is_confirmed and undos and not (ticks and ticks.is_redraw):
            seen = {each: each.version for each in undos}
            undo.undo(undos=undos, author=request.user, seen=seen, **form.cleaned_data)
            messages.success(request, "You undid that." if as_gm else "You took that back.")
            return redirect(str(context["done"]))
    except Refusal as refusal:
        context["error"] = refusal
        if isinstance(refusal, CharacterUndoBlocked) and as_gm:
            context |= _links_past_blocking_entry(request, refusal, ticks)
    return render(request, "advancement/undo.html", context | {"form": form, "ticks": ticks, "as_gm": as_gm})


def _links_past_blocking_entry(
    request: Request, blocked: CharacterUndoBlocked, ticks: CharacterTicks | None
) -> dict[str, object]:
    """Return the query values for the links "Undo entry N too" and, for a party, "Leave X out"."""
    also = request.GET.getlist("also")
    if ticks is None:
        return {"also": [*also, blocked.entry]}
    without = [each.pk for each in ticks.listed if each not in ticks.ticked]
    return {
        "unticked": without,
        "also": [*also, f"{blocked.character.pk}.{blocked.entry}"],
        "without": [*without, blocked.character.pk],
    }
