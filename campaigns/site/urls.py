from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, register_converter

from campaigns.common import try_again_page
from campaigns.server import views


class IdConverter:
    """Matches a row's id. A longer number would overflow the database's integers, so it gets a 404."""

    regex = "[0-9]{1,18}"
    to_python = staticmethod(int)
    to_url = staticmethod(str)


register_converter(IdConverter, "id")

admin.site.site_header = admin.site.site_title = "Levelbook admin"
# The admin site signs in through allauth, and so shares its rate limits.
admin.site.login = login_not_required(secure_admin_login(admin.site.login))  # type: ignore[method-assign]

handler400 = views.bad_request
handler429 = try_again_page.too_many_tries
handler500 = views.server_error_page

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("campaigns.pages.urls")),
    path("", include("campaigns.players.urls")),
    path("", include("campaigns.campaign.urls")),
    path("", include("campaigns.notices.urls")),
    path("", include("campaigns.characters.urls")),
    path("", include("campaigns.schedule.urls")),
    path("", include("campaigns.approvals.urls")),
    path("", include("campaigns.advancement.urls")),
    path("", include("campaigns.creation.urls")),
    path("", include("campaigns.goals.urls")),
    path("", include("campaigns.play.urls")),
    path("", include("campaigns.party.urls")),
    path("", include("campaigns.wiki.urls")),
    path("", include("campaigns.transfer.urls")),
    path("", include("campaigns.game_editor.urls")),
    path("", include("campaigns.membership.urls")),
    path("", include("campaigns.api.urls")),
    path("", include("campaigns.deletion.urls")),
    path("", include("campaigns.demo.urls")),
]
