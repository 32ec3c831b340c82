"""The editor's first page, the preview that saves a game draft, and the game as a file."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.common import rate_limits
from campaigns.common.confirmation import reviewed_in
from campaigns.common.downloads import download_response, file_stem
from campaigns.common.fingerprints import fingerprint
from campaigns.common.forms import post_data
from campaigns.common.htmx import refusal_as_message
from campaigns.common.request_checks import allow_upload
from campaigns.common.stale_forms import Stale
from campaigns.common.thread_pools import Pool, use_pool
from campaigns.game_editor import game_drafts, saving
from campaigns.game_editor.access import editor_seat
from campaigns.game_editor.arranging import unplaced_in_words
from campaigns.game_editor.carrying import sheets_in_play
from campaigns.game_editor.commented_text import texts_of
from campaigns.game_editor.forms.whole_game import GameTextForm
from campaigns.game_editor.game_sources import game_file_of
from campaigns.game_editor.outline import NO_PART, mistakes_by_part, outline_of
from campaigns.game_editor.sample import Sample
from campaigns.game_editor.scopes import Scope
from campaigns.game_editor.versions import GameDraftVersion, seen_version, show_clashes
from campaigns.game_editor.views.scopes import requested_scope
from campaigns.players.requests import Request
from campaigns.transfer.library_preview import preview_context
from rules.engine.library.rows import Availability
from rules.engine.refusals import Refusal
from rules.games.custom.constructs.section import Section
from rules.games.custom.constructs.shared import Shared
from rules.games.custom.files import MAX_FILE_BYTES, write_game_file


def overview(request: Request, campaign_id: int) -> HttpResponse:
    seat = editor_seat(request.user, campaign_id)
    if "discard" in request.POST:
        with refusal_as_message(request):
            game_drafts.discard(campaign=seat.campaign, gm=request.user, seen=request.POST.get("seen", ""))
            messages.success(request, "You discarded the draft. This is the game in play.")
        return redirect("game_editor", campaign_id)
    scope = requested_scope(request, seat.campaign)
    game_draft = scope.game_draft
    if "begin_sections" in request.POST:
        with refusal_as_message(request):
            seen = GameDraftVersion.of(game_draft, scope.sheet)
            game_drafts.begin_sections(campaign=seat.campaign, gm=request.user, seen=seen)
        return redirect(scope.url("game_editor", fragment=Section.section))
    context = {
        "scope": scope,
        "game_draft": game_draft,
        "seen": game_drafts.game_draft_fingerprint(game_draft),
        "sections": outline_of(scope),
        "unplaced": unplaced_in_words(scope.definition),
        "sheet_url": Scope(game_draft).part_url(Shared.section, scope.sheet),
        "has_secrets": seat.campaign.library_rows.filter(availability=Availability.SECRET).exists(),
        "mistakes": mistakes_by_part(scope)[NO_PART],
        "sample": Sample(scope.working_game, post_data(request)),
    }
    return render(request, "game_editor/overview.html", seat.context() | context)


def review(request: Request, campaign_id: int) -> HttpResponse:
    seat, error = editor_seat(request.user, campaign_id), None
    game_draft = game_drafts.game_draft_of(seat.campaign)
    if not (game_draft.game and game_draft.has_changes):
        reason = "There is nothing to save." if game_draft.game else "Fix the draft's mistakes first."
        messages.info(request, reason)
        return redirect("game_editor", campaign_id)
    if request.method == "POST":
        try:
            saving.save_game_draft(campaign=seat.campaign, gm=request.user, reviewed=reviewed_in(request))
            messages.success(request, "Saved. The game is in play.")
            return redirect(seat.campaign)
        except Refusal as refusal:
            error = refusal
    preview = error.present if isinstance(error, Stale) else saving.preview_game_draft(game_draft)
    in_play = sheets_in_play(seat.campaign, preview.game)
    uploads = {
        shared_as: preview_context(seat.campaign, in_play.get(shared_as), plan)
        for shared_as, plan in preview.uploads.items()
    }
    context = {"preview": preview, "uploads": uploads.items(), "game_draft": game_draft, "error": error}
    return render(request, "game_editor/review.html", seat.context() | context)


@allow_upload(MAX_FILE_BYTES, text_fields=["text"])
def text(request: Request, campaign_id: int) -> HttpResponse:
    seat = editor_seat(request.user, campaign_id)
    if request.FILES:
        rate_limits.IMPORTS.consume(request)
    campaign, game_draft = seat.campaign, game_drafts.game_draft_of(seat.campaign)
    present = GameDraftVersion.of(game_draft)
    is_resumed = bool(game_draft.text) and "fresh" not in request.GET
    if is_resumed:
        present = replace(GameDraftVersion(**game_draft.text_base), text=present.text, rows=present.rows)
    seen, error = seen_version(request, campaign, present)
    written, earlier_text = texts_of(game_draft)
    initial = {"text": game_draft.text if is_resumed else written}
    form = GameTextForm(post_data(request), request.FILES or None, initial=initial)
    if error:
        form.add_error(None, str(error))
    if form.is_valid() and "redraw" not in request.POST:
        try:
            game_drafts.keep_text(campaign=campaign, gm=request.user, seen=seen, **form.cleaned_data)
            return redirect("game_editor", campaign_id)
        except Stale as stale:
            # A browser doesn't send a file twice, and the text alone would leave the file's changes out.
            again = "Choose the file and keep it again" if form.cleaned_data["file"] else "Keep it again"
            seen = show_clashes(form, seen, stale, f"{again} to replace that.", ".".join)
        except Refusal as refusal:
            seen = replace(seen, text=fingerprint(form.cleaned_data["text"]))
            form.add_error("text", str(refusal))
    context = {
        "form": form,
        "is_resumed": is_resumed,
        "earlier_text": earlier_text,
        "seen": "" if error else seen.to_field(campaign),
        "reviewed": seen.reviewed,
    }
    return render(request, "game_editor/text.html", seat.context() | context)


@use_pool(Pool.DOWNLOADS, method="GET")
@require_safe
def download(request: Request, campaign_id: int) -> HttpResponse:
    campaign = editor_seat(request.user, campaign_id, even_archived=True).campaign
    with_secrets = request.GET.get("secrets") == "yes"
    file = game_file_of(campaign, with_secrets=with_secrets)
    name = f"{file_stem(file.game.title, 'game')}{'-with-secrets' if with_secrets else ''}.toml"
    return download_response(write_game_file(file.game.to_json(), file.libraries), "application/toml", name)
