"""Preview and confirm. A page that shows a preview has common/confirm_buttons.html, with its fingerprint."""

from django.http import HttpRequest


def reviewed_in(request: HttpRequest) -> str:
    """Return the fingerprint of the preview that the form's page showed, or "" if it showed none."""
    return request.POST.get("reviewed", "")


def asks_to_record(request: HttpRequest) -> bool:
    """Return whether the button that confirms a preview was pressed."""
    return "record" in request.POST
