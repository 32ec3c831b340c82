"""The level-up form. It is a single HTML form, so every button submits all the input."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial

from django.http import QueryDict

from campaigns.advancement.forms import (
    DraftStoryForm,
    StepForm,
    TakeBackForm,
    chooser_for,
    read_begun_step,
    read_pick,
)
from campaigns.advancement.pick_boxes import PickBoxes
from campaigns.advancement.wizard import REVIEW, Wizard
from campaigns.approvals import drafts
from campaigns.approvals.models import Proposal
from campaigns.approvals.pick_changes import latest_pick_change
from campaigns.characters.access import CharacterAccess
from campaigns.common.forms import cleaned_data_or_refuse, post_data, read_id
from campaigns.common.repeated_posts import run_once
from campaigns.library.write_ins import WriteIn
from campaigns.players.requests import Request
from rules.engine.announcements import Announcement
from rules.engine.draft import AnyDraft, pick_digest
from rules.engine.forms import StepSpec
from rules.engine.model import Json
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep, Gate


class LevelUpForm:
    """The editor for a draft. With `about`, the draft is a revision of that proposal or a counter-offer."""

    def __init__(self, request: Request, access: CharacterAccess, about: Proposal | None) -> None:
        author, data = request.user, post_data(request)
        self.access, self.character, self.author, self.about = access, access.character, author, about
        self.request = request
        self.system = access.character.system
        self.data = data or QueryDict()
        self.is_counter_offer = about is not None and not about.belongs_to(author)
        self.forms = {key: StepForm(spec, data) for key, spec in self.system.rules.pick_specs.items()}
        discounts = self.system.rules.discounts if self.is_counter_offer else {}
        self.discounts = {key: StepForm(spec, data) for key, spec in discounts.items()}
        self.pick_boxes = PickBoxes(self.system, data)
        self.focus = self.data.get("focus", self.data.get("focus_shown", ""))
        # The key of the page to show. A form about a proposal opens on the review of its picks.
        shown = self.data.get("page_shown", request.GET.get("page", REVIEW.key if about else ""))
        self.page = self.data.get("page", shown)
        # The key of a form that this request filled in for the player to finish.
        self._filled_form = ""
        self._has_just_picked = False
        # The saved story that the page's edits began from.
        self.story_shown = self.data.get("initial-story", "")
        # The story as typed, if it couldn't be saved.
        self.unsaved_story: str | None = None
        self.story_was_merged = False
        # The type of a step whose fields were filled in, but which wasn't added.
        self.unadded_step = ""
        # The pick that was last taken back into its form. If it is unedited, submitting doesn't ask about it.
        self.refilled = read_begun_step(self.data.get("refilled", ""))
        # The draft as it was last read or picked in. Any other change clears it.
        self._known_draft: drafts.TriedDraft | None = None

    def begin(self, step: Json) -> None:
        """Fill a step's form with the part of it that is known, such as the Potential that a goal needs."""
        if spec := self.system.rules.pick_specs.get(step.get("step", "")):
            self.forms[spec.key] = StepForm(spec, None, initial=step)
            self._filled_form = "" if self.page else spec.key

    def save_story(self) -> None:
        """Save the story if it was edited on this page, so that an old tab can't put an old one back."""
        if "story" not in self.data or self.data["story"] == self.story_shown:
            return
        self.unsaved_story = self.data.get("story")
        values = cleaned_data_or_refuse(DraftStoryForm(self.data.dict() | {"story_shown": self.story_shown}))
        saved = drafts.save_story(character=self.character, author=self.author, about=self.about, **values)
        if saved is not None:
            self.unsaved_story, self.story_was_merged = None, saved != values["story"]

    def save_boxes(self) -> None:
        """Save the pickers' ticks, which come with any button. If they are refused, stay on their page."""
        if not self.pick_boxes.changed_keys or "start_over" in self.data:
            return
        asked, self.page = self.page, self.pick_boxes.changed_keys[0]
        try:
            self._known_draft = drafts.pick(
                character=self.character, author=self.author, about=self.about, counts=self.pick_boxes.counts
            )
        except Refusal as refusal:
            self.pick_boxes.refuse(refusal)
            raise
        self.page = asked
        self._has_just_picked = "page" not in self.data and self.pick_boxes.adds_any
        if "submit" in self.data:
            self.page = REVIEW.key
            raise Refusal("Your ticks are among your picks now. Check them, and then submit.")

    def pick_written(self) -> list[StepSpec]:
        """Pick what is written in for each choice, as the player goes on. Return the forms that were picked.

        A form that can't be picked keeps its text, and has the reason.
        """
        written = [form for form in self._filled_in_forms() if form.spec.is_picked_on_leaving]
        return (run_once(self.request, self._add_each, written) or []) if written else []

    def _add_each(self, forms: Sequence[StepForm]) -> list[StepSpec]:
        return [
            form.spec
            for form in forms
            if form.spec.is_offered(self._tried_draft().draft.sheet) and self._add(form, self._pick)
        ]

    def save_written(self) -> None:
        """Pick what is written in, if the player turns the page or submits. They then review it first."""
        submits = "submit" in self.data and self.data["submit"] != "without_unadded"
        if (submits or "page" in self.data) and self.pick_written():
            self._has_just_picked = False
            if submits:
                self.page = REVIEW.key
                raise Refusal("What you wrote is among your picks now. Check them, and then submit.")

    def _filled_in_forms(self) -> list[StepForm]:
        return self._filled_in_among((self.forms | self.discounts).values())

    def _filled_in_among(self, forms: Iterable[StepForm]) -> list[StepForm]:
        prefilled = {self.refilled.get("step", ""): self.refilled, **self._prefilled()}
        return [form for form in forms if form.is_filled_in(prefilled.get(form.key))]

    def _unpicked_forms(self) -> list[StepForm]:
        """Return the filled-in forms among those that the page has drawn so far."""
        return self._filled_in_among(form for form in self.forms.values() if not form.is_out_of_sight)

    def require_all_added(self) -> None:
        """Refuse to submit while a step's fields are filled in but not added, unless told to leave it out."""
        if self.data.get("submit") == "without_unadded":
            return
        for form in self._filled_in_forms():
            self.unadded_step = form.key
            if form.errors:
                raise Refusal(f"What you wrote couldn't be picked. {form.errors[0][1]}")
            form.refuse(Refusal("This isn't among your picks yet."))
            raise Refusal(f"You filled in “{form.title}”, but didn't add it to your picks.")

    def change_picks(self) -> None:
        """Add, remove or clear picks, depending on the button."""
        if "pick" in self.data:
            step, is_typing = read_pick(self.system, self.data.get("pick", "")), self._is_typing_in_focus()
            run_once(self.request, self._pick, step)
            if is_typing:
                return
        elif "take_back" in self.data:
            run_once(self.request, self._take_back)
        elif "start_over" in self.data:
            run_once(self.request, self._start_over)
        elif form := (self.forms | self.discounts).get(self.data.get("add", "")):
            if not self._add(form, self._pick_once):
                return
        else:
            return
        self.focus = ""

    def _prefilled(self) -> Mapping[str, Json]:
        if not self.focus:
            return {}
        return self.system.presentation.prefill(self._tried_draft().draft.sheet, self.focus)

    def _is_typing_in_focus(self) -> bool:
        """Return whether the player has typed in a form that the focus opened, so that it must stay open."""
        return any(self.forms[name].is_filled_in(values) for name, values in self._prefilled().items())

    @property
    def posted_change(self) -> int | None:
        """The latest change of a shared sheet's picks that the posted form showed."""
        return read_id(self.data.get("seen_change")) if "seen_change" in self.data else None

    def _pick(self, step: AnyStep, *, refine: bool = False, write_ins: Sequence[WriteIn] = ()) -> None:
        self._known_draft = None
        self._known_draft = drafts.pick(
            character=self.character,
            author=self.author,
            about=self.about,
            steps=[step],
            refine=refine,
            write_ins=write_ins,
            seen_change=self.posted_change,
        )
        self._has_just_picked = True

    def _pick_once(self, step: AnyStep, *, refine: bool, write_ins: Sequence[WriteIn]) -> None:
        run_once(self.request, self._pick, step, refine=refine, write_ins=write_ins)

    def _add(self, form: StepForm, pick: Callable[..., None]) -> bool:
        """Pick the form's step and empty the form. Return False if the form has an error instead."""
        form.use_library(chooser_for(self._tried_draft().draft))
        if not (step := form.step()):
            return False
        try:
            pick(step, refine=True, write_ins=form.names.write_ins())
        except Refusal as refusal:
            form.refuse(refusal)
            return False
        forms = self.forms if form.key in self.forms else self.discounts
        forms[form.key] = StepForm(form.spec, None)
        return True

    def _start_over(self) -> None:
        self._known_draft = None
        drafts.replace_picks(
            steps=(),
            character=self.character,
            author=self.author,
            about=self.about,
            seen_change=self.posted_change,
        )
        self.page = ""

    def _take_back(self) -> None:
        self._known_draft = None
        shown_at, _, digest = self.data.get("take_back", "").partition(".")
        values = cleaned_data_or_refuse(TakeBackForm({"shown_at": shown_at, "digest": digest}))
        step = drafts.remove_pick(character=self.character, author=self.author, about=self.about, **values)
        # Refill the step's form: it took some typing, and is usually removed in order to be edited.
        if step.gate is Gate.ALWAYS:
            self.forms[step.step] = StepForm(self.forms[step.step].spec, None, initial=step.to_json())
            self.refilled, self._filled_form = step.to_json(), step.step

    def _tried_draft(self) -> drafts.TriedDraft:
        self._known_draft = self._known_draft or drafts.try_draft(self.access, self.author, self.about)
        return self._known_draft

    def _wizard(self, saved: Proposal, draft: AnyDraft) -> Wizard:
        with_errors = (key for key, form in self.forms.items() if form.errors)
        is_incomplete = bool(draft.left_to_pick)
        if is_incomplete and "submit" in self.data:
            # If the player submits too early, go to the first page with something left to pick.
            wanted = ""
        else:
            # Picks that came back from the GM open on their review.
            wanted = self.page or (REVIEW.key if saved.follows_id and draft.steps else "")
        return Wizard(
            picked={step.step for step in draft.steps},
            is_incomplete=is_incomplete,
            wanted=wanted,
            form_to_show=next(with_errors, self._filled_form),
            has_just_picked=self._has_just_picked,
        )

    def forms_context(self, saved: Proposal, draft: AnyDraft) -> dict[str, object]:
        """Return what a template needs to draw offers, pickers and the steps' forms."""
        system = self.system
        if "focus" in self.data:
            for type_name, typed in system.presentation.prefill(draft.sheet, self.focus).items():
                self.forms[type_name] = StepForm(system.rules.pick_specs[type_name], None, initial=typed)
        suggestions = system.presentation.suggestions(draft.sheet)
        chooser = chooser_for(draft)
        for form in (self.forms | self.discounts).values():
            form.state.suggestions = suggestions
            if form.spec.is_offered(draft.sheet):
                form.use_library(chooser, write_ins=saved.write_ins)
        return {
            "draft": draft,
            "forms": self.forms,
            "pick_boxes": self.pick_boxes,
            "unadded_step": self.unadded_step,
        }

    def context(self) -> dict[str, object]:
        system = self.system
        seen_change = latest_pick_change(self.character)
        if self.character.is_shared:
            # Its draft is read after its latest change, since another player may have picked meanwhile.
            self._known_draft = None
        saved, draft, proposals = self._tried_draft()
        is_saved = self.unsaved_story is None
        shared = self.access.context() | self.forms_context(saved, draft)
        applied = draft.allowed_steps
        return shared | {
            "draft_proposal": saved,
            "seen_change": seen_change,
            "waiting_proposals": [each for each in proposals if each.is_waiting and each != self.about],
            "picks": [
                (pick, pick.step.describe_with_rules(draft.house), pick_digest(pick.step))
                for pick in draft.picks
            ],
            "story": saved.story if is_saved else self.unsaved_story,
            "story_shown": saved.story if is_saved else self.story_shown,
            "story_was_merged": self.story_was_merged,
            "refilled": json.dumps(self.refilled),
            "about": self.about,
            "is_counter_offer": self.is_counter_offer,
            "refused_form": next((form for form in self.forms.values() if form.errors), None),
            "unpicked_forms": self._unpicked_forms,
            "discounts": self.discounts,
            "rolls": [(type_name, step_type.title) for type_name, step_type in system.rules.rolls.items()],
            "layout": system.presentation.form_layout(draft, self.focus or self.page),
            "wizard": self._wizard(saved, draft),
            "to_spend": draft.to_spend,
            # The template calls this only if nothing is left to spend or to choose.
            "in_reach": cache(partial(_first_in_reach, draft)),
            "left_to_choose": list(draft.holds.choice_picks_free(draft.sheet, draft.sheet_after_proposals)),
            "brings": system.presentation.steps_bring(draft.start, applied, draft.sheet, draft.house),
            "focus": self.focus,
            "asks_for_preview": self.data.get("page") == self.data.get("page_shown") == REVIEW.key,
            "needs_story": draft.gated and system.rules.story_required and not self.is_counter_offer,
        }


def _first_in_reach(draft: AnyDraft) -> str:
    """Return a phrase about a level that could be picked next, or "" if there is none."""
    in_reach = draft.holds.in_reach(draft.sheet, draft.sheet_after_proposals)
    return Announcement([each.what for each in in_reach]).phrases[0] if in_reach else ""
