from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse

from campaigns.players.addresses import link_to_share
from campaigns.players.links import reset_path
from campaigns.players.models import User


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    list_display = ["username", "email", "is_active", "is_superuser", "date_joined", "last_login"]
    list_filter = ["is_active", "is_superuser", "date_joined"]
    actions = ["make_reset_links"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Forbid it here. Users delete their own accounts, on a page that checks what is left behind."""
        return False

    @admin.action(description="Make a password reset link", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> TemplateResponse:
        context = {
            **self.admin_site.each_context(request),
            "title": "Password reset links",
            "links": [(user, link_to_share(request, reset_path(user))) for user in queryset],
        }
        return TemplateResponse(request, "players/reset_links.html", context)
