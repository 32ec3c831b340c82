"""The Share tab: printed sheets, text for chat, the history as CSV, and share links."""

from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.campaign.access import seat_for
from campaigns.characters.access import (
    character_for,
    visible_characters,
)
from campaigns.characters.roster import one_page_of
from campaigns.common.downloads import download_response, file_stem
from campaigns.common.htmx import refusal_as_message
from campaigns.players.addresses import is_local_only, link_to_share
from campaigns.players.requests import Request
from campaigns.transfer import chat, sharing, spreadsheet
from campaigns.transfer.paper import PrintedSheet
from rules.engine.spelling import in_dictionary_order


@require_safe
def exports(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    character = access.character
    context: dict[str, object] = {
        "paper": PrintedSheet(character, with_notes=access.can_change),
        "markdown": chat.as_markdown(character),
        "message_length": chat.MESSAGE_LENGTH,
    }
    if access.can_change and (link := sharing.link_to(character)):
        address = link_to_share(request, link.get_absolute_url())
        context |= {"link": link, "address": address, "is_local_only": is_local_only(address)}
    return render(request, "transfer/exports.html", access.context() | context)


@require_safe
def print_party(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    in_play = visible_characters(seat).active()
    roster = one_page_of(in_play, seat.user_id, request.GET)
    party = (
        roster.load(in_play)
        if roster
        else sorted(in_dictionary_order(in_play), key=lambda each: each.is_shared)
    )
    prefetch_related_objects([each for each in party if each.is_shared], "shared_players")
    prefetch_related_objects(party, "gear")
    papers = [PrintedSheet(character) for character in party]
    return render(request, "transfer/party.html", seat.context() | {"papers": papers, "roster": roster})


@require_safe
def history_csv(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id).character
    name = f"{file_stem(str(character), 'character')}-history.csv"
    return download_response(spreadsheet.as_csv(character), "text/csv; charset=utf-8", name)


@require_POST
def share(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, change=True).character
    with refusal_as_message(request):
        sharing.share(character=character, actor=request.user)
        return redirect(reverse("exports", args=[character.pk], fragment="share"))
    return redirect("exports", character.pk)


@require_POST
def revoke_share(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, change=True, even_archived=True).character
    sharing.revoke(character=character, actor=request.user)
    messages.success(request, "You revoked the link. It will never open again.")
    return redirect("exports", character.pk)
