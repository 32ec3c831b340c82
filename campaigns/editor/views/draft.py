"""The editor's first page, the preview that saves a draft, and the game as a file."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.common import rate_limits
from campaigns.common.downloads import download_response, file_stem
from campaigns.common.forms import post_data
from campaigns.common.htmx import refusal_as_message
from campaigns.common.request_checks import allow_upload
from campaigns.common.thread_pools import Pool, use_pool
from campaigns.editor import drafts, saving
from campaigns.editor.access import editor_seat, game_in_play
from campaigns.editor.forms.text import GameTextForm
from campaigns.editor.outline import general_mistakes, outline_of
from campaigns.editor.sample import Sample
from campaigns.editor.starting import game_file_of
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal
from rules.games.custom.files import MAX_FILE_BYTES, write_game_file


def overview(request: Request, campaign_id: int) -> HttpResponse:
    seat = editor_seat(request.user, campaign_id)
    if "discard" in request.POST:
        with refusal_as_message(request):
            drafts.discard(campaign=seat.campaign, gm=request.user, seen=request.POST.get("seen", ""))
            messages.success(request, "You discarded the draft. This is the game in play.")
        return redirect("game_editor", campaign_id)
    draft = drafts.draft_of(seat.campaign)
    context = {
        "draft": draft,
        "seen": drafts.draft_fingerprint(draft),
        "sections": outline_of(draft),
        "mistakes": general_mistakes(draft),
        "sample": Sample(draft.game or game_in_play(seat.campaign), post_data(request)),
    }
    return render(request, "editor/overview.html", seat.context() | context)


def review(request: Request, campaign_id: int) -> HttpResponse:
    seat, error = editor_seat(request.user, campaign_id), None
    draft = drafts.draft_of(seat.campaign)
    if not (draft.game and draft.has_changes):
        messages.info(
            request, "There is nothing to save." if draft.game else "Fix the draft's mistakes first."
        )
        return redirect("game_editor", campaign_id)
    if request.method == "POST":
        try:
            saving.save_draft(
                campaign=seat.campaign, gm=request.user, reviewed=request.POST.get("reviewed", "")
            )
            messages.success(request, "Saved. The game is in play.")
            return redirect(seat.campaign)
        except Refusal as refusal:
            error = refusal
    context = {"draft": draft, "preview": saving.preview_draft(draft), "error": error}
    return render(request, "editor/review.html", seat.context() | context)


@allow_upload(MAX_FILE_BYTES, text_field="text")
def text(request: Request, campaign_id: int) -> HttpResponse:
    seat = editor_seat(request.user, campaign_id)
    if request.FILES:
        rate_limits.IMPORTS.consume(request)
    draft = drafts.draft_of(seat.campaign)
    written = write_game_file({key: each for key, each in draft.definition.items() if key != "renamed"})
    form = GameTextForm(
        post_data(request),
        request.FILES or None,
        initial={"text": written if "fresh" in request.GET else draft.text or written},
    )
    if form.is_valid():
        try:
            drafts.keep_text(
                campaign=seat.campaign,
                gm=request.user,
                seen=request.POST.get("seen", ""),
                **form.cleaned_data,
            )
            return redirect("game_editor", campaign_id)
        except Refusal as refusal:
            form.add_error("text", str(refusal))
            draft = drafts.draft_of(seat.campaign)
    context = {"form": form, "draft": draft, "seen": drafts.draft_fingerprint(draft)}
    return render(request, "editor/text.html", seat.context() | context)


@use_pool(Pool.DOWNLOADS, method="GET")
@require_safe
def download(request: Request, campaign_id: int) -> HttpResponse:
    game, library = game_file_of(editor_seat(request.user, campaign_id, even_archived=True).campaign)
    name = f"{file_stem(game.title, 'game')}.toml"
    return download_response(write_game_file(game.to_json(), library), "application/toml", name)
