"""The one place where a request's token is checked. Cookies count for nothing, so there is no CSRF."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from campaigns.api.errors import ApiError, Code
from campaigns.api.models import Token
from campaigns.api.tokens import find_token, note_use
from campaigns.players import rates


class PersonalToken(HttpBearer):
    def __init__(self, *, must_write: bool) -> None:
        super().__init__()
        self.must_write = must_write

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        found = find_token(token.strip())
        if found is None:
            rates.WRONG_TOKENS.spend(request)
            return None
        request.user = found.user
        rates.API_REQUESTS.spend(request)
        note_use(found)
        if self.must_write and not found.can_write:
            raise ApiError(Code.READ_ONLY_TOKEN)
        return found


# An endpoint needs the first unless it names the second.
WRITING_TOKEN = PersonalToken(must_write=True)
ANY_TOKEN = PersonalToken(must_write=False)
