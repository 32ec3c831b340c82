"""The page on which one part of a game is edited, beside what it means and the sample character."""

from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.campaign.models import Campaign
from campaigns.common.forms import post_data
from campaigns.common.stale_forms import Stale
from campaigns.game_editor import game_drafts
from campaigns.game_editor.access import editor_seat, game_in_play
from campaigns.game_editor.forms import FORMS
from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.outline import mistakes_by_part, part_url
from campaigns.game_editor.parts import NameRefused, addresses_in, first_known, part_at
from campaigns.game_editor.sample import Sample
from campaigns.game_editor.trying import show_mistakes, try_form
from campaigns.game_editor.versions import GameDraftVersion, renames_since, seen_version, show_clashes
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal

BUTTONS = ("keep", "own_rules", "move_up")


def part(request: Request, campaign_id: int, section: str) -> HttpResponse:
    """Keep the part if a button says so. Any other POST only shows what the typed values would mean."""
    seat = editor_seat(request.user, campaign_id)
    if section not in FORMS:
        raise Http404
    campaign, game_draft = seat.campaign, game_drafts.game_draft_of(seat.campaign)
    seen, error = seen_version(request, campaign, GameDraftVersion.of(game_draft))
    form, heading = _form(request, campaign, seen, FORMS[section]), FORMS[section].heading
    tried, name = game_draft, form.was
    is_removal = "remove" in request.POST and bool(heading.noun and form.was)
    try:
        if error:
            raise error
        if is_removal:
            game_drafts.remove_part(
                campaign=campaign, gm=request.user, construct=form.construct, name=name, seen=seen
            )
            messages.success(request, f"You removed {name} from the draft.")
            return redirect("game_editor", campaign_id)
        if any(button in request.POST for button in BUTTONS):
            if "name" in form.fields:
                form.require("name", "Give it a name.")
            # Trying the form puts a refused name at its field, with any other mistakes.
            with suppress(NameRefused):
                if form.is_valid():
                    return redirect(_keep(request, campaign, form, seen))
        if request.method == "POST":
            tried, name = try_form(form, game_draft, seen)
        else:
            show_mistakes(form, tried, name)
    except Stale as stale:
        cure = "Remove it again to drop that too." if is_removal else "Keep it again to replace that."
        seen = show_clashes(form, seen, stale, cure, form.label_at)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    context = {
        "form": form,
        "seen": "" if error else seen.to_field(campaign),
        "reviewed": seen.reviewed,
        "heading": heading,
        "meaning": tried.meaning_of(section, name),
        "other_mistakes": len(tried.mistakes) - len(mistakes_by_part(tried)[section, name]),
        "sample": Sample(tried.game or game_draft.game or game_in_play(campaign), post_data(request)),
        "is_outdated": tried.game is None,
        "is_first": form.was == next(iter(form.construct.parts_in(seen.definition)), ""),
        "is_removal": is_removal,
    }
    return render(request, form.page, seat.context() | context)


def _form(request: Request, campaign: Campaign, seen: GameDraftVersion, form: type[PartForm]) -> PartForm:
    """Return the form for the part that the URL names, as that was when the page was opened."""
    definition, construct, parts = seen.definition, form.construct, form.construct.parts_in(seen.definition)
    # Where no part can be added, there is only one.
    address = request.GET.get("name", "") if form.heading.noun else next(iter(parts))
    name = part_at(definition, construct, address, renames_since(campaign))
    if not (form.member_form and "stat" in request.GET):
        return form(definition, name, post_data(request))
    members = construct.members_of(parts.get(name, {}))
    member = first_known(construct.member_kind, request.GET["stat"], members, renames_since(campaign))
    if member not in members:
        raise Http404
    return form.member_form(definition, name, post_data(request), member)


def _keep(request: Request, campaign: Campaign, form: PartForm, seen: GameDraftVersion) -> str:
    """Keep the part, and return where to go: on to what the button asks for, or back to its mistakes."""
    construct, section = form.construct, form.construct.section
    game_draft, name = game_drafts.keep_part(campaign=campaign, gm=request.user, edit=form.edit(), seen=seen)
    overview = reverse("game_editor", args=[campaign.pk], fragment=section)
    if not name:
        messages.info(request, f"Someone else has removed {form.was}.")
        return overview
    if "move_up" in request.POST:
        game_drafts.move_part_up(
            campaign=campaign, gm=request.user, construct=construct, name=name, seen=seen
        )
    address = addresses_in(game_draft.definition, construct)[name]
    stats = construct.members_of(construct.parts_in(game_draft.definition)[name])
    stat = request.POST.get("own_rules") or request.GET.get("stat", "")
    stat = first_known(construct.member_kind, stat, stats, renames_since(campaign, seen.last_rename))
    if "own_rules" in request.POST or mistakes_by_part(game_draft)[section, name]:
        return part_url(campaign.pk, section, address, stat if stat in stats else "")
    return part_url(campaign.pk, section, address) if "stat" in request.GET else overview
