"""What every page of creation shares: the row of stages, Back and Next, and the sheet so far."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.characters.models import Character
from campaigns.creation.progress import REVIEW, Creation
from campaigns.players.requests import Request
from rules.engine.creation import StageProgress

# The name of the buttons that lead to another page. Their value is its key, or a direction.
GO = "go"
BACK, NEXT = ":back", ":next"


def render_page(
    request: Request, creation: Creation, key: str, template: str, context: Mapping[str, object]
) -> HttpResponse:
    """Draw the page with this key. Its template extends creation/base.html."""
    if (page := creation.page(key)) is None:
        return redirect(creation.url_of(creation.page_to_resume))
    if request.method == "POST":
        _remember(creation, page)
    pages = creation.pages
    index = pages.index(page)
    frame = {
        "creation": creation,
        "stage": page,
        "number": index + 1,
        "previous": pages[index - 1] if index else None,
        "next": None if page is REVIEW else pages[index + 1],
    }
    return render(request, template, creation.access.context() | frame | dict(context))


def is_leaving(request: Request) -> bool:
    """Return whether Back, Next or one of the row of stages was pressed."""
    return GO in request.POST


def leave_page(request: Request, creation: Creation, key: str) -> HttpResponse:
    """Go from the page with this key to the one that was asked for. Save the page's input first.

    Back and Next are worked out here, since that input may have added a stage or removed one.
    """
    wanted, pages = request.POST.get(GO, NEXT), creation.pages
    page = creation.page(wanted)
    if wanted in (BACK, NEXT) and (present := creation.page(key)):
        index = pages.index(present) + (1 if wanted == NEXT else -1)
        page = pages[max(0, min(index, len(pages) - 1))]
    page = page or creation.page_to_resume
    _remember(creation, page)
    return redirect(creation.url_of(page))


def _remember(creation: Creation, page: StageProgress) -> None:
    character = creation.character
    if creation.can_edit and not creation.is_counter_offer and character.creation_stage != page.key:
        Character.objects.filter(pk=character.pk).update(creation_stage=page.key)
