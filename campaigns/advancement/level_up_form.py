"""The level-up form. It is a single HTML form, so every button submits all the input."""

from django.http import QueryDict

from campaigns.advancement.forms import DraftStoryForm, StepForm, TakeBackForm, read_pick
from campaigns.approvals import drafts
from campaigns.approvals.models import Proposal
from campaigns.approvals.queue import open_proposals, try_steps
from campaigns.characters.access import CharacterAccess
from campaigns.common.forms import cleaned_data_or_refuse
from campaigns.players.models import User
from rules.engine.refusals import Refusal
from rules.engine.step import AnyStep, Gate

RECENT_GAME_SESSIONS = 3


class LevelUpForm:
    """The editor for a draft. With `about`, the draft is a revision of that proposal or a counter-offer."""

    def __init__(
        self, access: CharacterAccess, author: User, about: Proposal | None, data: QueryDict | None
    ) -> None:
        self.access, self.character, self.author, self.about = access, access.character, author, about
        self.system = access.character.campaign.system
        self.data = data or QueryDict()
        self.is_counter_offer = about is not None and about.author_id != author.pk
        self.forms = {
            type_name: StepForm(step_type, data) for type_name, step_type in self.system.rules.picks.items()
        }
        discounts = self.system.rules.discounts if self.is_counter_offer else {}
        self.discounts = {type_name: StepForm(step_type, data) for type_name, step_type in discounts.items()}
        self.focus = self.data.get("focus", self.data.get("focus_shown", ""))

    @property
    def story_was_edited(self) -> bool:
        """Whether the story was edited here. It is saved only then, so an old tab can't overwrite it."""
        return "story" in self.data and self.data["story"] != self.data.get("story_shown", "")

    def save_story(self) -> None:
        if self.story_was_edited:
            story = cleaned_data_or_refuse(DraftStoryForm(self.data))
            drafts.save_story(character=self.character, author=self.author, about=self.about, **story)

    def change_picks(self) -> None:
        """Add, remove or clear picks, depending on which button was pressed."""
        if "pick" in self.data:
            self._pick(read_pick(self.system, self.data.get("pick", "")))
        elif "index" in self.data:
            self._take_back()
        elif "start_over" in self.data:
            drafts.replace_picks(steps=(), character=self.character, author=self.author, about=self.about)
            self.focus = ""
        elif form := (self.forms | self.discounts).get(self.data.get("add", "")):
            self._add(form)

    def _pick(self, step: AnyStep, *, refine: bool = False) -> None:
        drafts.pick(character=self.character, author=self.author, about=self.about, step=step, refine=refine)
        self.focus = ""

    def _add(self, form: StepForm) -> None:
        if step := form.step():
            try:
                self._pick(step, refine=True)
            except Refusal as refusal:
                form.refuse(refusal)
            else:
                forms = self.forms if form.type_name in self.forms else self.discounts
                forms[form.type_name] = StepForm(form.step_type, None)

    def _take_back(self) -> None:
        values = cleaned_data_or_refuse(TakeBackForm(self.data))
        step = drafts.remove_pick(character=self.character, author=self.author, about=self.about, **values)
        self.focus = ""
        # Refill the step's form: it took some typing, and is usually removed in order to be edited.
        if step.gate is Gate.ALWAYS:
            self.forms[step.step] = StepForm(type(step), None, initial=step.to_json())

    def context(self) -> dict[str, object]:
        system = self.system
        proposals = open_proposals(self.character)
        saved = drafts.draft_of(self.character, self.author, proposals, about=self.about)
        draft = try_steps(self.access, saved.steps, proposals, about=self.about)
        if "focus" in self.data:
            for type_name, typed in system.presentation.prefill(draft.sheet, self.focus).items():
                self.forms[type_name] = StepForm(system.rules.picks[type_name], None, initial=typed)
        suggestions = system.presentation.suggestions(draft.sheet)
        for form in (self.forms | self.discounts).values():
            form.state.suggestions = suggestions
        game_sessions = self.character.campaign.game_sessions.order_by("-number")
        return self.access.context() | {
            "draft_proposal": saved,
            "draft": draft,
            "about": self.about,
            "is_counter_offer": self.is_counter_offer,
            "forms": self.forms,
            "discounts": self.discounts,
            "rolls": [(type_name, step_type.title) for type_name, step_type in system.rules.rolls.items()],
            "layout": system.presentation.form_layout(draft, self.focus),
            "focus": self.focus,
            "needs_story": draft.gated and system.rules.story_required and not self.is_counter_offer,
            "recent_game_sessions": game_sessions.values_list("number", "title")[:RECENT_GAME_SESSIONS],
        }
