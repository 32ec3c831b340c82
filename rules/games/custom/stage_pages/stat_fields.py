"""One stat's field on a stage's page, whichever way the stage's numbers are set."""

from dataclasses import dataclass

from rules.engine.refusals import Refusal
from rules.engine.words import join_words
from rules.games.custom.constructs.group import Stat
from rules.games.custom.steps import bounds
from rules.games.custom.steps.creation import write_own_value
from rules.games.custom.values import SheetValues


@dataclass(frozen=True)
class StatField:
    # The field's name in the form, and in the draft's workings.
    name: str
    stat: Stat
    # The sheet before the stage sets its stats, whose caps bind them.
    before: SheetValues
    # The whole draft's sheet, since a later stage's pick can add to the stat too.
    values: SheetValues

    def why_past_cap(self, own_value: int) -> str:
        """Return why the stat's `max` forbids this own value, or ""."""
        try:
            bounds.check_own_value(self.before, self.stat, own_value)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def outcome(self, own_value: int | None) -> str:
        """Return what is added to the stat, and what that makes: "+2 from Soldier makes 17"."""
        additions = self.values.additions(self.stat.name)
        parts = [f"{each.amount:+} from {each.source.name}" for each in additions]
        granted_by = join_words(each.name for each in self.values.granted_by(self.stat))
        parts = [f"At least 1 from {granted_by}", *parts] if granted_by else parts
        if own_value is None:
            return join_words(parts)
        value = self.values.value_with(self.stat, own_value)
        label = self.stat.group.label_by_value.get(value, "")
        if not parts:
            return label
        total = f"{join_words(parts)} makes {write_own_value(self.stat, value)}"
        return f"{total} ({label})" if label else total
