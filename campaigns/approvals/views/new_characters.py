"""Making a character, and editing its starting sheet until it is accepted."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaigns.approvals import decisions, new_characters
from campaigns.approvals.forms import RevisionForm
from campaigns.approvals.models import Proposal
from campaigns.campaign.access import seat_for
from campaigns.campaign.models import Seat
from campaigns.characters.access import CharacterAccess, character_for
from campaigns.characters.another_gm import new_characters_need_another_gm
from campaigns.characters.forms import new_character_form
from campaigns.characters.item_notes import stored_write_ins
from campaigns.characters.models import is_played_by
from campaigns.characters.sheet_form import SheetForm
from campaigns.characters.sheet_page import is_submitted, render_sheet_form
from campaigns.characters.stat_block_form import StatBlockForm
from campaigns.common.forms import cleaned_data_or_refuse, post_data, refusal_on_form
from campaigns.common.htmx import refusal_as_message
from campaigns.common.stale_forms import Stale
from campaigns.players.requests import Request
from rules.engine.forms import field_key
from rules.engine.refusals import Refusal


def new_character(
    request: Request, campaign_id: int, from_paper: bool = False, kind_key: str = ""
) -> HttpResponse:
    """Make a character or, given the `field_key` of its kind, a shared sheet."""
    seat = seat_for(request.user, campaign_id, change=True)
    campaign, shared_as = seat.campaign, _kind_or_404(seat, kind_key)
    if not from_paper and new_characters.has_stages(campaign, shared_as):
        return _begin_creation(request, seat, shared_as)
    data, ruleset = post_data(request), campaign.ruleset_for(shared_as)
    blank = ruleset.blank_sheet
    base = blank.with_empty_balances() if from_paper else blank
    form = SheetForm(seat, base, data, at_creation=True, shared_as=shared_as)
    paste = StatBlockForm(seat, data, shared_as)
    submitted = is_submitted(request, form) and not paste.is_reading
    form = paste.filled_in(form, submitted=submitted)
    details = new_character_form(
        seat, data, shared_as, check=submitted, from_paper=from_paper, name=paste.new_name
    )

    if submitted and paste.is_ready() and (sheet := form.sheet()) and details.is_valid():
        with refusal_on_form(form):
            character = new_characters.create_character(
                campaign=campaign,
                actor=request.user,
                sheet=sheet,
                shared_as=shared_as,
                write_ins=form.names.write_ins(),
                notes=paste.notes(for_gms=False),
                gm_notes=paste.notes(for_gms=True),
                **details.cleaned_data,
            )
            return redirect(character)
    context = _context(seat, shared_as) | {
        "details_form": details,
        "paste": paste,
        "from_paper": from_paper,
        "is_creation": True,
        "plays_at_once": not (from_paper or campaign.new_characters_wait or ruleset.needs_accepting(blank)),
    }
    return render_sheet_form(request, "approvals/new_character.html", form, context)


def _kind_or_404(seat: Seat, kind_key: str) -> str:
    kinds: dict[str, str] = {field_key(name): name for name in seat.campaign.ruleset.house.shared_kinds}
    if kind_key and kind_key not in kinds:
        raise Http404
    return kinds.get(kind_key, "")


def _context(seat: Seat, shared_as: str) -> dict[str, object]:
    system = seat.campaign.system_for(shared_as)
    return seat.context() | {
        "system": system,
        "shared_as": shared_as,
        "own_needs_another_gm": not shared_as and new_characters_need_another_gm(seat),
    }


def _begin_creation(request: Request, seat: Seat, shared_as: str) -> HttpResponse:
    """Ask for a name, and go on to the stages. They can be skipped if the new sheet is ready to play."""
    form = new_character_form(
        seat, post_data(request), shared_as, check=request.method == "POST", from_paper=False
    )
    campaign, ruleset = seat.campaign, seat.campaign.ruleset_for(shared_as)
    new_sheet = ruleset.new_sheet
    may_skip = not (new_sheet.is_creating or ruleset.needs_accepting(new_sheet))
    if form.is_valid():
        with refusal_on_form(form):
            sheet = new_sheet if may_skip and "skip_stages" in request.POST else None
            character = new_characters.create_character(
                campaign=campaign, actor=request.user, sheet=sheet, shared_as=shared_as, **form.cleaned_data
            )
            return redirect(character)
    begun = campaign.characters.being_made().filter(is_played_by(request.user.pk), shared_as=shared_as)
    context = {"details_form": form, "begun": begun.order_by("pk"), "may_skip": may_skip}
    return render(request, "approvals/begin_creation.html", _context(seat, shared_as) | context)


def edit_start(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, change=True)
    character = access.character
    data = post_data(request)
    if data is None and not character.is_new:
        messages.info(request, new_characters.ALREADY_ACCEPTED)
        return redirect(character)
    if character.is_being_made:
        return redirect(character)
    if character.is_imported:
        return _imported_start(request, access)
    sent = character.proposals.filter(status__in=Proposal.UNDECIDED).first()
    if character.was_made_in_stages and sent and sent.belongs_to(request.user):
        return _back_to_stages(request, access, sent)
    form = SheetForm(
        access.seat,
        character.sheet,
        data,
        at_creation=True,
        write_ins=stored_write_ins(character),
        shared_as=character.shared_as,
    )

    if is_submitted(request, form) and (sheet := form.sheet()):
        try:
            new_characters.edit_start(
                character=character,
                actor=request.user,
                sheet=sheet,
                seen=form.base,
                write_ins=form.names.write_ins(),
            )
            return redirect(character)
        except Stale:
            form = form.merged_with(sheet, character.sheet)
        except Refusal as refusal:
            form.refuse(refusal)
    return render_sheet_form(
        request, "approvals/edit_start.html", form, access.context() | {"from_paper": True}
    )


def _imported_start(request: Request, access: CharacterAccess) -> HttpResponse:
    """Offer only to resend or delete an imported character, since its sheet comes from its history."""
    character = access.character
    if request.method == "POST":
        with refusal_as_message(request):
            new_characters.send_unchanged(character=character, actor=request.user)
        return redirect(character)
    is_waiting = character.proposals.filter(status=Proposal.Status.WAITING).exists()
    return render(request, "approvals/imported_start.html", access.context() | {"is_waiting": is_waiting})


def _back_to_stages(request: Request, access: CharacterAccess, proposal: Proposal) -> HttpResponse:
    """Offer to withdraw a sheet that was made in stages, since those save each change as it is made."""
    if request.method == "POST":
        with refusal_as_message(request):
            seen = cleaned_data_or_refuse(RevisionForm(request.POST))
            decisions.withdraw(proposal=proposal, author=request.user, **seen)
        return redirect(access.character)
    return render(request, "approvals/back_to_stages.html", access.context() | {"proposal": proposal})
