"""The page on which one part of a game is edited, beside what it means and the sample character."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.campaign.models import Campaign, Seat
from campaigns.common.forms import post_data
from campaigns.common.stale_forms import Stale
from campaigns.game_editor import game_drafts
from campaigns.game_editor.access import editor_seat, game_in_play
from campaigns.game_editor.forms import FORMS
from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.forms.class_table import ClassTableForm
from campaigns.game_editor.forms.thing import ThingForm
from campaigns.game_editor.free_raises import closed_raises_in_words
from campaigns.game_editor.models import GameDraft
from campaigns.game_editor.outline import mistakes_by_part, part_url
from campaigns.game_editor.parts import NameRefused, addresses_in, part_at
from campaigns.game_editor.sample import Sample
from campaigns.game_editor.trying import show_mistakes, try_form
from campaigns.game_editor.versions import GameDraftVersion, renames_since, seen_version, show_clashes
from campaigns.game_editor.views.things import next_url, table_form, thing_form, things_context
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal
from rules.games.custom.constructs.group import Group

BUTTONS = ("keep", "move_up", "add_names", "open_thing", "open_table")


def part(request: Request, campaign_id: int, section: str) -> HttpResponse:
    seat = editor_seat(request.user, campaign_id)
    if section not in FORMS:
        raise Http404
    if section == Group.section and "stat" in request.GET:
        return _form_page(request, seat, thing_form)
    return _form_page(request, seat, partial(_form, form=FORMS[section]))


def class_table(request: Request, campaign_id: int) -> HttpResponse:
    return _form_page(request, editor_seat(request.user, campaign_id), table_form)


def _form_page(
    request: Request, seat: Seat, open_form: Callable[[Request, Campaign, GameDraftVersion], PartForm]
) -> HttpResponse:
    """Keep the part if a button says so. Any other POST only shows what the typed values would mean."""
    campaign, game_draft = seat.campaign, game_drafts.game_draft_of(seat.campaign)
    seen, error = seen_version(request, campaign, GameDraftVersion.of(game_draft))
    form = open_form(request, campaign, seen)
    section = form.construct.section
    heading = FORMS[section].heading
    tried, name, question = game_draft, form.was, ""
    is_removal = (
        "remove" in request.POST and bool(heading.noun and form.was) and not isinstance(form, ClassTableForm)
    )
    try:
        if error:
            raise error
        if is_removal:
            return redirect(_remove(request, campaign, form, seen))
        if any(button in request.POST for button in BUTTONS):
            if "name" in form.fields:
                form.require("name", "Give it a name.")
            # Trying the form puts a refused name at its field, with any other mistakes.
            with suppress(NameRefused):
                if form.is_valid() and not (question := form.question):
                    return redirect(_keep(request, game_draft, form, seen))
        if request.method == "POST":
            tried, name = try_form(form, game_draft, seen)
        else:
            show_mistakes(form, tried, name)
    except Stale as stale:
        cure = "Remove it again to drop that too." if is_removal else "Keep it again to replace that."
        seen = show_clashes(form, seen, stale, cure, form.label_at)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    mistakes = mistakes_by_part(tried)[section, name]
    context = {
        "form": form,
        "seen": "" if error else seen.to_field(campaign),
        "reviewed": seen.reviewed,
        "heading": heading,
        "question": question,
        "closed_raises": closed_raises_in_words(game_draft.definition, tried.definition),
        "meaning": tried.meaning_of(section, name),
        "other_mistakes": len(tried.mistakes) - sum(form.owns(each.path) for each in mistakes),
        "sample": Sample(tried.game or game_draft.game or game_in_play(campaign), post_data(request)),
        "is_outdated": tried.game is None,
        "is_first": form.was == next(iter(form.construct.parts_in(seen.definition)), ""),
        "is_removal": is_removal,
    }
    context |= things_context(request, form, tried.meaning_of(section, name), mistakes)
    return render(request, form.page, seat.context() | context)


def _form(request: Request, campaign: Campaign, seen: GameDraftVersion, form: type[PartForm]) -> PartForm:
    """Return the form for the part that the URL names, as that was when the page was opened."""
    definition, construct, parts = seen.definition, form.construct, form.construct.parts_in(seen.definition)
    # Where no part can be added, there is only one.
    address = request.GET.get("name", "") if form.heading.noun else next(iter(parts))
    name = part_at(definition, construct, address, renames_since(campaign))
    return form(definition, name, post_data(request))


def _remove(request: Request, campaign: Campaign, form: PartForm, seen: GameDraftVersion) -> str:
    """Remove the part or the thing, and return where to go."""
    if isinstance(form, ThingForm) and not form.is_single:
        game_drafts.keep_part(campaign=campaign, gm=request.user, edit=form.removal(), seen=seen)
        messages.success(request, f"You removed {form.member} from the draft.")
        return part_url(campaign.pk, Group.section, form.was)
    game_drafts.remove_part(
        campaign=campaign, gm=request.user, construct=form.construct, name=form.was, seen=seen
    )
    messages.success(request, f"You removed {form.was} from the draft.")
    return reverse("game_editor", args=[campaign.pk])


def _keep(request: Request, before: GameDraft, form: PartForm, seen: GameDraftVersion) -> str:
    """Keep the part, and return where to go: on to what the button asks for, or back to its mistakes."""
    campaign, construct, section = before.campaign, form.construct, form.construct.section
    game_draft, name = game_drafts.keep_part(campaign=campaign, gm=request.user, edit=form.edit(), seen=seen)
    overview = reverse("game_editor", args=[campaign.pk], fragment=section)
    if not name:
        messages.info(request, f"Someone else has removed {form.member or form.was}.")
        return overview
    if closed := closed_raises_in_words(before.definition, game_draft.definition):
        messages.info(request, closed)
    if "move_up" in request.POST:
        game_drafts.move_part_up(
            campaign=campaign, gm=request.user, construct=construct, name=name, seen=seen
        )
    address = addresses_in(game_draft.definition, construct)[name]
    mistakes = mistakes_by_part(game_draft)[section, name]
    if construct is Group and (url := next_url(request, form, game_draft, name, seen, mistakes)):
        return url
    return part_url(campaign.pk, section, address) if mistakes else overview
