"""Signing up through an invitation or owner link, which works even when open sign-up is off."""

from collections.abc import Callable
from typing import cast

from allauth.account.forms import SignupForm
from allauth.account.views import SignupView
from django.http import HttpRequest, HttpResponse

from campaigns.players.models import User


def sign_up_by_link(
    request: HttpRequest, template: str, *, on_signup: Callable[[User], None], next: str, **context: object
) -> HttpResponse:
    """Serve allauth's sign-up form. On success, pass the new user to `on_signup` and go to `next`."""
    view = _LinkSignupView.as_view(
        template_name=template, extra_context=context, on_signup=on_signup, success_url=next
    )
    return cast(HttpResponse, view(request))


class _LinkSignupView(SignupView):
    # `is_open` and `user` are undocumented. The adapter's public hook can't tell which link was followed.
    on_signup: Callable[[User], None] | None = None

    def is_open(self) -> bool:
        return True

    def form_valid(self, form: SignupForm) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        if self.user and self.on_signup:
            self.on_signup(self.user)
        return response
