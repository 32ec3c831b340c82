"""The page on which one part of a game is edited, beside what it means and the sample character."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.campaign.models import Campaign
from campaigns.common.forms import post_data
from campaigns.game_editor import drafts
from campaigns.game_editor.access import editor_seat, game_in_play
from campaigns.game_editor.forms import groups, small_parts
from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.models import GameDraft
from campaigns.game_editor.outline import HEADINGS, meanings_of, part_mistakes, part_url
from campaigns.game_editor.parts import (
    ABOUT,
    WHOLE_GAME,
    address_of,
    first_known,
    part_at,
    parts_in,
    stats_of,
)
from campaigns.game_editor.sample import Sample
from campaigns.game_editor.versions import DraftVersion, renames_since, seen_version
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
    campaign, draft = seat.campaign, drafts.draft_of(seat.campaign)
    seen, error = seen_version(request, campaign, DraftVersion.of(draft))
    form = _form(request, campaign, seen, section)
    tried, name, reviewed = draft, form.was, request.POST.get("reviewed", "")
    is_removal = "remove" in request.POST and section != ABOUT and bool(form.was)
    try:
        if error:
            raise error
        if is_removal:
            drafts.remove_part(
                campaign=campaign, gm=request.user, section=section, name=name, seen=seen, reviewed=reviewed
            )
            messages.success(request, f"You removed {name} from the draft.")
            return redirect("game_editor", campaign_id)
        if request.method == "POST" and form.is_valid():
            if any(button in request.POST for button in BUTTONS):
                return redirect(_keep(request, campaign, form, seen, reviewed))
            tried, name = drafts.try_part(draft, form.edit(), seen)
    except drafts.DraftClash as clash:
        cure = "Remove it again to drop that too." if is_removal else "Keep it again to replace that."
        form.add_error(None, clash.in_words(form.label_at, cure))
        reviewed = clash.fingerprint
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    context = {
        "form": form,
        "seen": "" if error else seen.to_field(campaign),
        "reviewed": reviewed,
        "heading": HEADINGS[section],
        "meaning": meanings_of(tried).get((section, name)),
        "other_mistakes": _show_mistakes(form, tried, name),
        "sample": Sample(tried.game or draft.game or game_in_play(campaign), post_data(request)),
        "is_outdated": tried.game is None,
        "is_first": form.was == next(iter(parts_in(seen.definition, section)), ""),
        "is_removal": is_removal,
    }
    template = "game_editor/group.html" if isinstance(form, groups.GroupForm) else "game_editor/part.html"
    return render(request, template, seat.context() | context)


def _form(request: Request, campaign: Campaign, seen: DraftVersion, section: str) -> PartForm:
    """Return the form for the part that the URL names, as that was when the page was opened."""
    definition, data = seen.definition, post_data(request)
    address = WHOLE_GAME if section == ABOUT else request.GET.get("name", "")
    name = part_at(definition, section, address, renames_since(campaign))
    if section == "groups" and "stat" in request.GET:
        if not name:
            raise Http404
        stats = stats_of(definition[section][name])
        stat = first_known("stat", request.GET["stat"], stats, renames_since(campaign))
        if stat not in stats:
            raise Http404
        return groups.StatForm(definition, name, data, stat)
    return FORMS[section](definition, name, data)


def _keep(request: Request, campaign: Campaign, form: PartForm, seen: DraftVersion, reviewed: str) -> str:
    """Keep the part, and return where to go: on to what the button asks for, or back to its mistakes."""
    if form.lacks_name:
        raise Refusal("Give it a name.")
    edit, section = form.edit(), form.section
    draft, name = drafts.keep_part(
        campaign=campaign, gm=request.user, edit=edit, seen=seen, reviewed=reviewed
    )
    overview = reverse("game_editor", args=[campaign.pk], fragment=section)
    if not name:
        messages.info(request, f"Someone else has removed {form.was}.")
        return overview
    if "move_up" in request.POST:
        drafts.move_part_up(campaign=campaign, gm=request.user, section=section, name=name, seen=seen)
    address = address_of(draft.definition, section, name)
    stats = stats_of(draft.definition[section][name]) if section == "groups" else {}
    stat = request.POST.get("own_rules") or request.GET.get("stat", "")
    stat = first_known("stat", stat, stats, renames_since(campaign, seen.last_rename))
    if "own_rules" in request.POST or part_mistakes(draft, section, name):
        return part_url(campaign.pk, section, address, stat if stat in stats else "")
    return part_url(campaign.pk, section, address) if "stat" in request.GET else overview


def _show_mistakes(form: PartForm, draft: GameDraft, name: str) -> int:
    """Put this part's mistakes at their fields, and return how many the other parts have."""
    own = part_mistakes(draft, form.section, name)
    for path, message in own if form.is_bound else ():
        form.add_mistake(path, message)
    return len(draft.mistakes) - len(own)
