"""Reads a request's body, and refuses the JSON that no database or rule should meet."""

from codecs import BOM_UTF8

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic_core import from_json

from campaigns.api.errors import ApiError, Code
from campaigns.web.screening import length_of
from rules.engine.model import Json

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
# Past this, JSON's numbers aren't exact in every language.
MAX_NUMBER = 2**53


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> Json:
        if length_of(request) > MAX_BYTES:
            raise ApiError(Code.TOO_LARGE)
        try:
            # Unlike the standard library's parser, this one refuses half of a surrogate pair.
            body = from_json(request.body.removeprefix(BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            raise ApiError(Code.BAD_REQUEST, f"The body isn't JSON in UTF-8: {error}.") from None
        if not isinstance(body, dict):
            raise ApiError(Code.BAD_REQUEST, "The body must be a JSON object.")
        _check(body, depth=0)
        return body


def _check(value: object, depth: int) -> None:
    match value:
        case dict() | list() if depth == MAX_DEPTH:
            raise ApiError(Code.BAD_REQUEST, f"The body is nested more than {MAX_DEPTH} deep.")
        case dict() | list():
            for part in [*value, *value.values()] if isinstance(value, dict) else value:
                _check(part, depth + 1)
        case str() if "\0" in value:
            raise ApiError(Code.BAD_REQUEST, "The body has a text with a NUL character.")
        case int() | float() if abs(value) > MAX_NUMBER:
            raise ApiError(Code.BAD_REQUEST, f"The body has a number beyond ±{MAX_NUMBER:,}.")
