"""Token authentication for the API. Cookies are ignored, so no CSRF check is needed."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from campaigns.api.errors import ApiError, Code
from campaigns.api.models import Token
from campaigns.api.tokens import find_token, update_last_used
from campaigns.common import rate_limits


class PersonalToken(HttpBearer):
    def __init__(self, *, must_write: bool) -> None:
        super().__init__()
        self.must_write = must_write

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        found = find_token(token.strip())
        if found is None:
            rate_limits.WRONG_TOKENS.consume(request)
            return None
        request.user = found.user
        rate_limits.API_REQUESTS.consume(request)
        update_last_used(found)
        if self.must_write and not found.can_write:
            raise ApiError(Code.READ_ONLY_TOKEN)
        return found


# WRITING_TOKEN is the default. An endpoint that changes nothing passes `auth=ANY_TOKEN`.
WRITING_TOKEN = PersonalToken(must_write=True)
ANY_TOKEN = PersonalToken(must_write=False)
