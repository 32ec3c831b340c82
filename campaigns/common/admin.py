"""What the apps' admin classes share."""

from django.http import HttpRequest


class ReadOnlyAdminMixin:
    """For rows that only the site's own operations may write."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
