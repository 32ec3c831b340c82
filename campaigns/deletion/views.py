"""Downloading your data, archiving a campaign, and deleting an account, a campaign, a character or a page."""

from uuid import UUID

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from campaigns.campaign.access import seat_for
from campaigns.characters.access import character_for
from campaigns.common import rate_limits
from campaigns.common.downloads import file_stem, zip_response
from campaigns.common.forms import post_data
from campaigns.common.htmx import refusal_as_message
from campaigns.common.thread_pools import Pool, use_pool
from campaigns.deletion import accounts, operations
from campaigns.deletion.forms import ConfirmNameForm
from campaigns.deletion.personal_data import account_files
from campaigns.players.requests import Request
from campaigns.wiki.models import Page


@use_pool(Pool.DOWNLOADS, method="GET")
@require_safe
def export_account(request: Request) -> StreamingHttpResponse:
    rate_limits.ZIPS.consume(request)
    name = f"levelbook-{file_stem(request.user.username, 'account')}.zip"
    return zip_response(account_files(request.user), name)


@sensitive_post_parameters("password")
def delete_account(request: Request) -> HttpResponse:
    user = request.user
    # The form is undocumented, but it alone counts a wrong password as a failed sign-in on this same page.
    form = ReauthenticateForm(post_data(request), user=user)
    form.fields["password"].help_text = ""
    if form.is_valid():
        with refusal_as_message(request):
            accounts.delete_account(user=user)
            logout(request)
            messages.success(request, "Your account was deleted.")
            return redirect("account_login")
    context = {
        "form": form,
        "sole_gm_campaigns": accounts.campaigns_with_only_gm(user),
        "is_only_owner": accounts.is_only_owner(user),
    }
    return render(request, "deletion/delete_account.html", context)


def archive(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    if request.method == "POST":
        operations.set_archived(
            campaign=seat.campaign, gm=request.user, archived="bring_back" not in request.POST
        )
        return redirect(seat.campaign)
    return render(request, "deletion/archive.html", seat.context())


def delete_campaign(request: Request, campaign_id: int) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True, even_archived=True)
    form = ConfirmNameForm(seat.campaign.name, post_data(request))
    if form.is_valid():
        operations.delete_campaign(campaign=seat.campaign, gm=request.user)
        messages.success(request, f"{seat.campaign} was deleted.")
        return redirect("home")
    return render(request, "deletion/delete_campaign.html", seat.context() | {"form": form})


def delete_character(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    operations.require_may_delete(access)
    character = access.character
    form = ConfirmNameForm(character.name, post_data(request))
    if form.is_valid():
        operations.delete_character(character=character, actor=request.user)
        messages.success(request, f"{character} was deleted.")
        return redirect(character.campaign)
    return render(request, "deletion/delete_character.html", access.context() | {"form": form})


@require_POST
def erase_page(request: Request, campaign_id: int, page_key: UUID) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    page = get_object_or_404(Page.objects.restorable_by(seat), key=page_key)
    with refusal_as_message(request):
        operations.erase_page(page=page, gm=request.user)
        messages.success(request, f"You deleted {page} for good.")
    return redirect("deleted_pages", campaign_id)
