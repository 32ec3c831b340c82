"""The admin site's list of unsent emails, each with the mail server's reason."""

from datetime import datetime

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.common.admin import ReadOnlyAdminMixin
from campaigns.notices.models import Message


@admin.register(Message)
class EmailAdmin(ReadOnlyAdminMixin, admin.ModelAdmin[Message]):
    list_display = fields = ("recipient", "created_at", "attempts", "next_attempt", "failure")
    list_display_links = None
    list_select_related = ["notice__seat__user", "password_reset_for"]
    ordering = ["pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        """Leave out the posts for Discord, whose failures are on their campaigns' own pages."""
        return super().get_queryset(request).filter(webhook=None)

    def recipient(self, message: Message) -> str:
        user = message.notice.seat.user if message.notice else message.password_reset_for
        return user.username if user else ""

    @admin.display(ordering="due_at")
    def next_attempt(self, message: Message) -> datetime:
        return message.due_at
