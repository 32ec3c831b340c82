"""What the page for a part needs when that is a group, one of its things, or a class's table."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404

from campaigns.common.forms import post_data
from campaigns.game_editor.class_tables.levels import class_group_in
from campaigns.game_editor.descriptions import row_of
from campaigns.game_editor.duplicates import is_duplicate
from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.forms.class_table import ClassTableForm
from campaigns.game_editor.forms.group import GroupForm
from campaigns.game_editor.forms.member import MemberForm
from campaigns.game_editor.forms.thing import ThingForm
from campaigns.game_editor.matching import matching
from campaigns.game_editor.outline import thing_of
from campaigns.game_editor.parts import first_known, with_pending_renames
from campaigns.game_editor.scopes import Scope
from campaigns.game_editor.things import group_of_thing, groups_of_things
from campaigns.game_editor.versions import GameDraftVersion
from campaigns.players.requests import Request
from campaigns.transfer.tables.page import importer_context
from rules.engine.model import Json
from rules.games.custom.constructs.group import Group
from rules.games.custom.constructs.rule import STAT
from rules.games.custom.mistakes import Mistake
from rules.games.custom.wording.meanings import Meaning

THINGS_ON_A_PAGE = 8
# These take no more room than the search and the pager would.
ORPHANS = 4


def _thing_named(request: Request, scope: Scope, seen: GameDraftVersion) -> tuple[str, str]:
    """Return the group and the name of the thing that the URL names, wherever it has been moved."""
    groups = groups_of_things(seen.definition)
    name = first_known(STAT, request.GET["stat"], groups, scope.renames_since())
    if name not in groups:
        raise Http404
    return group_of_thing(seen.definition, name, request.GET.get("name", "")), name


def thing_form(request: Request, scope: Scope, seen: GameDraftVersion) -> ThingForm:
    group, name = _thing_named(request, scope, seen)
    form = ThingForm(seen.definition, group, post_data(request), name)
    if is_duplicate(seen.definition, with_pending_renames(seen.definition, scope.in_play), form.holder):
        form.set_apart_from_original()
    else:
        form.show_description(row_of(scope, seen.definition, name).row.description)
    return form


def table_form(request: Request, scope: Scope, seen: GameDraftVersion) -> ClassTableForm:
    """Return the form for the table of the thing that the URL names, or else for a new class."""
    is_new = "stat" not in request.GET
    group, name = (class_group_in(seen.definition), "") if is_new else _thing_named(request, scope, seen)
    return ClassTableForm(seen.definition, group, post_data(request), name, request.FILES)


def things_context(
    request: Request, scope: Scope, form: PartForm, meaning: Meaning | None, mistakes: Sequence[Mistake]
) -> Json:
    if isinstance(form, MemberForm):
        lines = meaning.lines_of(form.typed_name) if meaning else []
        imported = (
            importer_context(form.importer) if isinstance(form, ClassTableForm) and form.importer else {}
        )
        return {"lines": lines, "group_url": scope.part_url(Group.section, form.was)} | imported
    if not isinstance(form, GroupForm):
        return {}
    search, posted = request.POST.get("search", ""), request.POST
    found = matching(form.stats, search, str, lambda name: " ".join(form.stats[name].get("tags", ())))
    number = posted.get("browse") or (posted.get("page") if search == posted.get("searched") else None)
    pages = Paginator(found, THINGS_ON_A_PAGE, orphans=ORPHANS)
    return {
        "search": search,
        "things": pages.get_page(pages.num_pages if "added" in request.GET and not posted else number),
        "has_many": len(form.stats) > THINGS_ON_A_PAGE + ORPHANS,
        "thing_mistakes": [
            (thing_of(each) or form.was, each.message) for each in mistakes if not form.owns(each.path)
        ],
    }


def next_url(
    request: Request,
    form: PartForm,
    scope: Scope,
    group: str,
    seen: GameDraftVersion,
    mistakes: Sequence[Mistake],
) -> str:
    """Return where to go once the form for a group or a thing is kept, or "" for the usual place."""
    groups = groups_of_things(scope.definition)
    group_url = scope.part_url(Group.section, group)
    if "add_names" in request.POST:
        return f"{group_url}&added#things"
    name = form.typed_name if isinstance(form, MemberForm) else request.POST.get("open_thing", "")
    # A single stat's name may have been typed on this very form.
    name = first_known(STAT, name, groups, scope.renames_since(seen.last_rename))
    if name not in groups:
        return ""
    group = group_of_thing(scope.definition, name, group)
    has_mistakes = any(thing_of(each) in (name, "") and form.owns(each.path) for each in mistakes)
    if "open_table" in request.POST or (has_mistakes and isinstance(form, ClassTableForm)):
        return scope.url("class_table", name=group, stat=name)
    if "open_thing" in request.POST or has_mistakes:
        return scope.part_url(Group.section, group, name)
    if isinstance(form, ThingForm):
        messages.success(request, f"You kept {name} in the draft.")
        return group_url
    return ""
