"""The form for one of the GM's steps."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaigns.advancement import awards, outlooks, reviewing
from campaigns.advancement.close_out import game_sessions_since_pace
from campaigns.advancement.forms import AwardForm, StepForm
from campaigns.campaign.access import seat_for
from campaigns.characters.access import active_characters
from campaigns.characters.models import Character
from campaigns.players.requests import Request
from campaigns.web.posts import posted
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.words import join_words


def award(request: Request, campaign_id: int, step_key: str) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign, system = seat.campaign, seat.campaign.system
    if (kind := system.rules.awards.get(step_key)) is None:
        raise Http404
    # A sent form may name someone whom the step no longer suits. The rule then says why it is refused.
    named = request.POST.getlist("characters")
    party = [
        each for each in active_characters(seat) if str(each.pk) in named or kind.is_meant_for(each.sheet)
    ]
    asked_for = [each for each in party if str(each.pk) == request.GET.get("for")]
    ticked = asked_for or (party if kind.for_whole_party else [])
    data = posted(request)
    form = AwardForm(party, data, initial={"characters": [each.pk for each in ticked]})
    step_form = StepForm(kind, data, _suggestions(asked_for or party))
    context = seat.context() | {"form": form, "step_form": step_form}
    if step_key == system.extras.close_out.paced_by:
        context["advice"] = system.extras.close_out.advice(game_sessions_since_pace(campaign))

    if data is not None and not step_form.edited_rows and (step := step_form.step()) and form.is_valid():
        try:
            if review := _record(request, form, step):
                return render(request, "advancement/award.html", context | review)
        except Refusal as refusal:
            step_form.refuse(refusal)
        else:
            messages.success(request, f"Done for {join_words(map(str, form.chosen()))}: {step.describe()}.")
            return redirect(asked_for[0] if asked_for else campaign)
    return render(request, "advancement/award.html", context)


def _record(request: Request, form: AwardForm, step: AnyStep) -> dict[str, object] | None:
    """Record the award, unless it would break proposals: then return a review for the GM to confirm."""
    party, key = dict.fromkeys(form.chosen(), (step,)), form.cleaned_data["key"]
    if awards.is_recorded(party, key):
        return None
    preview = reviewing.look(request, lambda: outlooks.of_awards(party))
    breaks = any(outlook.breaks for outlook in preview)
    # A one-tap step is a passing state, such as a hold for a roll, which proposals outlast.
    needs_review = "approve_first" in request.POST or (breaks and not step.one_tap)
    if needs_review and not reviewing.is_confirmed(request, preview):
        return reviewing.review(preview)
    awards.award(awards=party, gm=request.user, key=key, story=form.cleaned_data["story"])
    return None


def _suggestions(party: list[Character]) -> dict[str, list[str]]:
    """Every name that would be suggested for any of these characters."""
    merged: dict[str, dict[str, None]] = {}
    for character in party:
        for source, names in character.campaign.system.presentation.suggestions(character.sheet).items():
            merged.setdefault(source, {}).update(dict.fromkeys(names))
    return {source: list(names) for source, names in merged.items()}
