"""A character's sheet, and its marks of play."""

import uuid

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.advancement.goals import progress_of
from campaigns.advancement.tools import tools_for
from campaigns.approvals.drafts import draft_of
from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters.access import Access, character_for
from campaigns.characters.forms import MarkForm
from campaigns.characters.marks import change_mark, marks_of
from campaigns.characters.models import Entry
from campaigns.characters.undoing import is_slip
from campaigns.handouts.paper import Paper
from campaigns.notices.live import live
from campaigns.players.requests import Request
from campaigns.speed.prepared import Prepared
from campaigns.web.htmx import refusal_as_message
from campaigns.widgets.plain import cleaned


@require_safe
@live
def sheet(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    context = access.context() | {"paper": Paper(access.character), "marks": marks_of(access.character)}
    if access.can_change:
        context |= _for_its_player(request, access)
    return render(request, "characters/sheet.html", context)


@Prepared
def _latest_entry(character_id: int) -> QuerySet[Entry]:
    return Entry.objects.filter(character=character_id).defer("sheet_json").order_by("-number")[:1]


def _for_its_player(request: Request, access: Access) -> dict[str, object]:
    character, system = access.character, access.character.campaign.system
    proposals = open_proposals(character)
    context: dict[str, object] = {"proposals": [each for each in proposals if not each.is_draft]}
    if character.is_new:
        context["answered"] = character.proposals.select_related("decider").last()
    if not character.is_active or character.campaign.is_archived:
        return context
    draft = try_steps(access, (), proposals)
    latest = next(_latest_entry(character.pk))
    return context | {
        "has_draft": bool(draft_of(character, request.user, proposals).steps_json),
        "slip": latest if is_slip(latest, character, request.user) else None,
        "tools": tools_for(system, [character]) if access.is_gm else (),
        "progress": progress_of(character, draft.holds.sheet_if_approved),
        "holds": draft.holds,
        "to_spend": draft.holds.to_spend,
        "draft": draft,
        "taking": {"url": reverse("take", args=[character.pk]), "seen": character.version},
        "form_key": uuid.uuid4(),
    }


@require_POST
def mark(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    with refusal_as_message(request):
        character = change_mark(
            character=access.character, actor=request.user, **cleaned(MarkForm(request.POST))
        )
        if request.htmx:
            marked = next(
                each for each in marks_of(character) if each.mark.key == request.POST["key"].strip()
            )
            return render(request, "characters/marks.html#mark", access.context() | {"marked": marked})
    return redirect(access.character)
