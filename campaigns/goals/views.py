"""Setting a goal on a copy of the sheet, seeing its route, and following it."""

import json

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.approvals.drafts import draft_of
from campaigns.approvals.queue import try_steps
from campaigns.characters.access import CharacterAccess, character_for
from campaigns.characters.sheet_page import is_submitted, render_sheet_form
from campaigns.common import rate_limits
from campaigns.common.forms import post_data
from campaigns.common.htmx import refusal_as_message
from campaigns.goals import operations, plans, wish_page
from campaigns.goals.goal_form import GoalForm
from campaigns.goals.progress import progress_of, reached_goals, saved_goal
from campaigns.notices.live import live
from campaigns.players.requests import Request
from rules.engine.model import Json
from rules.engine.refusals import Refusal

SENT_SEPARATELY = (
    "The steps that need approval are sent separately from the others. "
    "Finish these, then tap “Take the next steps” again for the rest."
)


def _access(request: Request, character_id: int) -> CharacterAccess:
    access = character_for(request.user, character_id, change=True)
    extras = access.character.system.extras
    if not (extras.planner or extras.wishing) or not access.character.is_active:
        raise Http404
    return access


@require_safe
@live
def show(request: Request, character_id: int) -> HttpResponse:
    access = _access(request, character_id)
    if access.character.system.extras.wishing:
        return wish_page.show(request, access)
    draft = try_steps(access, ())
    if (progress := progress_of(access.character, draft)) is None:
        return redirect("edit_goal", character_id)
    context = {
        "progress": progress,
        "plan": progress.plan,
        "counts_waiting": bool(draft.holds.applicable),
        "has_draft": bool(draft_of(access.character, request.user).steps_json),
    }
    return render(request, "goals/goal.html", access.context() | context)


def edit(request: Request, character_id: int) -> HttpResponse:
    access = _access(request, character_id)
    if access.character.system.extras.wishing:
        return wish_page.pin(request, access) if request.method == "POST" else wish_page.show(request, access)
    character, system = access.character, access.character.system
    data = post_data(request)
    form = GoalForm(access.seat, character.sheet, data, initial=None if data else _initial(access))
    context = access.context() | {"from_paper": True, "for_goal": True}

    if is_submitted(request, form) and (sheet := form.sheet()):
        rate_limits.PLANS.consume(request)
        try:
            planner = system.require_planner()
            goal_json = planner.to_lasting_goal(form.base, planner.goals.between(form.base, sheet))
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            context["plan"] = plans.plan_for(character, goal_json, try_steps(access, ()))
            if "keep" in request.POST:
                length = plans.steps_left(character, goal_json)
                operations.set_goal(
                    character=character, actor=request.user, goal_json=goal_json, length=length
                )
                return redirect("goal", character_id)
    return render_sheet_form(request, "goals/edit_goal.html", form, context)


def _initial(access: CharacterAccess) -> Json | None:
    """Return the saved goal as a whole sheet for the form, or None if there is no unmet goal."""
    character, system = access.character, access.character.system
    if (goal := saved_goal(character)) is None or reached_goals([goal]):
        return None
    try:
        exact = system.require_planner().to_exact_goal(character.sheet, goal.json)
        return plans.goal_sheet(system, character.sheet, exact).to_json()
    except Refusal:
        return None


@require_POST
def follow(request: Request, character_id: int) -> HttpResponse:
    access = _access(request, character_id)
    if access.character.system.extras.wishing:
        return wish_page.follow(request, access)
    if progress := progress_of(access.character, try_steps(access, ())):
        now = progress.plan.now
        begun = {"begun": json.dumps(now.begun)} if now.begun else None
        if roll := now.roll:
            return redirect(reverse("roll", args=[character_id, roll.step], query=begun))
        with refusal_as_message(request):
            operations.pick_next_steps(character=access.character, author=request.user, plan=progress.plan)
            if now.is_split_by_approval:
                messages.info(request, SENT_SEPARATELY)
            if now.free_choice:
                messages.info(request, f"Your choice: {now.free_choice}.")
                return redirect(reverse("level_up", args=[character_id], query=begun))
            return redirect(reverse("level_up", args=[character_id], query={"page": "review"}))
    return redirect("goal", character_id)


@require_POST
def drop(request: Request, character_id: int) -> HttpResponse:
    access = _access(request, character_id)
    if access.character.system.extras.wishing:
        return wish_page.unpin(request, access)
    operations.drop_goal(character=access.character, actor=request.user)
    return redirect(access.character)
