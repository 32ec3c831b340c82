"""The page that starts a campaign."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.campaign.operations import start_campaign
from campaigns.common import rate_limits
from campaigns.common.request_checks import allow_upload
from campaigns.game_editor.game_sources import EMPTY, GameFileField, start_campaign_with_own_game
from campaigns.pages.start_form import StartForm
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal


@allow_upload(GameFileField.max_bytes)
def start(request: Request) -> HttpResponse:
    if request.FILES:
        rate_limits.IMPORTS.consume(request)
    form = StartForm(request.user, *((request.POST, request.FILES) if request.method == "POST" else ()))
    form.initial["game"] = request.GET.get("game", form.fields["game"].initial)
    if form.is_valid():
        choice, upload = form.cleaned_data["game"], form.cleaned_data["file"]
        details = {key: form.cleaned_data[key] for key in ("name", "time_zone", "played_before")}
        try:
            if own_game := form.sources.chosen(choice, title=details["name"], upload=upload):
                campaign = start_campaign_with_own_game(gm=request.user, game=own_game, **details)
            else:
                campaign = start_campaign(gm=request.user, game=choice, **details)
            return redirect("game_editor", campaign.pk) if choice == EMPTY else redirect(campaign)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "pages/start_campaign.html", {"form": form})
