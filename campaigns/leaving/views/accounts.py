"""Downloading your data, and deleting your account."""

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from campaigns.leaving import accounts
from campaigns.leaving.my_data import account_zip
from campaigns.players import rates
from campaigns.players.requests import Request
from campaigns.web.downloads import download, file_stem
from campaigns.web.htmx import refusal_as_message
from campaigns.web.posts import posted


@require_safe
def export(request: Request) -> HttpResponse:
    rates.ZIPS.spend(request)
    name = f"levelbook-{file_stem(request.user.username, 'account')}.zip"
    return download(account_zip(request.user), "application/zip", name)


@sensitive_post_parameters("password")
def delete(request: Request) -> HttpResponse:
    user = request.user
    # allauth counts a wrong password here as a failed sign-in.
    form = ReauthenticateForm(posted(request), user=user)
    form.fields["password"].help_text = ""
    if form.is_valid():
        with refusal_as_message(request):
            accounts.delete_account(user=user)
            logout(request)
            messages.success(request, "Your account was deleted.")
            return redirect("account_login")
    context = {
        "form": form,
        "run_alone": accounts.run_alone_by(user),
        "is_only_owner": accounts.is_only_owner(user),
    }
    return render(request, "leaving/delete_account.html", context)
