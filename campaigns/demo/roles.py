"""The demo's accounts, which the sign-in page offers while `serve --demo` runs."""

import os
from datetime import timedelta
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest

# Each username, with its made-up name. The GM is first.
ACCOUNTS = {"gm": "Ruth", "player1": "Mina", "player2": "Theo", "player3": "Jonas", "player4": "Priya"}
# How far the demo's accounts are backdated.
JOINED_AGO = timedelta(weeks=6)
# An environment variable, because worker processes inherit those on every operating system.
DEMO_ENV_VAR = "SERVING_THE_DEMO"


def offer_roles() -> None:
    os.environ[DEMO_ENV_VAR] = "1"


def offered_roles() -> dict[str, str]:
    return ACCOUNTS if DEMO_ENV_VAR in os.environ else {}


def needs_password(request: HttpRequest) -> bool:
    """Return False only for a request from the server's own machine. A proxy also connects from loopback."""
    is_forwarded = any("forwarded" in name.lower() for name in request.headers)
    return (
        bool(settings.PUBLIC_URL) or is_forwarded or not ip_address(request.META["REMOTE_ADDR"]).is_loopback
    )


def context_processor(request: HttpRequest) -> dict[str, object]:
    return {"demo_roles": offered_roles()}
