"""Signing up by a link, which works while the sign-up page itself is closed."""

from collections.abc import Callable
from typing import cast

from allauth.account.forms import SignupForm
from allauth.account.views import SignupView
from django.http import HttpRequest, HttpResponse

from campaigns.players.models import User


def sign_up_by_link(
    request: HttpRequest,
    *,
    template: str,
    context: dict[str, object],
    then: Callable[[User], object],
    next: str,
) -> HttpResponse:
    """Serve allauth's sign-up form. A new account is passed to `then`, and its person goes to `next`."""
    view = _LinkSignupView.as_view(template_name=template, extra_context=context, then=then, success_url=next)
    return cast(HttpResponse, view(request))


class _LinkSignupView(SignupView):
    # `is_open` and `user` are undocumented. The adapter's public hook can't tell which link was followed.
    then: Callable[[User], object] | None = None

    def is_open(self) -> bool:
        return True

    def form_valid(self, form: SignupForm) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        if self.user and self.then:
            self.then(self.user)
        return response
