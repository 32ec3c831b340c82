"""The account pages that django-allauth doesn't have."""

from typing import cast

from allauth.account.views import password_reset
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.common import rate_limits
from campaigns.common.forms import post_data
from campaigns.players import links
from campaigns.players.forms import EmailForm, TimeZoneForm
from campaigns.players.requests import Request
from campaigns.players.signup import sign_up_by_link
from campaigns.players.time_zones import choose_time_zone


@login_not_required
@rate_limits.limit_wrong_links
def create_owner(request: HttpRequest, token: str) -> HttpResponse:
    if not links.is_valid_owner_token(token):
        raise Http404
    template = "players/create_owner.html"
    if request.user.is_authenticated:
        return render(request, template)
    return sign_up_by_link(request, template, on_signup=links.make_owner, next=reverse("start_campaign"))


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.HAS_MAIL_SERVER:
        return render(request, "players/ask_for_reset.html")
    return cast(HttpResponse, password_reset(request))


@sensitive_post_parameters("password")
def change_email(request: Request) -> HttpResponse:
    form = EmailForm(request.user, post_data(request))
    if form.is_valid():
        form.save()
        return redirect("account")
    return render(request, "players/email.html", {"form": form})


def change_time_zone(request: Request) -> HttpResponse:
    form = TimeZoneForm(request.user, post_data(request))
    if form.is_valid():
        choose_time_zone(user=request.user, zone=form.cleaned_data["time_zone"])
        return redirect("account")
    return render(request, "players/time_zone.html", {"form": form})
