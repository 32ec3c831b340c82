"""The API's errors. Every error under /api/ has the same shape: a stable code and a message."""

from collections.abc import Sequence
from enum import Enum

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from campaigns.common.rate_limits import RateLimited
from campaigns.common.stale_forms import Stale
from campaigns.library.files import RowsRefused
from rules.engine.model import ERROR_MESSAGES
from rules.engine.refusals import Malformed, Problem, Refusal

ROOT = "/api/"
JSON = "application/json"


class Code(Enum):
    """An HTTP status and a default message. The first code listed for a status is that status's default."""

    BAD_REQUEST = 400, "The request can't be read."
    UNAUTHORIZED = 401, "Send a token that is still valid, as “Authorization: Bearer TOKEN”."
    FORBIDDEN = 403, "Your seat in this campaign doesn't allow that."
    READ_ONLY_TOKEN = 403, "This token is read-only. Make one that can make changes."
    NOT_FOUND = 404, "There is nothing here that you can see."
    METHOD_NOT_ALLOWED = 405, "This path doesn't take that method. The Allow header lists those it takes."
    STALE = 409, "The character or the proposal has changed since you read it."
    KEY_REUSED = 409, "This Idempotency-Key was used for a different request. Send a new one."
    BREAKS_PROPOSALS = 409, "After this award a waiting proposal would no longer apply."
    TOO_LARGE = 413, "The body is larger than 1 MB, a library's file than 5 MB, or a game file than 8 MB."
    INVALID = 422, "A field is missing, unknown or wrong."
    REFUSED = 422, "The rules don't allow that."
    RATE_LIMITED = 429, "There have been too many requests. Wait, then try again."
    SERVER_ERROR = 500, "Something went wrong on the site."
    UNAVAILABLE = 503, "The site can't answer just now. Wait, then try again."

    def __init__(self, status: int, sentence: str) -> None:
        self.status, self.sentence = status, sentence

    @classmethod
    def for_status(cls, status: int) -> "Code":
        fallback = cls.BAD_REQUEST if status < 500 else cls.SERVER_ERROR
        return next((code for code in cls if code.status == status), fallback)

    def __str__(self) -> str:
        return self.name.lower()


class RefusedRow(BaseModel):
    row: int = Field(description="As a spreadsheet numbers it, from 1.")
    reason: str


class Error(BaseModel):
    code: str = Field(description="For programs. A code never changes its meaning.")
    message: str = Field(description="A sentence for people. Its wording may change.")
    rows: list[RefusedRow] = Field(default=[], description="Only for an import: each row that was refused.")


class ApiError(Exception):
    def __init__(self, code: Code, message: str = "", rows: Sequence[RefusedRow] = ()) -> None:
        super().__init__(message or code.sentence)
        self.code, self.rows = code, list(rows)

    def body(self) -> str:
        return Error(code=str(self.code), message=str(self), rows=self.rows).model_dump_json(
            exclude_defaults=True
        )


# What an endpoint may raise. Anything else is left to Django, and then to `JsonErrorMiddleware`.
HANDLED_EXCEPTIONS = (ApiError, Refusal, PermissionDenied, RateLimited, HttpError, ValidationError)


def error_response(request: HttpRequest, error: object) -> HttpResponse:
    api_error = _to_api_error(error)
    headers = {"WWW-Authenticate": "Bearer"} if api_error.code is Code.UNAUTHORIZED else {}
    if isinstance(error, RateLimited):
        headers["Retry-After"] = str(error.seconds)
    return HttpResponse(api_error.body(), status=api_error.code.status, content_type=JSON, headers=headers)


def _to_api_error(error: object) -> ApiError:
    match error:
        # django-ninja wraps whatever its parser raises.
        case (ApiError() as api_error) | HttpError(__cause__=ApiError() as api_error):
            return api_error
        case HttpError():
            return ApiError(Code.for_status(error.status_code))
        case ValidationError():
            return _to_api_error(Malformed("The request isn't well-formed", _problems(error)))
        case RowsRefused():
            return ApiError(
                Code.INVALID,
                str(error),
                [RefusedRow(row=each.row.number, reason=each.reason) for each in error.faults],
            )
        case RateLimited():
            return ApiError(Code.RATE_LIMITED, str(error))
        case PermissionDenied():
            return ApiError(Code.FORBIDDEN, str(error))
        case Stale():
            return ApiError(Code.STALE, str(error))
        case _:
            return ApiError(Code.INVALID if isinstance(error, Malformed) else Code.REFUSED, str(error))


def _problems(error: ValidationError) -> list[Problem]:
    """Convert the errors. Drop the source from each `loc` and, for a body, the view's argument name too."""
    messages = ERROR_MESSAGES | {
        "list_type": "must be a list",
        "int_type": "must be a whole number",
        "datetime_type": "must be a date and a time, such as 2031-01-09T19:00:00+01:00",
        "timezone_aware": "must have a time and its offset from UTC, such as 2031-01-09T19:00:00+01:00",
    }
    return [
        Problem(
            (each["loc"][2:] or ("the body",)) if each["loc"][0] == "body" else each["loc"][1:],
            messages.get(each["type"], f"is wrong ({each['msg']})"),
        )
        for each in error.errors
    ]


class JsonErrorMiddleware(MiddlewareMixin):
    """Turns the API's other errors into JSON: an unknown path, a wrong method, a crash."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_error = request.path_info.startswith(ROOT) and response.status_code >= 400
        if is_error and response["Content-Type"] != JSON:
            response.content = ApiError(Code.for_status(response.status_code)).body()
            response["Content-Type"], response["Content-Length"] = JSON, len(response.content)
        return response
