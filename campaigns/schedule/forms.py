"""The forms that plan, change and cancel a game session."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from campaigns.campaign.models import Role, Seat
from campaigns.campaign.seats import MAX_SEATS
from campaigns.common.editing import EditForm
from campaigns.common.forms import (
    MAX_NOTES,
    IdempotentForm,
    LineField,
    MultilineField,
    NameField,
    WholeNumberField,
)
from campaigns.common.time_zones import known_time_zones, zone_label
from campaigns.players.models import User
from campaigns.schedule.models import MAX_PLACE, STILL_ON, USUAL_HOURS, PlannedGameSession
from campaigns.schedule.planning import MAX_DATES

MAX_YEARS_AHEAD = 2


class LocalTimeField(forms.DateTimeField):
    """A date and time to come, on the clocks of `zone`."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    default_error_messages = {"invalid": "Give a date and a time.", "required": "Give a date and a time."}
    zone = ZoneInfo("UTC")

    def prepare_value(self, value: Any) -> Any:
        with timezone.override(self.zone):
            return super().prepare_value(value)

    def to_python(self, value: Any) -> Any:
        try:
            with timezone.override(self.zone):
                return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise forms.ValidationError(
                "The clocks change that night, so this time is skipped or comes twice. Choose another."
            ) from None


class PlanFields(forms.Form):
    """What planning and editing share. Call `fit_to` once the form is made."""

    starts_at = LocalTimeField(label="When")
    title = NameField(required=False, help_text="Optional.")
    place = LineField(label="Place or link", required=False, max_length=MAX_PLACE)
    pitch = MultilineField(required=False, help_text="For the party. Markdown and [[links]] work.")
    gm_notes = MultilineField(
        label="Private notes",
        required=False,
        max_length=MAX_NOTES,
        help_text="Your preparation. Only GMs see it, and the close-out keeps it.",
    )
    hours = WholeNumberField(
        label="Hours",
        initial=USUAL_HOURS,
        min_value=1,
        max_value=24,
        help_text="How long it is in calendars.",
    )
    places = WholeNumberField(
        required=False,
        min_value=1,
        max_value=MAX_SEATS,
        help_text="Leave it empty if everyone can come. Otherwise later answers join a waiting list.",
    )
    gm = forms.ModelChoiceField(User.objects.none(), label="Run by", empty_label=None)

    def fit_to(self, seat: Seat, *, other_dates: int, can_repeat: bool) -> None:
        """Offer the campaign's GMs, read times in the seat's zone, and add the fields that aren't stored."""
        gms = User.objects.filter(seats__campaign=seat.campaign_id, seats__role=Role.GM).order_by("username")
        assert isinstance(self.fields["gm"], forms.ModelChoiceField)
        self.fields["gm"].queryset = gms
        if [each.pk for each in gms] == [self.initial["gm"]]:
            del self.fields["gm"]
        if can_repeat:
            choices = [(0, "Doesn't repeat"), (1, "Every week"), (2, "Every two weeks")]
            self.fields["weeks_apart"] = forms.TypedChoiceField(
                label="Repeat", choices=choices, coerce=int, required=False
            )
        self.other_date_names = [f"date{number}" for number in range(other_dates)]
        for number, name in enumerate(self.other_date_names, MAX_DATES - other_dates + 1):
            self.fields[name] = LocalTimeField(label=f"Date {number}", required=False)
        # The form keeps the zone that it was opened in, though the person's may change meanwhile.
        posted = self.data.get("time_zone", "")
        self.zone = ZoneInfo(posted) if posted in known_time_zones() else seat.zone
        for field in self.fields.values():
            if isinstance(field, LocalTimeField):
                field.zone = self.zone
        self.zone_label = zone_label(self.zone.key)

    @property
    def other_date_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.other_date_names]

    @property
    def has_other_dates(self) -> bool:
        return any(field.value() for field in self.other_date_fields)

    @property
    def other_dates(self) -> list[datetime]:
        return [self.cleaned_data[name] for name in self.other_date_names if self.cleaned_data[name]]

    def clean(self) -> None:
        """Refuse a new time that is likely to be a slip of the finger."""
        now = timezone.now()
        for name in self.changed_data:
            if isinstance(moment := self.cleaned_data.get(name), datetime):
                if moment < now - STILL_ON:
                    self.add_error(name, "That time has passed. Check the date and the year.")
                elif moment > now + timedelta(days=366 * MAX_YEARS_AHEAD):
                    self.add_error(name, f"That is over {MAX_YEARS_AHEAD} years away. Check the year.")


class NewPlanForm(PlanFields, IdempotentForm):
    def __init__(self, seat: Seat, data: QueryDict | None, *, like: PlannedGameSession | None) -> None:
        """Begin with the place and hours of `like`, which is this GM's last plan."""
        usual = {"place": like.place, "hours": like.hours} if like else {}
        super().__init__(data, initial={"gm": seat.user_id, **usual})
        self.fit_to(seat, other_dates=MAX_DATES - 1, can_repeat=True)

    def arguments(self) -> dict[str, Any]:
        """Return the arguments of `plan_game_session` that the form gives."""
        values = {
            name: value for name, value in self.cleaned_data.items() if name not in self.other_date_names
        }
        times, run_by = [values.pop("starts_at"), *self.other_dates], values.pop("gm", None)
        return values | {"times": times, "run_by": run_by}


class EditPlanForm(PlanFields, EditForm):
    def __init__(self, seat: Seat, planned: PlannedGameSession, data: QueryDict | None) -> None:
        super().__init__(planned, data, without=() if planned.starts_at else ("starts_at",))
        self.initial["gm"] = planned.gm_id
        other_dates = 0 if planned.starts_at else MAX_DATES - planned.offered_dates.count()
        self.fit_to(
            seat, other_dates=other_dates, can_repeat=bool(planned.starts_at and not planned.series_id)
        )
        if planned.series_id:
            self.fields["with_later"] = forms.BooleanField(
                label="Change the later ones too",
                required=False,
                help_text="Each keeps its own notes, and one that you moved by itself keeps its time.",
            )

    def arguments(self) -> dict[str, Any]:
        """Return the arguments of `edit_plan` that the form gives."""
        others: dict[str, Any] = {
            name: self.cleaned_data[name] for name in ("weeks_apart", "with_later") if name in self.fields
        }
        return {"edits": self.edits(), "more_dates": self.other_dates, **others}


class CancelForm(forms.Form):
    reason = MultilineField(label="Why", required=False, rows=2, help_text="Optional. The party is told.")
    with_later = forms.BooleanField(label="Cancel the later ones too, and stop repeating", required=False)

    def __init__(self, planned: PlannedGameSession, data: QueryDict | None) -> None:
        super().__init__(data)
        if not planned.series_id:
            del self.fields["with_later"]
