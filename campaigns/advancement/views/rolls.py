"""The pages of a rolled step: making its choices, and seeing the result."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.advancement import dice
from campaigns.advancement.forms import RealDiceForm, RollForm, StepForm, chooser_for, read_begun_step
from campaigns.advancement.outcomes import show_unsent_story
from campaigns.approvals.queue import try_steps
from campaigns.characters.access import CharacterAccess, character_for
from campaigns.characters.models import Entry
from campaigns.common.forms import cleaned_data_or_refuse, post_data
from campaigns.common.htmx import render_partial
from campaigns.players.requests import Request
from rules.engine.dice import AnyRolledStep, RolledStep
from rules.engine.refusals import Refusal


@never_cache
def choose(request: Request, character_id: int, type_name: str) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    character, campaign = access.character, access.character.campaign
    if (step_type := campaign.system.rules.rolls.get(type_name)) is None:
        raise Http404
    # The URL names what is rolled for, so that Back from the dice can't become the form for the next roll.
    if (occasion := request.GET.get("for")) != step_type.occasion(character.sheet) and (
        occasion or request.method != "POST"
    ):
        return _other_occasion(request, access, step_type)
    if "fresh_roll" in request.POST:
        dice.grant_fresh_roll(character=character, gm=request.user, step_type=step_type)
        messages.success(request, f"{character} gets a fresh roll.")
        return redirect(character)
    data = post_data(request)
    suggestions = campaign.system.presentation.suggestions(character.sheet)
    form = StepForm(step_type, data, suggestions, initial=read_begun_step(request.GET.get("begun", "")))
    draft = try_steps(access, ())
    form.use_library(chooser_for(draft))
    real_dice = RealDiceForm(step_type.dice(form.json()), data, check="real_dice" in request.POST)
    earlier = dice.earlier_roll(character, step_type)

    if data is not None and ("roll" in data or "real_dice" in data):
        try:
            if entry := _roll(request, access, step_type, form, real_dice, is_redo=earlier is not None):
                return redirect("rolled", character.pk, entry.number)
        except Refusal as refusal:
            form.refuse(refusal)
    context = {
        "form": form,
        "real_dice": real_dice,
        "roll_form": RollForm(initial={"seen": character.version, "story": request.POST.get("story", "")}),
        "earlier": earlier,
        "occasion": step_type.occasion(character.sheet),
        "sheet": character.sheet,
        "draft": draft,
        "layout": step_type.choosing_layout(character.sheet, campaign.ruleset.house, form.json()),
    }
    return render_partial(request, "advancement/choose.html", ["choices"], access.context() | context)


def _other_occasion(
    request: Request, access: CharacterAccess, step_type: type[AnyRolledStep]
) -> HttpResponse:
    """Say that the URL's occasion was rolled. If it wasn't, go to the form for the one that is due."""
    character, occasion = access.character, request.GET.get("for", "")
    entry = character.entries.filter(kept_roll__occasion=occasion, undone_by=None).first()
    if request.method == "POST":
        if not (entry and entry.story == request.POST.get("story", "").strip()):
            show_unsent_story(request)
        return redirect(request.get_full_path())
    if entry is None:
        query = request.GET.dict() | {"for": step_type.occasion(character.sheet)}
        return redirect(f"{request.path}?{urlencode(query)}")
    context = {"entry": entry, "occasion": occasion}
    return render(request, "advancement/already_rolled.html", access.context() | context)


def _roll(
    request: Request,
    access: CharacterAccess,
    step_type: type[AnyRolledStep],
    form: StepForm,
    real_dice: RealDiceForm,
    is_redo: bool,
) -> Entry | None:
    values = cleaned_data_or_refuse(RollForm(request.POST))
    if entry := access.character.entry_for_key(values["idempotency_key"]):
        return entry
    if not is_redo and (not form.names.check() or form.read(step_type.with_lowest_faces) is None):
        return None
    if real_dice.is_bound and not real_dice.is_valid():
        return None
    return dice.roll(
        character=access.character,
        author=request.user,
        step_type=step_type,
        choices=form.json(),
        faces=real_dice.cleaned_data if real_dice.is_bound else None,
        write_ins=form.names.write_ins(),
        **values,
    )


@require_safe
def rolled(request: Request, character_id: int, number: int) -> HttpResponse:
    access = character_for(request.user, character_id)
    character, system = access.character, access.character.campaign.system
    entry = get_object_or_404(character.entries.exclude(dice="").select_related("house_rules"), number=number)
    step = system.read_step(entry.steps[0])
    assert isinstance(step, RolledStep)
    before = character.load(character.entries.get(number=number - 1).sheet_json)
    context = {
        "entry": entry,
        "step": step,
        "sheet": character.load(entry.sheet_json),
        "layout": step.rolled_layout(before, system.read_house_rules(entry.house_rules.values)),
    }
    return render(request, "advancement/rolled.html", access.context() | context)
