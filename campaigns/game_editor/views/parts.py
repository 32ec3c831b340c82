"""The page on which one part of a game is edited, beside what it means and the sample character."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaigns.campaign.models import Seat
from campaigns.common.forms import post_data
from campaigns.common.request_checks import allow_long_form, allow_upload
from campaigns.common.spreadsheets import MAX_FILE_BYTES
from campaigns.common.stale_forms import Stale
from campaigns.game_editor import game_drafts
from campaigns.game_editor.access import editor_seat
from campaigns.game_editor.forms import FORMS, forms_for
from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.forms.class_table import ClassTableForm
from campaigns.game_editor.forms.thing import ThingForm
from campaigns.game_editor.free_raises import closed_raises_in_words
from campaigns.game_editor.outline import mistakes_by_part, url_to_edit
from campaigns.game_editor.parts import NameRefused, addresses_in, part_at
from campaigns.game_editor.sample import Sample
from campaigns.game_editor.scopes import Scope
from campaigns.game_editor.trying import show_mistakes, try_form
from campaigns.game_editor.versions import GameDraftVersion, seen_version, show_clashes
from campaigns.game_editor.views.scopes import requested_scope
from campaigns.game_editor.views.things import next_url, table_form, thing_form, things_context
from campaigns.library.scopes import SHEET
from campaigns.players.requests import Request
from rules.engine.refusals import Refusal
from rules.games.custom.constructs.group import Group
from rules.games.custom.constructs.shared import Shared

BUTTONS = ("keep", "move_up", "add_names", "open_thing", "open_table")


@allow_long_form
def part(request: Request, campaign_id: int, section: str) -> HttpResponse:
    seat = editor_seat(request.user, campaign_id)
    if section not in forms_for(request.GET.get(SHEET, "")):
        raise Http404
    if section == Group.section and "stat" in request.GET:
        return _form_page(request, seat, thing_form)
    return _form_page(request, seat, partial(_form, form=FORMS[section]))


@allow_upload(MAX_FILE_BYTES, text_fields=("sheets",))
def class_table(request: Request, campaign_id: int) -> HttpResponse:
    return _form_page(request, editor_seat(request.user, campaign_id), table_form)


def _form_page(
    request: Request, seat: Seat, open_form: Callable[[Request, Scope, GameDraftVersion], PartForm]
) -> HttpResponse:
    """Keep the part if a button says so. Any other POST only shows what the typed values would mean."""
    # What was typed for a shared sheet that has since been removed is shown again, with the refusal.
    scope = requested_scope(request, seat.campaign, even_removed=request.method == "POST")
    seen, error = seen_version(request, seat.campaign, GameDraftVersion.of(scope.game_draft, scope.sheet))
    scope = seen.scope_in(scope.game_draft)
    form = open_form(request, scope, seen)
    # A form that is only drawn again, as when a browser puts back what was typed, gets up-to-date menus.
    is_redrawn = not any(button in request.POST for button in (*BUTTONS, "remove"))
    if (
        is_redrawn
        and form.offers_later_parts
        and (later := seen.with_later_parts(scope, form.construct)) != seen
    ):
        seen, form = later, open_form(request, scope, later)
    section = form.construct.section
    heading = FORMS[section].heading
    tried, name, question = scope, form.was, ""
    is_removal = (
        "remove" in request.POST and bool(heading.noun and form.was) and not isinstance(form, ClassTableForm)
    )
    try:
        if error:
            raise error
        if is_removal:
            return redirect(_remove(request, scope, form, seen))
        if any(button in request.POST for button in BUTTONS):
            if "name" in form.fields:
                form.require("name", "Give it a name.")
            # Trying the form puts a refused name at its field, with any other mistakes.
            with suppress(NameRefused):
                if form.is_valid() and not (question := form.question):
                    return redirect(_keep(request, scope, form, seen))
        if request.method == "POST":
            tried, name = try_form(form, scope, seen)
        else:
            show_mistakes(form, tried, name)
    except Stale as stale:
        cure = "Remove it again to drop that too." if is_removal else "Keep it again to replace that."
        seen = show_clashes(form, seen, stale, cure, form.label_at)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    mistakes = mistakes_by_part(tried)[section, name]
    context = {
        "scope": scope,
        "form": form,
        "seen": "" if error else seen.to_field(seat.campaign),
        "reviewed": seen.reviewed,
        "heading": heading,
        "question": question,
        "closed_raises": closed_raises_in_words(scope.definition, tried.definition),
        "meaning": tried.meaning_of(section, name),
        "other_mistakes": len(tried.mistakes) - sum(form.owns(each.path) for each in mistakes),
        "sample": Sample(tried.game or scope.working_game, post_data(request)),
        "is_outdated": tried.game is None,
        "is_first": form.was == next(iter(form.construct.parts_in(seen.definition)), ""),
        "is_removal": is_removal,
    }
    context |= things_context(request, scope, form, tried.meaning_of(section, name), mistakes)
    return render(request, form.page, seat.context() | context)


def _form(request: Request, scope: Scope, seen: GameDraftVersion, form: type[PartForm]) -> PartForm:
    """Return the form for the part that the URL names, as that was when the page was opened."""
    definition, construct, parts = seen.definition, form.construct, form.construct.parts_in(seen.definition)
    # Where no part can be added, there is only one.
    is_one_of_many = form.heading.noun and not form.heading.has_one_part
    address = request.GET.get("name", "") if is_one_of_many else next(iter(parts), "")
    name = part_at(definition, construct, address, scope.renames_since())
    return form(definition, name, post_data(request))


def _remove(request: Request, scope: Scope, form: PartForm, seen: GameDraftVersion) -> str:
    """Remove the part or the thing, and return where to go."""
    campaign = scope.campaign
    if isinstance(form, ThingForm) and not form.is_single:
        game_drafts.keep_part(campaign=campaign, gm=request.user, edit=form.removal(), seen=seen)
        messages.success(request, f"You removed {form.member} from the draft.")
        return scope.part_url(Group.section, form.was)
    game_drafts.remove_part(
        campaign=campaign, gm=request.user, construct=form.construct, name=form.was, seen=seen
    )
    messages.success(request, f"You removed {form.part_title} from the draft.")
    return scope.url("game_editor")


def _keep(request: Request, before: Scope, form: PartForm, seen: GameDraftVersion) -> str:
    """Keep the part, and return where to go: on to what the button asks for, or back to its mistakes."""
    campaign, construct, section = before.campaign, form.construct, form.construct.section
    scope, name = game_drafts.keep_part(campaign=campaign, gm=request.user, edit=form.edit(), seen=seen)
    overview = scope.url("game_editor", fragment=section)
    if not name:
        messages.info(request, f"Someone else has removed {form.member or form.part_title}.")
        return overview
    if closed := closed_raises_in_words(before.definition, scope.definition):
        messages.info(request, closed)
    if "move_up" in request.POST:
        game_drafts.move_part_up(
            campaign=campaign, gm=request.user, construct=construct, name=name, seen=seen
        )
    address = addresses_in(scope.definition, construct)[name]
    mistakes = mistakes_by_part(scope)[section, name]
    if construct is Group and (url := next_url(request, form, scope, name, seen, mistakes)):
        return url
    is_new_sheet = construct is Shared and not form.was
    return url_to_edit(scope, section, address) if mistakes or is_new_sheet else overview
