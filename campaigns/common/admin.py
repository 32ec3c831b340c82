from django.http import HttpRequest


class ReadOnlyAdminMixin:
    """Makes a model read-only in the admin, for rows that only the site's operations may write."""

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
