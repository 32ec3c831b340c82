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
from campaigns.common.spreadsheets import MAX_FILE_BYTES, as_csv_text
from campaigns.common.stale_forms import Stale
from campaigns.players.requests import Request
from campaigns.transfer.log.forms import LogQuestions
from campaigns.transfer.log.lines import read_lines
from campaigns.transfer.log.preview import LogPreview
from campaigns.transfer.log.table import read_cells, read_table
from campaigns.transfer.tables.source import TableSourceForm as SpreadsheetForm
from rules.engine.refusals import Refusal
from rules.engine.spelling import in_dictionary_order
from rules.engine.words import pluralize

# The most faults that the preview lists, and the most lines for each character.
MAX_SHOWN = 20


@allow_upload(MAX_FILE_BYTES, text_fields=["text"])
def import_log(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    form = SpreadsheetForm(post_data(request), request.FILES or None)
    context = seat.context() | {"form": form, "most": MAX_SHOWN}
    if not form.is_valid():
        return render(request, "transfer/import_log.html", context)
    rate_limits.LOG_IMPORTS.consume(request)
    try:
        cells = read_cells(
            form.cleaned_data["file"].read() if form.cleaned_data["file"] else form.cleaned_data["text"]
        )
        if form.cleaned_data["file"]:
            # A browser can't resend a file, so put its rows in the text box, where the GM can edit them.
            context["form"] = SpreadsheetForm(initial={"text": as_csv_text(cells)})
        table = read_table(cells)
        characters = in_dictionary_order(made_characters(seat).individuals())
        context["questions"] = questions = LogQuestions(table, characters, request.POST)
        if choices := questions.choices():
            context["preview"] = preview = LogPreview(read_lines(table.rows, choices))
            context["reviewed"] = reviewed = preview.fingerprint
            if asks_to_record(request):
                if reviewed_in(request) != reviewed or preview.reading.faults:
                    raise Stale("Nothing was added, since the log or an answer changed. Check it again.")
                added = log_lines.add_log_lines(
                    campaign=seat.campaign, gm=request.user, lines=preview.reading.lines
                )
                messages.success(request, f"You added {pluralize(len(added), 'line')}. No balance changed.")
                return redirect("past", campaign_id)
    except Refusal as refusal:
        context["error"] = refusal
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
