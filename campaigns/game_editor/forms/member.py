"""What a thing's two forms share: its own, and its table's."""

from functools import cached_property

from campaigns.game_editor.duplicates import Holder
from campaigns.game_editor.forms.base import PartForm
from campaigns.game_editor.things import things_of
from rules.engine.model import Json
from rules.engine.refusals import Path
from rules.games.custom.constructs.base import MEMBERS
from rules.games.custom.constructs.effects import Effects
from rules.games.custom.constructs.group import Group

EFFECT_LABELS = {
    "adds": "{thing}'s {name}",
    "picks": "{thing}'s picks of {name}",
    "grants": "{thing}'s level for {name}",
}


class MemberForm(PartForm):
    """A form for the thing `member` of the group `was`. Its `paths` are within the thing's own table."""

    construct = Group

    @property
    def is_single(self) -> bool:
        return bool(self.was) and Group.is_written_as_single(self.part)

    @cached_property
    def thing(self) -> Json:
        return things_of(self.was, self.part).get(self.member, {})

    @property
    def holder(self) -> Holder:
        return Holder(Group, self.was, "" if self.is_single else self.member)

    @property
    def typed_name(self) -> str:
        return (" ".join(self.typed_in("name").split()) if "name" in self.fields else "") or self.member

    def owns(self, path: Path) -> bool:
        if self.is_single:
            return bool(path) and path[0] in (*Effects.model_fields, "gives")
        return path[:2] in ((MEMBERS, self.member), (MEMBERS, self.typed_name))

    def field_at(self, path: Path) -> str | None:
        return super().field_at(path if self.is_single else path[2:])

    def label_at(self, path: Path) -> str:
        """Return what the page calls a place in the whole game, since that is what its edit is merged as."""
        steps = [step for step in path[1:] or path if step != MEMBERS]
        if len(steps) > 2 and steps[-2] in EFFECT_LABELS:
            return EFFECT_LABELS[str(steps[-2])].format(thing=steps[-3], name=steps[-1])
        if self.member not in steps:
            return " › ".join(map(str, steps))
        within = tuple(steps[steps.index(self.member) + 1 :])
        if len(within) == 1 and within in self.paths:
            return str(self[self.paths[within]].label)
        return " › ".join(map(str, [self.member, *within]))
