"""The page that starts a campaign."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.common import rate_limits
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.common.request_checks import allow_upload
from campaigns.game_editor.game_sources import EMPTY, GameFileField, start_chosen_game
from campaigns.pages.start_form import StartForm
from campaigns.players.requests import Request


@allow_upload(GameFileField.max_bytes)
def start(request: Request) -> HttpResponse:
    if request.FILES:
        rate_limits.IMPORTS.consume(request)
    form = StartForm(request.user, post_data(request), request.FILES or None)
    form.initial["game"] = request.GET.get("game", form.fields["game"].initial)
    if form.is_valid():
        choice, upload = form.cleaned_data["game"], form.cleaned_data["file"]
        details = {key: form.cleaned_data[key] for key in ("name", "time_zone", "played_before")}
        with refusal_on_form(form):
            campaign = start_chosen_game(gm=request.user, choice=choice, upload=upload, **details)
            return redirect("game_editor", campaign.pk) if choice == EMPTY else redirect(campaign)
    return render(request, "pages/start_campaign.html", {"form": form})
