"""The page on which one part of a game is edited, beside what it means and the sample character."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.campaign.models import Campaign
from campaigns.common.forms import post_data
from campaigns.editor import drafts
from campaigns.editor.access import editor_seat, game_in_play
from campaigns.editor.forms import groups, small_parts
from campaigns.editor.forms.base import PartForm
from campaigns.editor.models import GameDraft
from campaigns.editor.outline import HEADINGS, meanings_of, part_mistakes, part_url
from campaigns.editor.parts import ABOUT, WHOLE_GAME, apply_edit, parts_in
from campaigns.editor.sample import Sample
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal

FORMS = {
    form.section: form
    for form in (
        groups.GroupForm,
        small_parts.AboutForm,
        small_parts.AwardForm,
        small_parts.BalanceForm,
        small_parts.CheckForm,
        small_parts.DerivedForm,
        small_parts.OptionForm,
        small_parts.TextForm,
        small_parts.TrackForm,
    )
}
BUTTONS = ("keep", "own_rules", "move_up")


def part(request: Request, campaign_id: int, section: str) -> HttpResponse:
    """Keep the part if a button says so. Any other POST only shows what the typed values would mean."""
    seat = editor_seat(request.user, campaign_id)
    if section not in FORMS:
        raise Http404
    draft = drafts.draft_of(seat.campaign)
    form = _form(request, draft, section)
    seen = request.POST.get("seen", drafts.part_fingerprint(draft, section, form.was))
    tried, name = draft, form.was
    try:
        if "remove" in request.POST and section != ABOUT:
            drafts.remove_part(
                campaign=seat.campaign, gm=request.user, section=section, name=form.was, seen=seen
            )
            return redirect("game_editor", campaign_id)
        if request.method == "POST" and form.is_valid():
            if any(button in request.POST for button in BUTTONS):
                return redirect(_keep(request, seat.campaign, form, seen))
            tried, name = _as_typed(draft, form)
    except drafts.DraftChanged as refusal:
        form.add_error(None, str(refusal))
        seen = drafts.part_fingerprint(drafts.draft_of(seat.campaign), section, form.was)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    context = {
        "form": form,
        "seen": seen,
        "heading": HEADINGS[section],
        "meaning": meanings_of(tried).get((section, name)),
        "other_mistakes": _show_mistakes(form, tried, name),
        "sample": Sample(tried.game or draft.game or game_in_play(seat.campaign), post_data(request)),
        "is_outdated": tried.game is None,
        "is_first": form.was == next(iter(parts_in(draft.definition, section)), ""),
    }
    template = "editor/group.html" if isinstance(form, groups.GroupForm) else "editor/part.html"
    return render(request, template, seat.context() | context)


def _form(request: Request, draft: GameDraft, section: str) -> PartForm:
    name, data = WHOLE_GAME if section == ABOUT else request.GET.get("name", ""), post_data(request)
    if section == "groups" and "stat" in request.GET:
        if name not in parts_in(draft.definition, section):
            raise Http404
        return groups.StatForm(draft.definition, name, data, request.GET["stat"])
    return FORMS[section](draft.definition, name, data)


def _as_typed(draft: GameDraft, form: PartForm) -> tuple[GameDraft, str]:
    """Return an unsaved draft with the form's values, and the part's name in it."""
    edit = form.edit()
    definition = apply_edit(draft.definition, draft.campaign.house_rules, edit)
    return GameDraft(campaign=draft.campaign, definition=definition), edit.name


def _keep(request: Request, campaign: Campaign, form: PartForm, seen: str) -> str:
    """Keep the part, and return where to go: on to what the button asks for, or back to its mistakes."""
    if form.lacks_name:
        raise Refusal("Give it a name.")
    edit = form.edit()
    draft = drafts.keep_part(campaign=campaign, gm=request.user, edit=edit, seen=seen)
    name = edit.name
    if "move_up" in request.POST:
        drafts.move_part_up(campaign=campaign, gm=request.user, section=form.section, name=name)
    if stat := request.POST.get("own_rules"):
        return part_url(campaign.pk, form.section, name, edit.renamed_stats.get(stat, stat))
    if part_mistakes(draft, form.section, name):
        return part_url(campaign.pk, form.section, name, request.GET.get("stat", ""))
    if "stat" in request.GET:
        return part_url(campaign.pk, form.section, name)
    return reverse("game_editor", args=[campaign.pk], fragment=form.section)


def _show_mistakes(form: PartForm, draft: GameDraft, name: str) -> int:
    """Put this part's mistakes at their fields, and return how many the other parts have."""
    own = part_mistakes(draft, form.section, name)
    for path, message in own if form.is_bound else ():
        form.add_mistake(path, message)
    return len(draft.mistakes) - len(own)
