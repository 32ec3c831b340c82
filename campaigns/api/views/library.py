"""Reading a campaign's library, and importing rows into it."""

from typing import Annotated

from ninja import Field, Query, Router, Schema

from campaigns.api import answers
from campaigns.api.access import ANY_TOKEN
from campaigns.api.errors import ApiError, Code
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.common import rate_limits
from campaigns.library.loading import library_of
from campaigns.library.scopes import find_sheet_or_404
from campaigns.players.requests import Request
from campaigns.transfer.library_import import import_library_file
from rules.engine.limits import FileTooLarge

router = Router(tags=["Library"])
LIBRARY = "/campaigns/{id:campaign_id}/library"
SharedAs = Annotated[str, Query(description="A kind of shared sheet, for that kind's own library.")]
FILE_BODY = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


class ImportOptions(Schema):
    kind: str = Field("", description="The kind of every row, for a file with no column of kinds.")
    ignore: list[str] = Field([], description="A column to leave out, or words that mark no secret.")


@router.get(LIBRARY, response=answers.Library, auth=ANY_TOKEN, summary="Read a library")
def get_library(request: Request, campaign_id: int, shared_as: SharedAs = "") -> answers.Library:
    """List the rows, by kind and then by name. Only a GM gets the secret ones."""
    seat = seat_for(request.user, campaign_id)
    return _library(seat, find_sheet_or_404(seat.campaign, shared_as))


@router.post(
    f"{LIBRARY}/import",
    response=answers.ImportedLibrary,
    summary="Import rows",
    openapi_extra={"requestBody": FILE_BODY},
)
def import_library(
    request: Request, campaign_id: int, options: Query[ImportOptions], shared_as: SharedAs = ""
) -> answers.ImportedLibrary:
    """Add and update rows, as a GM, all or nothing. The body is the bytes of a CSV file or a workbook."""
    seat = seat_for(request.user, campaign_id, gm=True)
    shared_as = find_sheet_or_404(seat.campaign, shared_as)
    rate_limits.LIBRARY_IMPORTS.consume(request)
    try:
        importer = import_library_file(
            campaign=seat.campaign,
            gm=request.user,
            contents=request.body,
            shared_as=shared_as,
            **options.model_dump(),
        )
    except FileTooLarge as too_large:
        raise ApiError(Code.TOO_LARGE, str(too_large)) from None
    seat.campaign.refresh_from_db(fields=["library_version"])
    return answers.ImportedLibrary(
        items=_library(seat, shared_as).items,
        ignored_columns=[column.heading for column in importer.left_out],
        ignored_sheets=[each.name for each in importer.sheets if each.name != importer.rows[0].sheet],
    )


def _library(seat: Seat, shared_as: str) -> answers.Library:
    rows = library_of(seat.campaign, shared_as).rows_as_shown(with_secrets=seat.is_gm)
    return answers.Library(items=[answers.LibraryRow(**row._asdict()) for row in rows])
