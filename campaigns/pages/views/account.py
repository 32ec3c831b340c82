"""A person's account page, where they set the name that other players see."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.campaign.operations import set_account_name
from campaigns.common.forms import post_data
from campaigns.players.forms import NameForm
from campaigns.players.requests import Request


def account(request: Request) -> HttpResponse:
    form = NameForm(post_data(request), initial={"name": request.user.first_name})
    if form.is_valid():
        set_account_name(user=request.user, name=form.cleaned_data["name"])
        messages.success(request, f"Your table now sees you as {request.user}.")
        return redirect("account")
    return render(request, "pages/account.html", {"form": form})
