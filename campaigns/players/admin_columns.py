"""A column for the admin site's lists of rows that refer to an account."""

from collections.abc import Callable

from django.contrib import admin
from django.db.models import Model


def account_column(field: str) -> Callable[[Model], str]:
    """Return a column that shows the account in this field with its username, since names aren't unique."""

    @admin.display(description=field, ordering=field)
    def account(row: Model) -> str:
        user = getattr(row, field)
        return user.name_and_username if user else "-"

    return account
