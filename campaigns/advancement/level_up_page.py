"""All that the level-up form shows, for a draft as it stands."""

from django.http import QueryDict

from campaigns.advancement.forms import StepForm
from campaigns.approvals.drafts import draft_of
from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters.access import Access
from campaigns.players.models import User
from rules.engine.system import AnySystem


def step_forms(system: AnySystem, data: QueryDict | None) -> dict[str, StepForm]:
    """A form for each kind of step that a player can take. The game's template chooses which to show."""
    return {key: StepForm(kind, data) for key, kind in system.picks.items()}


def level_up_context(
    access: Access, user: User, forms: dict[str, StepForm], focus: str, *, is_new_focus: bool
) -> dict[str, object]:
    character = access.character
    system = character.campaign.system
    proposals = open_proposals(character)
    saved = draft_of(character, user, proposals)
    draft = try_steps(access, saved.steps, proposals)
    if is_new_focus:
        for key, typed in system.prefill(draft.sheet, focus).items():
            forms[key] = StepForm(system.picks[key], None, initial=typed)
    suggestions = system.suggestions(draft.sheet)
    for form in forms.values():
        form.state.suggestions = suggestions
    return access.context() | {
        "saved": saved,
        "draft": draft,
        "forms": forms,
        "rolls": [(key, kind.title) for key, kind in system.rolls.items()],
        "layout": system.form_layout(draft, focus),
        "focus": focus,
        "needs_story": draft.gated and system.story_required,
    }
