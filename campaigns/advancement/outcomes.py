"""The messages that a player sees after submitting steps."""

from django.contrib import messages
from django.http import HttpRequest

from campaigns.approvals.models import Proposal
from campaigns.characters.models import Entry
from campaigns.common.forms import MAX_STORY


def show_outcome(request: HttpRequest, outcome: Entry | Proposal) -> None:
    if isinstance(outcome, Proposal):
        title = outcome.character.campaign.system.presentation.gm_title
        messages.success(request, f"Sent to the {title}. The sheet changes once it is approved.")
    else:
        lines = outcome.summary["lines"]
        messages.success(
            request, f"Done: {lines[0]}." if len(lines) == 1 else "Done. The sheet is up to date."
        )


def show_unsent_story(request: HttpRequest) -> None:
    """Repeat the story that was typed into a form that can't take it any more, so that it isn't lost."""
    if story := request.POST.get("story", "").strip():
        messages.info(request, f"This was not sent: “{story[:MAX_STORY]}”")
