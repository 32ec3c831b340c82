"""Proposals on the admin site. Its actions call the same functions as the queue."""

from collections.abc import Callable

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from campaigns.approvals import decisions
from campaigns.approvals.forms import RejectForm, RevisionForm
from campaigns.approvals.models import Proposal
from campaigns.common.admin import ReadOnlyAdminMixin
from campaigns.common.forms import cleaned_data_or_refuse, read_id_pairs
from campaigns.players.admin import account_column
from rules.engine.refusals import Refusal


class ReasonForm(ActionForm):
    # ActionForm is undocumented, but nothing else puts a field beside the admin's menu of actions.
    reason = forms.CharField(label="Reason, to reject:", required=False)


@admin.register(Proposal)
class ProposalAdmin(ReadOnlyAdminMixin, admin.ModelAdmin[Proposal]):
    list_display = [
        "character",
        "what",
        account_column("author"),
        "status",
        "sent_at",
        "claimant",
        account_column("decider"),
    ]
    list_filter = ["status", "character__campaign__game", "sent_at"]
    list_select_related = [
        "character__campaign",
        "character__player",
        "author",
        "decider",
        "claimant__user",
        "claimant__campaign",
    ]
    search_fields = ["character__name", "character__campaign__name", "author__username", "story"]
    action_form = ReasonForm
    actions = ["approve", "reject"]
    view_on_site = False

    def what(self, proposal: Proposal) -> str:
        """Show the picks, with a hidden field that tells the actions which revision those were."""
        shown = '{}<input type="hidden" name="shown" value="{}.{}">'
        return format_html(shown, "; ".join(proposal.lines), proposal.pk, proposal.revision)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Proposal]:
        return super().get_queryset(request).exclude(status=Proposal.Status.DRAFT)

    @admin.action(description="Approve the selected proposals")
    def approve(self, request: HttpRequest, queryset: QuerySet[Proposal]) -> None:
        self._decide(request, queryset, decisions.approve, RevisionForm)

    @admin.action(description="Reject the selected proposals")
    def reject(self, request: HttpRequest, queryset: QuerySet[Proposal]) -> None:
        self._decide(request, queryset, decisions.reject, RejectForm)

    def _decide(
        self,
        request: HttpRequest,
        queryset: QuerySet[Proposal],
        decide: Callable[..., Proposal],
        form: type[RevisionForm],
    ) -> None:
        shown = dict(read_id_pairs(request.POST.getlist("shown")))
        for proposal in queryset.order_by("sent_at", "pk"):
            try:
                if proposal.pk not in shown:
                    raise Refusal("It wasn't on the page that you saw, so it wasn't decided.")
                values = cleaned_data_or_refuse(form(request.POST.dict() | {"revision": shown[proposal.pk]}))
                decided = decide(proposal=proposal, gm=request.user, **values)
            except (Refusal, PermissionDenied) as refusal:
                self.message_user(request, f"{proposal}: {refusal}", messages.ERROR)
            else:
                self.message_user(request, f"{proposal}: {decided.status}. {decided.reason}")
