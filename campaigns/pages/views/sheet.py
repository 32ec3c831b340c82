import uuid
from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.advancement.gm_tools import gm_tools_for
from campaigns.advancement.outcomes import entry_in_words
from campaigns.approvals.drafts import draft_of
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters.access import CharacterAccess, character_for
from campaigns.characters.undoing import is_self_undoable
from campaigns.common.forms import read_id
from campaigns.common.htmx import fetched_forms
from campaigns.goals.progress import progress_of
from campaigns.goals.wishes import wish_statuses
from campaigns.notices.live import live
from campaigns.play.forms.gear import GearList
from campaigns.play.forms.writing import NotesForm
from campaigns.play.log import visible_rolls
from campaigns.play.roll_boxes import DiceTray
from campaigns.play.sheet_in_play import SheetInPlay
from campaigns.play.table_rolls import OWN_TABLE
from campaigns.players.requests import Request
from campaigns.transfer.paper import PrintedSheet
from rules.engine.library.contents import WriteInPolicy


@require_safe
@live
def sheet(request: Request, character_id: int) -> HttpResponse:
    access = character_for(request.user, character_id, related=["goal"])
    character = access.character
    if character.is_being_made:
        return redirect("creation", character_id)
    paper = PrintedSheet(character, with_notes=access.can_change, with_descriptions=False)
    # Without JavaScript, a roll comes back to this page to show its result.
    roll_id = read_id(request.GET.get("roll"))
    roll = visible_rolls(access.seat).filter(pk=roll_id, character=character).first() if roll_id else None
    proposals = open_proposals(character) if access.can_change else []
    fetched = fetched_forms(request)
    context = access.context() | {
        "fetched": fetched,
        "paper": paper,
        "gear_list": GearList(paper.gear),
        "play": SheetInPlay(character, access.seat) if character.is_active else None,
        "tray": DiceTray.showing(request, access, roll, proposals),
        "rolls_table": OWN_TABLE,
        "former_notes": access.former_notes(),
        "notes_form": NotesForm(character, is_gm=access.is_gm) if "edit-notes" in fetched else None,
    }
    if access.can_change:
        context |= _player_or_gm_context(request, access, proposals)
    return render(request, "pages/sheet.html", context)


def _player_or_gm_context(
    request: Request, access: CharacterAccess, proposals: list[Proposal]
) -> dict[str, object]:
    character, system = access.character, access.character.system
    sent = [each for each in proposals if not each.is_draft]
    context: dict[str, object] = {"proposals": sent, "proposals_alike": _count_alike(sent)}
    if not access.can_play:
        return context | {"last_proposal": character.proposals.select_related("decider").last()}
    draft = try_steps(access, (), proposals)
    take_url = reverse("take", args=[character.pk])
    latest = character.entries.get(number=character.entry_count - 1)
    can_take_back = is_self_undoable(latest, character, request.user)
    own_draft = draft_of(character, request.user, proposals)
    undone = character.entries.filter(number__in=latest.undo).order_by("number") if latest.undo else []
    return context | {
        "has_draft": bool(own_draft.steps_json),
        "rejected": own_draft.follows_rejected,
        "undone_entry": next((entry for entry in undone if entry.has_picks), None),
        "self_undoable_entry": latest if can_take_back else None,
        "just_done": can_take_back and entry_in_words(latest, request.user),
        "tools": list(gm_tools_for(system, [character], on_sheet=True)) if access.acts_as_gm else (),
        "progress": progress_of(character, draft),
        "wishes": wish_statuses(character, draft, proposals),
        "holds": draft.holds,
        "announcement": draft.holds.announcement,
        "draft": draft,
        "take_form": {
            "url": take_url,
            "level_up_url": reverse("level_up", args=[character.pk]),
            "seen": character.version,
            "idempotency_key": uuid.uuid4(),
            "fetched": fetched_forms(request),
            "kinds": _library_kinds(access) if system.presentation.sheet_is_form else {},
        },
    }


def _count_alike(proposals: list[Proposal]) -> list[tuple[Proposal, int]]:
    """Return the first of the proposals that ask for the same, such as each Black Joker, and their number."""
    alike = defaultdict(list)
    for proposal in proposals:
        alike[proposal.status, str(proposal.steps_json)].append(proposal)
    return [(same[0], len(same)) for same in alike.values()]


def _library_kinds(access: CharacterAccess) -> dict[str, dict[str, bool]]:
    """Return, for each kind, whether the library has rows of it and whether this user may write one in."""
    library = access.character.library
    return {
        kind: {
            "has_rows": library.has_rows(kind, with_secrets=access.acts_as_gm),
            "takes_write_ins": access.acts_as_gm or library.write_in_policy(kind) is not WriteInPolicy.NO,
        }
        for kind in library.catalog.library_kinds
    }
