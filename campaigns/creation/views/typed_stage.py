"""A stage on which part of a starting sheet is typed."""

from django.contrib import messages
from django.http import HttpResponse

from campaigns.common.forms import post_data, refusal_on_form
from campaigns.creation.frame import is_leaving, leave_page, render_page
from campaigns.creation.progress import Creation
from campaigns.creation.stage_form import TypedStageForm
from campaigns.creation.typed_sheets import save_typed_stage
from campaigns.players.requests import Request
from rules.engine.sheet_stages import SheetStage
from rules.engine.words import join_words


def show(request: Request, creation: Creation, stage: SheetStage) -> HttpResponse:
    """Draw the stage. Any POST saves it, unless something in it is wrong."""
    data = post_data(request)
    form = TypedStageForm(creation.access, stage, data)
    if data is None:
        return _render(request, creation, form)

    # Checking respells names and marks fields. Someone who is still typing gets neither.
    checked, leaving = TypedStageForm(creation.access, stage, data), is_leaving(request)
    if sheet := checked.sheet():
        if (left_out := join_words(checked.left_out_of(sheet))) and not leaving:
            return _render(request, creation, form, would_leave_out=left_out)
        with refusal_on_form(checked):
            save_typed_stage(
                character=creation.character,
                actor=request.user,
                seen=checked.base,
                edited=sheet,
                write_ins=checked.write_ins(),
            )
    if sheet is None or checked.errors:
        return _render(request, creation, checked if leaving else form, problem=checked.errors[0])

    creation = creation.reloaded()
    if leaving:
        if left_out:
            messages.warning(request, f"With that change, {left_out} had to come off the sheet.")
        return leave_page(request, creation, stage.key)
    is_mid_edit = form.is_in_use or form.state.new_row
    if is_mid_edit or form.own_parts(sheet) == form.own_parts(creation.character.sheet):
        form.base = sheet
    else:
        # Another tab has changed this stage too. Showing that would close a picker, or drop an empty row.
        form = TypedStageForm(creation.access, stage)
    return _render(request, creation, form, is_saved=True)


def _render(request: Request, creation: Creation, form: TypedStageForm, **outcome: object) -> HttpResponse:
    return render_page(
        request, creation, form.stage.key, "creation/typed_stage.html", {"form": form, **outcome}
    )
