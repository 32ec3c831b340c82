from collections.abc import Iterator

from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, include, path

from campaigns.api import errors
from campaigns.api.access import WRITING_TOKEN
from campaigns.api.document import Api
from campaigns.api.parsing import BodyParser
from campaigns.api.views import (
    campaigns,
    characters,
    dice,
    game_sessions,
    level_up,
    library,
    pages,
    party,
    proposals,
    reference,
    tokens,
)
from campaigns.common.request_checks import allow_upload
from campaigns.common.spreadsheets import MAX_FILE_BYTES
from campaigns.common.thread_pools import Pool, use_pool
from campaigns.game_editor.game_sources import GameFileField

api = Api(
    title="Levelbook API",
    version="1",
    description="Make characters, read sheets, level up, award and approve, by the same rules as the pages.",
    auth=WRITING_TOKEN,
    parser=BodyParser(),
    openapi_url=None,
    docs_url=None,
)
for views in (campaigns, game_sessions, party, pages, library, characters, dice, level_up, proposals):
    api.add_router("", views.router)
for exception_class in errors.HANDLED_EXCEPTIONS:
    api.add_exception_handler(exception_class, errors.error_response)

# By URL name, since django-ninja hides an endpoint's decorators. The first two POSTs change nothing.
OTHER_POOLS = {
    level_up.preview.__name__: use_pool(Pool.READS, method="POST"),
    level_up.plan.__name__: use_pool(Pool.READS, method="POST"),
    characters.export.__name__: use_pool(Pool.DOWNLOADS, method="GET"),
    library.import_library.__name__: allow_upload(MAX_FILE_BYTES),
    # A path's methods share the view of its first. This is for the POST, which may hold a game file.
    campaigns.list_campaigns.__name__: allow_upload(GameFileField.max_bytes),
}


def _endpoints() -> Iterator[URLPattern]:
    """Yield the endpoints, which need a token and not a sign-in, without django-ninja's empty root view.

    django-ninja has no setting for any of this, so it reads the undocumented contents of `api.urls`.
    """
    for each in api.urls[0]:
        if isinstance(each, URLPattern) and each.name != "api-root":
            view = login_not_required(each.callback)
            if each.name in OTHER_POOLS:
                view = OTHER_POOLS[each.name](view)
            yield path(str(each.pattern), view)


urlpatterns = [
    path("api/", reference.page, {"api": api}, name="api_reference"),
    path("api/openapi.json", reference.document, {"api": api}, name="api_document"),
    path("api/", include(list(_endpoints()))),
    path("accounts/tokens/", tokens.tokens, name="tokens"),
    path("accounts/tokens/<id:token_id>/revoke/", tokens.revoke, name="revoke_token"),
]
