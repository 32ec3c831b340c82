"""Signing in as one of the demo accounts."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.demo.roles import needs_password, offered_roles
from campaigns.players.models import User


@login_not_required
@require_POST
def take_role(request: HttpRequest) -> HttpResponse:
    if (name := request.POST.get("role", "")) not in offered_roles():
        raise Http404
    user = User.objects.filter(username=name, is_active=True, is_staff=False, is_superuser=False).first()
    if user is None or needs_password(request):
        messages.info(request, f"Sign in as {name}, with the password that the server printed for the demo.")
        return redirect("account_login")
    auth.login(request, user)
    return redirect("home")
