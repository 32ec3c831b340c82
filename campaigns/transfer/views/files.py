"""Importing and exporting a character file, and exporting a campaign as a zip."""

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.characters.access import character_for
from campaigns.characters.forms import offer_guest
from campaigns.common import rate_limits
from campaigns.common.downloads import download_response, file_stem, zip_response
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.common.request_checks import allow_upload
from campaigns.common.thread_pools import Pool, use_pool
from campaigns.players.requests import Request
from campaigns.transfer import importing
from campaigns.transfer.exporting import character_file, to_json_text
from campaigns.transfer.forms import ImportForm
from campaigns.transfer.imported_character import FromAnotherGame
from campaigns.transfer.zips import campaign_files, party_files
from rules.engine.limits import MAX_FILE_BYTES


@allow_upload(MAX_FILE_BYTES, text_fields=["text"])
def import_character(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, change=True)
    form = ImportForm(post_data(request), request.FILES or None)
    offer_guest(form, seat)
    if form.is_valid():
        rate_limits.IMPORTS.consume(request)
        with refusal_on_form(form):
            try:
                proposal = importing.import_character(
                    campaign=seat.campaign,
                    actor=request.user,
                    data=form.contents(),
                    idempotency_key=form.cleaned_data["idempotency_key"],
                    name=form.cleaned_data["name"],
                    for_guest=form.cleaned_data.get("for_guest", False),
                    from_any_game=form.cleaned_data["from_any_game"],
                )
            except FromAnotherGame:
                form.offer_to_import_anyway()
                raise
            return redirect(proposal)
    return render(request, "transfer/import.html", seat.context() | {"form": form})


@use_pool(Pool.DOWNLOADS, method="GET")
@require_safe
def export_character(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    text = to_json_text(character_file(access.character, with_notes=access.can_change))
    name = f"{file_stem(str(access.character), 'character')}.json"
    return download_response(text, "application/json", name)


@use_pool(Pool.DOWNLOADS, method="GET")
@require_safe
def export_campaign(request: Request, campaign_id: int) -> StreamingHttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    rate_limits.ZIPS.consume(request)
    stem = file_stem(seat.campaign.name, "campaign")
    if request.GET.get("for") == "party":
        return zip_response(party_files(seat.campaign), f"{stem}-for-the-party.zip")
    return zip_response(campaign_files(seat), f"{stem}.zip")
