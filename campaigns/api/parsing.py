"""The parser for request bodies. It refuses JSON that the database or the rules can't handle safely."""

from codecs import BOM_UTF8

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic_core import from_json

from campaigns.api.errors import ApiError, Code
from campaigns.common.json_checks import check_json
from campaigns.common.request_checks import content_length, max_file_bytes
from rules.engine.model import Json
from rules.engine.refusals import Refusal

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
# Past this, JSON's numbers aren't exact in every language.
MAX_NUMBER = 2**53


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> Json:
        view = request.resolver_match and request.resolver_match.func
        if content_length(request) > MAX_BYTES + max_file_bytes(view):
            raise ApiError(Code.TOO_LARGE)
        try:
            # Unlike the standard library's parser, this one refuses half of a surrogate pair.
            body = from_json(request.body.removeprefix(BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            raise ApiError(Code.BAD_REQUEST, f"The body isn't JSON in UTF-8: {error}.") from None
        if not isinstance(body, dict):
            raise ApiError(Code.BAD_REQUEST, "The body must be a JSON object.")
        try:
            check_json(body, "The body", max_depth=MAX_DEPTH, max_number=MAX_NUMBER)
        except Refusal as refusal:
            raise ApiError(Code.BAD_REQUEST, str(refusal)) from None
        return body
