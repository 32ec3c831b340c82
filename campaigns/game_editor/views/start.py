"""The page that starts a campaign, and each starter's own page."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.common import rate_limits
from campaigns.common.request_checks import allow_upload
from campaigns.game_editor.starting import StartForm, start_campaign_of
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal
from rules.games.custom.files import MAX_FILE_BYTES
from rules.games.custom.starters import starters


@allow_upload(MAX_FILE_BYTES)
def start(request: Request) -> HttpResponse:
    if request.FILES:
        rate_limits.IMPORTS.consume(request)
    form = StartForm(request.user, *((request.POST, request.FILES) if request.method == "POST" else ()))
    form.initial["game"] = request.GET.get("game", form.fields["game"].initial)
    if form.is_valid():
        details = {key: form.cleaned_data[key] for key in ("name", "time_zone", "played_before")}
        try:
            campaign = start_campaign_of(gm=request.user, game=form.chosen(), **details)
            return redirect("game_editor", campaign.pk) if form.is_empty_game else redirect(campaign)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "game_editor/start.html", {"form": form})


@require_safe
def starter(request: Request, starter_slug: str) -> HttpResponse:
    if starter_slug not in starters():
        raise Http404
    return render(request, "game_editor/starter.html", {"starter": starters()[starter_slug]})
