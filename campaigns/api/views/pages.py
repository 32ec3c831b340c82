"""Reading and writing a campaign's pages."""

from typing import Annotated
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse
from ninja import Query, Router

from campaigns.api import answers, bodies
from campaigns.api.access import ANY_TOKEN
from campaigns.api.idempotency import OptionalKey, answer_once
from campaigns.api.paging import Limit
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.players.requests import Request
from campaigns.wiki.models import Page
from campaigns.wiki.operations import add_page

router = Router(tags=["Pages"])

PAGES = "/campaigns/{id:campaign_id}/pages"
# A place in the list: a page's key, a dash and its `title_key`. It outlasts that page.
After = Annotated[
    str | None, Query(pattern="^[0-9a-f]{32}-", description="The `next_after` of the answer before.")
]


@router.get(PAGES, response=answers.Pages, auth=ANY_TOKEN, summary="List a campaign's pages")
def list_pages(request: Request, campaign_id: int, after: After = None, limit: Limit = 20) -> answers.Pages:
    """List the pages by title, some at a time. Only a GM gets the secret pages and the secret parts."""
    seat = seat_for(request.user, campaign_id)
    pages = Page.objects.visible_to(seat).select_related("author").order_by("title_key", "key")
    if after:
        key, _, title_key = after.partition("-")
        pages = pages.filter(Q(title_key__gt=title_key) | Q(title_key=title_key, key__gt=UUID(key)))
    found = list(pages[: limit + 1])
    last = found[limit - 1] if len(found) > limit else None
    return answers.Pages(
        pages=[_page(seat, each) for each in found[:limit]],
        next_after=f"{last.key.hex}-{last.title_key}" if last else None,
    )


@router.post(PAGES, response=answers.Page, summary="Write a page")
def create_page(
    request: Request, campaign_id: int, body: bodies.NewPage, idempotency_key: OptionalKey = None
) -> HttpResponse:
    """Add a page. Its title must differ from those of the pages that you can read."""
    seat = seat_for(request.user, campaign_id, change=True, gm=body.secret)

    def write() -> answers.Page:
        page = add_page(
            campaign=seat.campaign,
            author=request.user,
            title=body.title,
            text=body.text,
            is_secret=body.secret,
        )
        return _page(seat, page)

    return answer_once(request, idempotency_key, body, write)


def _page(seat: Seat, page: Page) -> answers.Page:
    return answers.Page.of(
        page,
        id=page.key,
        secret=page.is_secret,
        secret_text=page.secret_text if seat.is_gm else None,
        author=page.author and page.author.username,
    )
