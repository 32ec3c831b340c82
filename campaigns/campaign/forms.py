"""Forms for a campaign's settings, game sessions, invitations and roles."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.campaign.doubtful_dates import doubt_about
from campaigns.campaign.earlier_game_sessions import MAX_EARLIER
from campaigns.campaign.models import Campaign, GameSession, Role
from campaigns.common.editing import EditForm
from campaigns.common.forms import MAX_NOTES, IdempotentForm, MultilineField, NameField, WholeNumberField
from campaigns.common.time_zones import TimeZoneSelect, time_zones
from campaigns.players.models import User
from rules.engine.step import Gate

DATE_BOX = forms.DateInput({"type": "date"}, "%Y-%m-%d")
LINKS_HELP = "[[Old Marta]] links to the page, character or library row of that name."


class DetailsForm(EditForm):
    name = NameField(label="Campaign name")
    description = MultilineField(
        required=False,
        max_length=MAX_NOTES,
        rows=6,
        help_text="The pitch, links and house rules in prose. The invitation shows it too. Markdown works.",
    )
    time_zone = forms.ChoiceField(
        choices=time_zones,
        widget=TimeZoneSelect,
        help_text="The history's dates are in this zone. Planned game sessions are in each reader's own.",
    )
    real_dice = forms.BooleanField(
        label="Allow real dice",
        required=False,
        help_text="Players may type in what they rolled at the table. The history says when they did.",
    )
    new_characters_wait = forms.BooleanField(
        label="All new characters wait for the GM",
        required=False,
        help_text="Otherwise a new character plays at once, unless something about it needs approval.",
    )

    own_characters_need_another_gm = forms.BooleanField(
        label="A GM's own character needs another GM",
        required=False,
        help_text="Its proposals, awards and corrections are then for the other GMs. "
        "They are told if you change this.",
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None = None) -> None:
        ruleset = campaign.ruleset
        applies = {
            "real_dice": bool(ruleset.rules.rolls or ruleset.rules.rolled_first),
            "new_characters_wait": not ruleset.needs_accepting(ruleset.new_sheet),
            "own_characters_need_another_gm": campaign.has_several_gms,
        }
        super().__init__(campaign, data, without=tuple(name for name in applies if not applies[name]))


class GatesForm(forms.Form):
    """A menu for each type of step that a player can take."""

    def __init__(self, campaign: Campaign, data: QueryDict | None = None) -> None:
        super().__init__(data, prefix="gate")
        for type_name, step_type in campaign.system.rules.picks.items():
            if not step_type.has_gate_setting:
                continue
            choices = [(Gate.NEVER, "No approval needed"), (Gate.ALWAYS, "Needs approval")]
            if step_type.unusual_if:
                choices.insert(1, (Gate.IF_UNUSUAL, "Needs approval if unusual"))
            self.fields[type_name] = forms.ChoiceField(
                label=step_type.title,
                choices=choices,
                initial=campaign.ruleset.gate(step_type),
                help_text=step_type.unusual_if and f"Unusual if {step_type.unusual_if}.",
                # Undocumented, and Django's only way to learn what a field first showed.
                show_hidden_initial=True,
            )

    def changed_gates(self) -> dict[str, str]:
        """Return only the changed gates, so that a form left open can't undo another GM's choice."""
        return {type_name: self.cleaned_data[type_name] for type_name in self.changed_data}


class GameSessionFields(forms.Form):
    title = NameField()
    played_on = forms.DateField(label="Date", widget=DATE_BOX)
    recap = MultilineField(
        required=False, max_length=MAX_NOTES, rows=6, help_text=f"For the party. Markdown works. {LINKS_HELP}"
    )
    gm_notes = MultilineField(
        label="Private notes", required=False, max_length=MAX_NOTES, rows=2, help_text="Only GMs see these."
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Added here, since an EditForm takes each declared field for one of its row's.
        self.fields["questioned_date"] = forms.CharField(widget=forms.HiddenInput, required=False)

    def is_valid_for(
        self, campaign: Campaign, number: int | None = None, *, is_close_out: bool = False
    ) -> bool:
        """Return whether the form is valid, and question an unlikely date. Sent a second time, it stands.

        `number` is the game session's, for a form that doesn't ask for it.
        """
        if not self.is_valid():
            return False
        name = "played_on" if "played_on" in self.fields else "typed_date"
        day, questioned = self.cleaned_data[name], self.cleaned_data.pop("questioned_date")
        if day and name in self.changed_data and str(day) != questioned:
            number = number or self.cleaned_data["number"]
            if doubt := doubt_about(day, campaign, number, is_close_out=is_close_out):
                self.add_error(name, f"{doubt} Correct the date or, if it is right, send the form again.")
                self.data = dict(self.data.items()) | {"questioned_date": str(day)}
        return self.is_valid()


class GameSessionForm(GameSessionFields, EditForm):
    field_order = ["title", "played_on", "gm"]

    gm = forms.ModelChoiceField(User.objects.none(), label="Run by", required=False, empty_label="Not known")

    def __init__(self, game_session: GameSession, data: QueryDict | None = None) -> None:
        ids = {*game_session.campaign.gm_ids, game_session.gm_id} - {None}
        super().__init__(game_session, data, without=() if len(ids) > 1 else ("gm",))
        if isinstance(field := self.fields.get("gm"), forms.ModelChoiceField):
            field.queryset = User.objects.filter(pk__in=ids).order_by("username")
            self.initial["gm"] = game_session.gm_id


class EarlierGameSessionFields(GameSessionFields):
    field_order = ["number", "follows_references", "title", "typed_date"]

    number = WholeNumberField(label="Game session number", min_value=1, max_value=MAX_EARLIER)
    played_on = None  # type: ignore[assignment]
    typed_date = forms.DateField(label="Date", required=False, widget=DATE_BOX)


class EarlierGameSessionForm(EarlierGameSessionFields, EditForm):
    def __init__(self, game_session: GameSession, data: QueryDict | None = None) -> None:
        super().__init__(game_session, data)
        number = game_session.number
        self.fields["follows_references"] = forms.BooleanField(
            label=f"If the number changes, change each “#{number}” and “session {number}” too",
            help_text=f"Untick this if people meant the log's game session {number}, and not this recap.",
            required=False,
            initial=True,
        )
        self.order_fields(self.field_order)


class NewEarlierGameSessionForm(EarlierGameSessionFields, IdempotentForm):
    pass


class EarlierCountField(WholeNumberField):
    def __init__(self, help_text: str = "") -> None:
        super().__init__(
            label="Game sessions played before Levelbook",
            help_text=help_text,
            required=False,
            min_value=0,
            max_value=MAX_EARLIER,
        )

    def to_python(self, value: object) -> int:
        return super().to_python(value) or 0


class EarlierCountForm(EditForm):
    earlier_game_session_count = EarlierCountField()


class InviteForm(forms.Form):
    days = forms.TypedChoiceField(
        label="The link works for",
        choices=[(1, "A day"), (7, "A week"), (30, "30 days"), (0, "As long as I don't revoke it")],
        coerce=int,
        initial=7,
    )

    def duration(self) -> timedelta | None:
        return timedelta(days=self.cleaned_data["days"]) or None


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)


class HouseRulesVersionForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
