from collections.abc import Callable
from typing import Any

# Imported first, since it registers EmailAddress, which this file registers again.
import allauth.account.admin  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse

from campaigns.common.admin import ReadOnlyAdminMixin
from campaigns.players.addresses import link_to_share
from campaigns.players.emails import set_email
from campaigns.players.forms import AccountAdminForm
from campaigns.players.links import reset_path
from campaigns.players.models import User


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    form = AccountAdminForm
    list_display = ["username", "name", "email", "is_active", "is_superuser", "date_joined", "last_login"]
    list_filter = ["is_active", "is_superuser", "date_joined"]
    actions = ["make_reset_links"]

    @admin.display(ordering="first_name")
    def name(self, user: User) -> str:
        return user.first_name

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Forbid it here. Users delete their own accounts, on a page that checks what is left behind."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        set_email(user=obj, email=obj.email)

    @admin.action(description="Make a password reset link", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> TemplateResponse:
        context = {
            **self.admin_site.each_context(request),
            "title": "Password reset links",
            "links": [(user, link_to_share(request, reset_path(user))) for user in queryset],
        }
        return TemplateResponse(request, "players/reset_links.html", context)


admin.site.unregister(EmailAddress)


@admin.register(EmailAddress)
class EmailAddressAdmin(ReadOnlyAdminMixin, admin.ModelAdmin[EmailAddress]):
    """allauth's copy of the addresses. It keeps its URL, but isn't listed: edit them on the accounts."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False


def account_column(field: str) -> Callable[[Model], str]:
    """Return a column that shows the account in this field with its username, since names aren't unique."""

    @admin.display(description=field, ordering=field)
    def account(row: Model) -> str:
        user = getattr(row, field)
        return user.name_and_username if user else "-"

    return account
