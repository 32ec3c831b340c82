"""What every page's template knows about the site."""

from django.conf import settings
from django.http import HttpRequest

from rules.systems import SYSTEMS


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "systems": SYSTEMS.values(),
        "game_stylesheets": [f"{prefix}/style.css" for prefix, _ in settings.STATICFILES_DIRS],
        "open_signup": settings.OPEN_SIGNUP,
    }
