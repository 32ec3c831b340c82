from functools import partial

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaigns.advancement import awards, change_previews
from campaigns.advancement.forms import AwardForm, StepForm
from campaigns.advancement.outcomes import show_awarded
from campaigns.advancement.pacing import pace_of
from campaigns.advancement.reviews import review_change
from campaigns.campaign.access import seat_for
from campaigns.campaign.open_forms import follow_game_change
from campaigns.characters.access import active_shared_sheets, visible_characters
from campaigns.characters.another_gm import left_to_another_gm
from campaigns.characters.ledger import recorded_with
from campaigns.characters.models import Character, CharacterQuerySet
from campaigns.characters.ticks import CharacterTicks
from campaigns.common.forms import form_with_input, post_data, read_id, refusal_on_form
from campaigns.library.loading import ruleset_with_library
from campaigns.library.picker import Chooser
from campaigns.library.write_ins import WriteIn
from campaigns.players.requests import Request
from rules.engine.forms import StepSpec
from rules.engine.rename_step import renameable_names
from rules.engine.renames import Renames, step_fields_after
from rules.engine.step import AnyStep


def award(request: Request, campaign_id: int, type_name: str) -> HttpResponse:
    """Give an award to some of the party or, if it is `?for=` a shared sheet, to sheets of that kind."""
    seat = seat_for(request.user, campaign_id, gm=True)
    campaign, shared = seat.campaign, active_shared_sheets(seat)
    shared_as = next((each.shared_as for each in shared if str(each.pk) == request.GET.get("for")), "")
    system = campaign.system_for(shared_as)
    if (spec := system.rules.award_specs.get(type_name)) is None:
        raise Http404
    data = post_data(request)
    of_kind = visible_characters(seat).active().filter(shared_as=shared_as)
    preselected = _preselected(request, of_kind, spec)
    own = [each.pk for each in preselected]
    own_left_out = [each for each in left_to_another_gm(seat) if each.shared_as == shared_as]
    ticks = CharacterTicks(
        of_kind,
        data,
        own=own,
        at_first=None if spec.step_type.for_whole_party and not own else own,
        suits=lambda each: each not in own_left_out and spec.step_type.is_meant_for(each.sheet),
        scope="to whom you can give this",
    )
    typed, game_changes = follow_game_change(
        campaign, data, rf"{spec.key}\.", partial(_field_after, spec), shared_as
    )
    step_form = StepForm(spec, typed, _suggestions(preselected or ticks.listed))
    # Opening a picker, or searching for a character, brings no errors.
    is_sent = data is not None and not (step_form.is_redraw or ticks.is_redraw)
    form = form_with_input(AwardForm, data, check=is_sent)
    sheets = [each.sheet for each in ticks.ticked or preselected or ticks.listed]
    chooser = Chooser(
        ruleset_with_library(campaign, shared_as), for_gm=True, sheet=sheets[0] if len(sheets) == 1 else None
    )
    step_form.use_library(chooser, sheets=sheets)
    context = seat.context() | {
        "form": form,
        "step_form": step_form,
        "ticks": ticks,
        "own_left_out": own_left_out,
        "game_changes": game_changes,
    }
    if type_name == system.extras.close_out.pacing_step:
        context["advice"] = pace_of(campaign, ticks.ticked if ticks.is_large else None).advice

    if is_sent and (step := step_form.step()) and form.is_valid():
        with refusal_on_form(step_form):
            chosen = ticks.chosen()
            if review := _record(request, form, chosen, step, step_form.names.write_ins()):
                return render(request, "advancement/award.html", context | review)
            show_awarded(request, chosen, form.cleaned_data["idempotency_key"])
            return redirect(preselected[0] if preselected else campaign)
    return render(request, "advancement/award.html", context)


def _preselected(request: Request, of_kind: CharacterQuerySet, spec: StepSpec) -> list[Character]:
    """Return the character whose sheet led here, unless the award is no longer meant for it."""
    if "for" not in request.GET:
        return []
    is_sent = request.GET["for"] in request.POST.getlist("characters")
    asked_for = of_kind.filter(pk=read_id(request.GET["for"]))
    return [each for each in asked_for if is_sent or spec.step_type.is_meant_for(each.sheet)]


def _field_after(spec: StepSpec, renames: Renames, path: str, text: str) -> tuple[str, str]:
    return path, step_fields_after(renames, spec.step_type, {path: text})[path]


def _record(
    request: Request, form: AwardForm, chosen: list[Character], step: AnyStep, write_ins: list[WriteIn]
) -> dict[str, object] | None:
    """Record the award, unless it would break proposals: then return a review for the GM to confirm."""
    party, idempotency_key = awards.same_for_each(chosen, step), form.cleaned_data["idempotency_key"]
    if recorded_with(party, idempotency_key):
        return None
    review = review_change(request, lambda: change_previews.preview_awards(party))
    needs_review = "approve_first" in request.POST or awards.needs_confirming(step, review.previews)
    if needs_review and not review.is_confirmed:
        return review.context
    awards.award(
        awards=party,
        gm=request.user,
        idempotency_key=idempotency_key,
        story=form.cleaned_data["story"],
        write_ins=write_ins,
    )
    return None


def _suggestions(party: list[Character]) -> dict[str, list[str]]:
    """Merge the name suggestions of all these characters, without duplicates."""
    merged: dict[str, dict[str, None]] = {}
    for character in party:
        system, sheet = character.system, character.sheet
        own = {
            **system.presentation.suggestions(sheet),
            "names": renameable_names(system.rules.catalog, sheet),
        }
        for source, names in own.items():
            merged.setdefault(source, {}).update(dict.fromkeys(names))
    return {source: list(names) for source, names in merged.items()}
