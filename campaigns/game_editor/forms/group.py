"""The form for a group of stats. Each of its things has a form of its own."""

import re

from django import forms

from campaigns.common.forms import MultilineField
from campaigns.game_editor.forms.base import Fieldset, Heading, PartForm
from campaigns.game_editor.forms.boxes import Ladder, ListBoxes
from campaigns.game_editor.forms.fields import formula, line, menu, read_name, table, tick, typed, unless
from campaigns.game_editor.forms.ratings import CAPPED_BY_PARENT, ladder_of, shown_rating, typed_rating
from campaigns.game_editor.forms.roll_key import RollKeyFields
from campaigns.game_editor.forms.rule_fields import RuleFields
from campaigns.game_editor.typed_names import split_names
from rules.engine.model import Json
from rules.engine.names import normalize_name, without
from rules.engine.refusals import Path
from rules.games.custom.constructs.balance import Balance
from rules.games.custom.constructs.base import MEMBERS
from rules.games.custom.constructs.choice import Choice
from rules.games.custom.constructs.effects import Effects
from rules.games.custom.constructs.group import MAX_STATS, Group

KINDS = {
    "stats": "Stats that everyone has, such as attributes or skills",
    "list": "Things that one has or hasn't, such as talents",
    "single": "One number, such as Level",
}
OTHERS = {"no": "No, only these", "ask": "Yes, with your approval", "allow": "Yes"}
NOTATIONS = {
    "number": "A number",
    "dots": "Dots",
    "bonus": "A bonus: +2",
    "die": "A die: d8",
    "die code": "A die code: 3D+1",
}
# The keys of a group that its form has fields for. It keeps the rest as they are.
EDITED_KEYS = (
    *("list", "under", "names", "others", "start", "min", "max", "values", "max_count"),
    *("show", "labels", "score", "roll", "raise", "lower", "ticks"),
)
# What a group has only while it is a single stat.
KEYS_OF_A_THING = (*Effects.model_fields, "gives")
MAX_NAMES_TEXT = 100_000
NO_BALANCE = "It is free until the game has something to pay with. Add a balance, such as XP."
HIGHEST_HELP = "For things with no rating, which are taken once, make the highest 1."
NEW_HIGHEST_HELP = "Each is taken once, unless you give a highest rating."
# "Athletics (Might)", "Athletics: Might", or two cells of a spreadsheet.
WITH_PARENT = re.compile(r"(.+?)\s*(?:\((.+)\)|[:\t]\s*(.+))")


