"""Bringing in a log from before Levelbook through a preview, and removing it again."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.campaign.access import seat_for
from campaigns.characters import log_lines
from campaigns.characters.access import character_for, made_characters
from campaigns.common import rate_limits
from campaigns.common.confirmation import asks_to_record, reviewed_in
from campaigns.common.forms import post_data, read_id
from campaigns.common.htmx import refusal_as_message
from campaigns.common.request_checks import allow_upload
from campaigns.common.spreadsheets import MAX_FILE_BYTES
from campaigns.players.requests import Request
from campaigns.transfer.log.importer import LogImporter
from campaigns.transfer.tables.page import importer_context
from campaigns.transfer.tables.source import LONG_FIELDS, TableSourceForm
from rules.engine.refusals import Refusal


@allow_upload(MAX_FILE_BYTES, text_fields=LONG_FIELDS)
def import_log(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    form, importer = TableSourceForm(post_data(request), request.FILES or None), None
    context = seat.context() | {"form": form}
    if not form.is_valid():
        return render(request, "transfer/import_log.html", context)
    rate_limits.LOG_IMPORTS.consume(request)
    try:
        importer = LogImporter(form.read(), made_characters(seat).individuals(), form.data)
        if importer.is_ready:
            plan = log_lines.LogPlan(importer.read_lines())
            context |= {"plan": plan, "reviewed": plan.fingerprint}
            if asks_to_record(request):
                seen, replaces = reviewed_in(request), request.POST["record"] == "replace"
                outcome = log_lines.bring_in_log(
                    campaign=seat.campaign, gm=request.user, lines=plan.lines, seen=seen, replaces=replaces
                )
                messages.success(request, f"{outcome} No balance changed.")
                return redirect("past", campaign_id)
    except Refusal as refusal:
        context["error"] = refusal
    context |= importer_context(importer) if importer else {}
    return render(request, "transfer/import_log.html", context)


@require_POST
def remove_log(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, gm=True).character
    with refusal_as_message(request):
        log_lines.remove_log_lines(
            character=character, gm=request.user, seen=read_id(request.POST.get("seen"))
        )
        messages.success(request, f"You removed {character}'s lines from before Levelbook.")
    return redirect("past", character.campaign_id)
