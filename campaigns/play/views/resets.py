"""Pressing a reset for one sheet or for the party, and the button in its message that takes it back."""

from collections.abc import Sequence

from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.campaign.access import seat_for
from campaigns.characters.access import character_for, party_of, visible_characters
from campaigns.characters.ticks import CharacterTicks
from campaigns.common.forms import post_data, read_id
from campaigns.common.htmx import refusal_as_message
from campaigns.play.resets import (
    NO_SUCH_BUTTON,
    ResetMark,
    ResetMarks,
    reset_character,
    reset_party,
    undo_reset,
)
from campaigns.players.requests import Request
from rules.engine.words import join_words

SALT = "levelbook.undo_reset"


@require_POST
def reset(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, change=True).character
    name, page = request.POST.get("reset", ""), character.get_absolute_url()
    with refusal_as_message(request):
        changed = reset_character(character=character, actor=request.user, name=name)
        _report(request, name, _in_words(changed), {character: changed}, page)
    return _to_message(page)


@require_POST
def party_reset(request: Request, campaign_id: int) -> HttpResponse:
    """Reset a small party, or the characters that a table's screen sent. Otherwise ask for whom."""
    seat = seat_for(request.user, campaign_id, gm=True)
    name, planned_id = request.POST.get("reset", ""), read_id(request.POST.get("planned"))
    ticks, page = CharacterTicks(party_of(seat), request.POST), seat.campaign.get_absolute_url()
    if planned_id:
        page = reverse("table_screen", args=[campaign_id, planned_id])
    elif "on_screen" in request.POST:
        page = reverse("screen", args=[campaign_id])
    if not ticks.ticked and (planned_id or ticks.is_large):
        return redirect(reverse("reset_several", args=[campaign_id], query={"reset": name}))
    with refusal_as_message(request):
        changes = reset_party(
            campaign=seat.campaign, gm=request.user, name=name, characters=ticks.ticked or None
        )
        _report_each(request, f"{name} for the {'table' if planned_id else 'party'}", changes, page)
    return _to_message(page)


def reset_several(request: Request, campaign_id: int) -> HttpResponse:
    """Ask whom the `?reset=` is for, and apply it to them."""
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign, name, data = seat.campaign, request.GET.get("reset", ""), post_data(request)
    if name not in campaign.system.extras.party_resets:
        messages.error(request, NO_SUCH_BUTTON)
        return redirect(campaign)
    ticks = CharacterTicks(party_of(seat), data)
    if data is not None and not ticks.is_redraw:
        with refusal_as_message(request):
            changes = reset_party(campaign=campaign, gm=request.user, name=name, characters=ticks.chosen())
            _report_each(request, name, changes, campaign.get_absolute_url())
            return _to_message(campaign.get_absolute_url())
    return render(request, "play/reset_several.html", seat.context() | {"name": name, "ticks": ticks})


@require_POST
def undo(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, change=True)
    try:
        title, page, stored = signing.loads(request.POST.get("undo", ""), salt=f"{SALT}.{campaign_id}")
    except signing.BadSignature:
        messages.error(request, "That can no longer be undone. Change the numbers on the sheet.")
        return redirect(seat.campaign)
    characters = visible_characters(seat).filter(pk__in=stored)
    changes = {each: [ResetMark(*mark) for mark in stored[str(each.pk)]] for each in characters}
    with refusal_as_message(request):
        changed_since = undo_reset(actor=request.user, changes=changes)
        kept = [
            f"{character}'s {each.label} (it was {each.shown_before})"
            for character, marks in changed_since.items()
            for each in marks
        ]
        if kept:
            messages.warning(
                request, f"{title} was undone, but for what has changed since: {join_words(kept)}."
            )
        else:
            messages.success(request, f"{title} was undone.")
    return _to_message(page)


def _to_message(page: str) -> HttpResponse:
    """Redirect to the top of the page, where its message is."""
    return redirect(f"{page}#main")


def _in_words(changed: Sequence[ResetMark]) -> str:
    return ", ".join(map(str, changed))


def _report_each(request: Request, title: str, changes: ResetMarks, page: str) -> None:
    lines = [f"{each}: {_in_words(changed) or 'no change'}" for each, changed in changes.items()]
    _report(request, title, ". ".join(lines), changes, page, separator=".")


def _report(
    request: Request, title: str, words: str, changes: ResetMarks, page: str, separator: str = ":"
) -> None:
    """Say what a reset changed. The message's extra tags, a URL and a value, make its Undo button."""
    changed = [character for character in changes if changes[character]]
    if not changed:
        messages.info(request, f"{title}: nothing needed it.")
        return
    campaign_id, stored = changed[0].campaign_id, {each.pk: changes[each] for each in changed}
    value = signing.dumps([title, page, stored], salt=f"{SALT}.{campaign_id}", compress=True)
    undo_url = reverse("undo_reset", args=[campaign_id])
    messages.success(request, f"{title}{separator} {words}.", extra_tags=f"{undo_url} {value}")