class GroupForm(PartForm):
    construct = Group
    heading = Heading(
        "What can they improve?",
        "Attributes, skills, talents, a level. Stats in a group follow the same rules.",
        "a group",
    )
    name_example = "Such as Attributes, Skills or Talents."
    page = "game_editor/group.html"

    def add_fields(self) -> None:
        group = self.part
        is_single = self.was and Group.is_written_as_single(group)
        kinds = forms.ChoiceField(label="What is in it?", choices=KINDS, widget=forms.RadioSelect)
        self.add("kind", kinds, "list" if group.get("list") else "single" if is_single else "stats")
        parents = [name for name, each in Group.parts_in(self.definition).items() if not each.get("list")]
        choices = {name: name for name in (*parents, group.get("under")) if name not in (None, self.was)}
        under = menu("Each is under one of", {"": "Nothing"} | choices, "As skills are under attributes.")
        self.add_plain("under", under)
        self.can_be_under = bool(choices)
        self._add_stat_fields()
        others = ({} if self.was else {"": "As usual: only talents that they buy"}) | OTHERS
        self.add_plain("others", menu("Can a player add one that isn't listed?", others))
        if not self.was:
            self.initial["others"] = ""
        self._add_rating_fields()
        # With nothing to pay with, a raise is free. Where a game has choices, those usually give things.
        is_usual = bool(Balance.parts_in(self.definition)) and not Choice.parts_in(self.definition)
        can_raise = "raise" in group if self.was else is_usual
        self.add("can_raise", tick("Players can raise or take these"), can_raise)
        self.add("can_lower", tick("Players can lower these or give them up"), "lower" in group)
        ticks = tick("They can be ticked", "As when a skill is used well. Raising one clears its tick.")
        self.add("ticks", ticks, group.get("ticks", False), ("ticks",))
        self.raising = RuleFields(self, "raise", group.get("raise", {}), self._typed_ladder())
        self.lowering = RuleFields(self, "lower", group.get("lower", {}))

    def _typed_ladder(self) -> Ladder:
        group: Json = {key: self.typed_in(key) for key in ("show", "score")}
        group["list"] = self.typed_in("kind") == "list"
        start, cap, *values = (
            typed_rating(group, self.typed_in(key)) for key in ("start", "max", *self.values.keys)
        )
        return ladder_of(group, start, 1 if self._is_taken_once else cap, values)

    @property
    def _is_taken_once(self) -> bool:
        """Whether it is a new list, in which nothing that is typed speaks of ratings."""
        has_ratings = any(map(self.typed_in, ("max", *self.values.keys, *self.labels.keys)))
        return not self.was and self.typed_in("kind") == "list" and not has_ratings

    def _add_stat_fields(self) -> None:
        self.stats = Group.members_of(self.part)
        help_text = "One a line, or on one line with commas."
        if self.typed_in("under"):
            help_text += " Say what each is under, as in Athletics (Might)."
        more = MultilineField(
            label="More names" if self.stats else "Names",
            required=False,
            max_length=MAX_NAMES_TEXT,
            rows=2 if self.stats else 3,
            help_text=help_text,
        )
        self.add("more", more, "", ("names",))

    def _add_rating_fields(self) -> None:
        group = self.part
        cap = shown_rating(group, group.get("max"))
        by_parent = CAPPED_BY_PARENT.fullmatch(cap)
        self.add_plain("show", menu("Shown as", NOTATIONS))
        self.add("start", formula("Starts at"), shown_rating(group, group.get("start", 0)), ("start",))
        self.add("max", formula("Highest"), (by_parent[1] or "") if by_parent else cap, ("max",))
        self.add("capped", tick("Never above what it is under"), bool(by_parent))
        self.add("min", formula("Lowest"), shown_rating(group, group.get("min", 0)), ("min",))
        self.add_plain("max_count", formula("The most that one character can have"))
        values = [shown_rating(group, each) for each in group.get("values", ())]
        self.values = ListBoxes(self, "values", values, "rating", formula)
        self.labels = ListBoxes(self, "labels", group.get("labels", ()), "word", line)
        self.add_plain(
            "score", formula("Counts as", "Such as parent + value, for a skill that adds to its attribute.")
        )
        self.roll = RollKeyFields(self, "roll", group.get("roll"), "Such as (score)d6, or d20 + score.")
        self.paths |= self.roll.paths

    @property
    def parent_group(self) -> str:
        return str(self["under"].value() or "")

    @property
    def has_errors_in_kind(self) -> bool:
        return any(key in self.errors for key in ("name", "kind", "under", "others"))

    def owns(self, path: Path) -> bool:
        """Leave a mistake in one of its things to that thing's form, unless its name is typed here."""
        if path[:1] == (MEMBERS,) and path[1:]:
            return path[:2] in self.paths
        return not (path and path[0] in KEYS_OF_A_THING and Group.is_written_as_single(self.part))

    def clean_kind(self) -> str:
        kind: str = self.cleaned_data["kind"]
        if kind != "single" and any(self.part.get(key) for key in KEYS_OF_A_THING):
            raise forms.ValidationError(f"Only one number can do what {self.was} does. Clear that first.")
        return kind

    def clean_more(self) -> Json:
        """Return the table of each typed name. One that the group has can only be given its parent."""
        if len(items := split_names(self.cleaned_data["more"])) > MAX_STATS:
            raise forms.ValidationError(f"That is {len(items):,} names, and {MAX_STATS:,} is the most.")
        listed, typed_now = {normalize_name(name): name for name in self.stats}, {}
        for item in items:
            match = WITH_PARENT.fullmatch(item) if self.parent_group and len(item) < 200 else None
            key = normalize_name(name := read_name(match[1] if match else item))
            if key in typed_now or (key in listed and not match):
                raise forms.ValidationError(f"{name} is in this group already.")
            typed_now[key] = listed.get(key, name), table(under=match and (match[2] or match[3]))
            self.paths[MEMBERS, listed.get(key, name)] = "more"
        return dict(typed_now.values())

    def to_part(self) -> Json:
        given, kind = self.cleaned_data, self.cleaned_data["kind"]
        cap = typed_rating(given, given["max"])
        if given["capped"] and self.parent_group:
            cap = f"MIN(parent, {cap})" if cap != "" else "parent"
        elif self._is_taken_once:
            cap = 1
        group = table(list=kind == "list") | ({} if kind == "single" else self._members())
        group |= table(
            start=None if kind == "list" else unless(typed_rating(given, given["start"]), 0),
            min=unless(typed_rating(given, given["min"]), 0),
            max=cap,
            values=[typed_rating(given, each) for each in self.values.read()],
            max_count=typed(given["max_count"]),
            show=unless(given["show"], "number"),
            labels=self.labels.read(),
            score=typed(given["score"]),
            roll=self.roll.read(),
            ticks=given["ticks"],
        )
        rules = {"raise": self.raising, "lower": self.lowering}
        group |= without(self.part, *EDITED_KEYS)
        return group | {key: fields.read() for key, fields in rules.items() if given[f"can_{key}"]}

    def _usual_others(self) -> str:
        """Let players add to a list that they buy from, or that they take from and that has no names."""
        given = self.cleaned_data
        is_bought = self.raising.cost.read() or self.raising.gives.read()
        is_open = given["kind"] == "list" and given["can_raise"] and (is_bought or not given["more"])
        return "allow" if is_open else "no"

    def _members(self) -> Json:
        others = self.cleaned_data["others"] or self._usual_others()
        members = table(under=self.parent_group, others=unless(others, "no"))
        names = {
            name: own if self.parent_group else without(own, "under") for name, own in self.stats.items()
        }
        names |= {name: names.get(name, {}) | own for name, own in self.cleaned_data["more"].items()}
        was_single_list = self.part.get("list") and Group.is_written_as_single(self.part)
        if names or not ("others" in members or was_single_list):
            members["names"] = names if any(names.values()) else list(names)
        return members

    @property
    def fieldsets(self) -> list[Fieldset]:
        """The fieldsets that follow the names."""
        return [
            Fieldset(
                "",
                self.rows(["show", "start", "max"], *(["capped"] if self.parent_group else [])),
                HIGHEST_HELP if self.was else NEW_HIGHEST_HELP,
                css_class="ratings",
            ),
            Fieldset(
                "What does it cost?",
                self.rows("can_raise", *self.raising.common),
                "" if self.raising.cost.rows else NO_BALANCE,
                css_class="rule",
            ),
            Fieldset(
                "Ladders, scores, rolls and ticks",
                self.rows(
                    ["min", "max_count"],
                    self.values.row("Only these ratings", "Rising, one in each box, such as 4, 6 and 8."),
                    self.labels.row("A word for each rating", "From the lowest up, such as Poor and Fair."),
                    "score",
                    *self.roll.rows,
                    "ticks",
                ),
                is_folded=True,
            ),
            Fieldset(
                "Gains, conditions and dice",
                self.rows(*self.raising.gives.rows, *self.raising.rare),
                is_folded=True,
                css_class="with-raise",
            ),
            Fieldset(
                "Lowering, or buying off",
                self.rows("can_lower", *self.lowering.common, *self.lowering.gives.rows, *self.lowering.rare),
                is_folded=True,
                css_class="rule",
            ),
        ]
