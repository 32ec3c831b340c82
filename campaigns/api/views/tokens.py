"""A person's own tokens."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.api.forms import TokenForm
from campaigns.api.tokens import create_token
from campaigns.common.forms import post_data, refusal_on_form
from campaigns.common.repeated_posts import run_once
from campaigns.players.requests import Request

SHOWN_ONCE = "The token was made, and is shown only once. If you missed it, revoke it and make another."


@never_cache
def tokens(request: Request) -> HttpResponse:
    """List and create tokens. Show a new secret without a redirect, so that it is never stored."""
    form, secret = TokenForm(post_data(request)), None
    if form.is_valid():
        with refusal_on_form(form, "name"):
            secret = run_once(request, create_token, user=request.user, **form.cleaned_data)
            if secret is None:
                form.add_error(None, SHOWN_ONCE)
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.order_by("-pk")}
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: Request, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token {token} no longer works.")
    return redirect("tokens")
