"""A character's sheet."""

import uuid

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.advancement.tools import tools_for
from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters.access import character_for
from campaigns.players.requests import Request


@require_safe
def sheet(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    character = access.character
    context = access.context() | {"sheet": character.sheet}
    if access.can_change:
        proposals = open_proposals(character)
        drafts = [each for each in proposals if each.is_draft and each.author_id == request.user.pk]
        context |= {
            "proposals": [each for each in proposals if not each.is_draft],
            "has_draft": any(draft.steps_json for draft in drafts),
        }
        if character.is_new:
            context["answered"] = character.proposals.select_related("decider").last()
        if character.is_active:
            draft = try_steps(access, (), proposals)
            system = character.campaign.system
            context |= {
                "tools": tools_for(system, [character]) if access.is_gm else (),
                "holds": draft.holds,
                "to_spend": system.to_spend(draft.holds.ahead, draft.house),
                "offers": system.sheet_offers(draft),
                "taking": {
                    "url": reverse("take", args=[character.pk]),
                    "csrf_token": get_token(request),
                    "key": uuid.uuid4(),
                    "seen": character.version,
                },
            }
    return render(request, "characters/sheet.html", context)
