"""Importing rows into a library through a preview, and downloading it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.campaign.access import seat_for
from campaigns.common import rate_limits
from campaigns.common.confirmation import asks_to_record, reviewed_in
from campaigns.common.downloads import download_response, file_stem
from campaigns.common.forms import post_data
from campaigns.common.request_checks import allow_upload
from campaigns.common.spreadsheets import MAX_FILE_BYTES
from campaigns.common.thread_pools import Pool, use_pool
from campaigns.library.files import ImportPlan, library_csv, library_file_name, plan_import
from campaigns.library.loading import library_of
from campaigns.library.operations import import_rows, plan_fingerprint
from campaigns.library.scopes import library_url, requested_sheet
from campaigns.players.requests import Request
from campaigns.transfer.forms import LibraryImportForm
from campaigns.transfer.library_import import LibraryImporter
from campaigns.transfer.library_preview import preview_context
from campaigns.transfer.tables.page import importer_context
from campaigns.transfer.tables.source import LONG_FIELDS
from rules.engine.refusals import Refusal
from rules.engine.words import pluralize


@allow_upload(MAX_FILE_BYTES, text_fields=LONG_FIELDS)
def import_library(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign, shared_as = seat.campaign, requested_sheet(request, seat.campaign)
    form = LibraryImportForm(seat, shared_as, post_data(request), request.FILES or None)
    context = seat.context() | {"form": form, "shared_as": shared_as}
    if not form.is_valid():
        return render(request, "transfer/import_library.html", context)
    rate_limits.LIBRARY_IMPORTS.consume(request)
    library = library_of(campaign, shared_as)
    importer, plan = None, ImportPlan(library)
    try:
        importer = LibraryImporter(form.read(), library.catalog, form.data)
        if importer.is_ready:
            plan = plan_import(importer.rows, library)
            context |= preview_context(campaign, shared_as, plan) | {"reviewed": plan_fingerprint(plan)}
            if asks_to_record(request):
                import_rows(
                    campaign=campaign,
                    gm=request.user,
                    rows=importer.rows,
                    seen=reviewed_in(request),
                    shared_as=shared_as,
                )
                messages.success(request, _outcome(plan, len(importer.faults + plan.faults)))
                return redirect(library_url(campaign, shared_as))
    except Refusal as refusal:
        context["error"] = refusal
    context |= importer_context(importer, plan.faults) if importer else {}
    return render(request, "transfer/import_library.html", context)


def _outcome(plan: ImportPlan, skipped: int) -> str:
    done = f"You added {pluralize(len(plan.added), 'row')}, and changed {len(plan.changed)}."
    return f"{done} You skipped {skipped:,}." if skipped else done


@use_pool(Pool.DOWNLOADS, method="GET")
@require_safe
def download(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id)
    shared_as = requested_sheet(request, seat.campaign)
    library, licence = library_of(seat.campaign, shared_as), seat.campaign.system_for(shared_as).licence
    contents = library_csv(library, with_secrets=seat.is_gm, licence=licence)
    name = f"{file_stem(seat.campaign.name, 'campaign')}-{library_file_name(shared_as)}"
    return download_response(contents, "text/csv; charset=utf-8", name)
