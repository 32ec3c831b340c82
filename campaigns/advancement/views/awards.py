"""The form for one of the GM's steps."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaigns.advancement import awards
from campaigns.advancement.forms import AwardForm, StepForm
from campaigns.campaign.access import seat_for
from campaigns.characters.access import visible_characters
from campaigns.characters.models import Character
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep
from rules.engine.words import listing


def award(request: Request, campaign_id: int, step_key: str) -> HttpResponse:
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign, system = seat.campaign, seat.campaign.system
    if step_key not in system.awards:
        raise Http404
    kind = system.awards[step_key]
    active = list(visible_characters(seat).filter(status=Character.Status.ACTIVE))
    # A sent form may name someone whom the step no longer suits. The rule then says why it is refused.
    named = [each for each in active if str(each.pk) in request.POST.getlist("characters")]
    party = [each for each in active if each in named or kind.suits(each.sheet)]
    asked_for = [each for each in party if str(each.pk) == request.GET.get("for")]
    data = request.POST if request.method == "POST" else None
    ticked = asked_for or (party if kind.for_whole_party else [])
    form = AwardForm(party, data, initial={"characters": [each.pk for each in ticked]})
    step_form = StepForm(kind, data, _suggestions(asked_for or party))

    outlooks: list[awards.Outlook] = []
    if data is not None and not step_form.edited_rows and (step := step_form.step()) and form.is_valid():
        try:
            outlooks = _record(request, form, step)
        except Refusal as refusal:
            step_form.refuse(refusal)
        else:
            if not outlooks:
                messages.success(request, f"Done for {listing(map(str, form.chosen()))}: {step.describe()}.")
                return redirect(asked_for[0] if asked_for else campaign)
    context = {"seat": seat, "campaign": campaign, "form": form, "step_form": step_form, "outlooks": outlooks}
    return render(request, "advancement/award.html", context)


@transaction.atomic
def _record(request: Request, form: AwardForm, step: AnyStep) -> list[awards.Outlook]:
    """Record the award, unless it would break proposals that the GM hasn't been shown: return those."""
    party, key = form.chosen(), form.cleaned_data["key"]
    # A one-tap step has no preview. The proposals that it blocks go on waiting, and the queue says why.
    confirmed = step.one_tap or "anyway" in request.POST
    if not confirmed and not awards.is_recorded(party, key):
        outlooks = [awards.look_ahead(character, [step]) for character in party]
        if "approve_first" in request.POST:
            awards.approve_first(outlooks=outlooks, gm=request.user, shown=request.POST.getlist("shown"))
        elif breaking := [outlook for outlook in outlooks if outlook.breaks]:
            return breaking
    awards.award(
        awards=dict.fromkeys(party, (step,)), gm=request.user, key=key, story=form.cleaned_data["story"]
    )
    return []


def _suggestions(party: list[Character]) -> dict[str, list[str]]:
    """Every name that would be suggested for any of these characters."""
    merged: dict[str, dict[str, None]] = {}
    for character in party:
        for source, names in character.campaign.system.suggestions(character.sheet).items():
            merged.setdefault(source, {}).update(dict.fromkeys(names))
    return {source: list(names) for source, names in merged.items()}
