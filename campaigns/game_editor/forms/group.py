"""The form for a group of stats, and the one for a stat's own rules."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.common.forms import MAX_NOTES, MultilineField
from campaigns.game_editor.forms.base import (
    Fieldset,
    Heading,
    PartForm,
    formula,
    line,
    menu,
    read_name,
    shown,
    table,
    tick,
    typed,
    unless,
)
from campaigns.game_editor.forms.boxes import Ladder, ListBoxes
from campaigns.game_editor.forms.rule_fields import AmountRows, RuleFields
from campaigns.game_editor.parts import PartEdit
from rules.engine.model import Json
from rules.engine.names import MAX_NAME, find_name, normalize_name, without
from rules.games.custom.constructs.group import MAX_STATS, Group
from rules.games.custom.notation import read_number, write_number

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
    *("show", "labels", "score", "roll", "raise", "lower"),
)
NO_BALANCE = "It is free until the game has something to pay with. Add a balance, such as XP."
CAPPED_BY_PARENT = re.compile(r"parent|MIN\(parent, ([0-9]+)\)")
# "Athletics (Might)", "Athletics: Might", or two cells of a spreadsheet.
WITH_PARENT = re.compile(r"(.+?)\s*(?:\((.+)\)|[:\t]\s*(.+))")
# One name of several on a line. A comma in quotes, in brackets or within a number doesn't end it.
LISTED_NAME = re.compile(r'(?:"[^"]{1,200}"|“[^”]{1,200}”|\([^()]{1,200}\)|(?<=[0-9]),(?=[0-9]{3})|[^,])+')
QUOTED = re.compile(r'["“]([^"“”]*,[^"“”]*)["”]')


def _split_names(text: str) -> list[str]:
    """Return names that are one a line, or on one line with commas. Refuse a mix, which has two readings."""
    lines = [[each.strip() for each in LISTED_NAME.findall(row) if each.strip()] for row in text.split("\n")]
    lines = [names for names in lines if names]
    if lines[1:] and (mixed := next((", ".join(names) for names in lines if names[1:]), "")):
        raise forms.ValidationError(
            f"“{mixed[:MAX_NAME]}” could be one name or several. "
            "Give each name its own line, and put quotes round one that has a comma."
        )
    return [QUOTED.sub(r"\1", name) for names in lines for name in names]


def _notation(group: Json) -> str:
    """Return how a group's values are typed. With a score, a value isn't what the sheet shows."""
    is_dice = group.get("show") in ("die", "die code") and not group.get("score")
    return group["show"] if is_dice else "number"


def _shown_rating(group: Json, source: object) -> str:
    return write_number(_notation(group), source) if type(source) is int else shown(source)


def _typed_rating(group: Json, text: str) -> int | str:
    number = read_number(_notation(group), text)
    return typed(text) if number is None else number


def _ladder(group: Json, start: object, cap: object, values: Iterable[object]) -> Ladder:
    """Return the steps of a group with these ratings."""
    by_parent = CAPPED_BY_PARENT.fullmatch(str(cap))
    highest = typed(by_parent[1] or "") if by_parent else cap
    return Ladder(_notation(group), 0 if group.get("list") else start, highest, values)


class StatForm(PartForm):
    """One listed stat's own start, cap, price and requirement, in place of its group's."""

    construct = Group

    def add_fields(self) -> None:
        own, path = Group.members_of(self.part).get(self.member, {}), ("names", self.member)
        for key, field in (("start", formula("Starts at")), ("max", formula("Highest"))):
            self.add(key, field, _shown_rating(self.part, own.get(key)), (*path, key))
        start, cap = (
            _typed_rating(self.part, self.typed_in(key)) if self.typed_in(key) else self.part.get(key)
            for key in ("start", "max")
        )
        ladder = _ladder(self.part, start, cap, self.part.get("values", ()))
        styles = RuleFields.STYLES["raise"]
        self.cost = AmountRows(self, "cost", (*path, "cost"), own.get("cost", {}), styles, ladder)
        requires = formula("Only if", "Such as Fencing >= 2.")
        self.add("requires", requires, shown(own.get("requires")), (*path, "requires"))
        self.add("otherwise", line("If not, say"), own.get("otherwise", ""), (*path, "otherwise"))

    def to_part(self) -> Json:
        given, stats = self.cleaned_data, Group.members_of(self.part)
        edited = ("start", "max", "cost", "requires", "otherwise")
        stats[self.member] = without(stats.get(self.member, {}), *edited) | table(
            start=_typed_rating(self.part, given["start"]),
            max=_typed_rating(self.part, given["max"]),
            cost=self.cost.read(),
            requires=typed(given["requires"]),
            otherwise=given["otherwise"],
        )
        return {**self.part, "names": stats}

    @property
    def fieldsets(self) -> list[Fieldset]:
        help_text = f"What you leave blank is as for the rest of {self.was}."
        return [
            Fieldset("", self.rows(["start", "max"], *self.cost.rows, "requires", "otherwise"), help_text)
        ]


class GroupForm(PartForm):
    construct = Group
    heading = Heading(
        "What can they improve?",
        "Attributes, skills, talents, a level. Stats in a group follow the same rules.",
        "a group",
    )
    name_example = "Such as Attributes, Skills or Talents."
    page = "game_editor/group.html"
    member_form = StatForm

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
        others = ({} if self.was else {"": "As usual: a talent, but no stat"}) | OTHERS
        self.add_plain("others", menu("Can a player add one that isn't listed?", others))
        if not self.was:
            self.initial["others"] = ""
        self._add_rating_fields()
        self.add("can_raise", tick("Players can raise or take these"), "raise" in group or not self.was)
        self.add("can_lower", tick("Players can lower these or give them up"), "lower" in group)
        self.raising = RuleFields(self, "raise", group.get("raise", {}), self._typed_ladder())
        self.lowering = RuleFields(self, "lower", group.get("lower", {}))

    def _typed_ladder(self) -> Ladder:
        group: Json = {key: self.typed_in(key) for key in ("show", "score")}
        group["list"] = self.typed_in("kind") == "list"
        start, cap, *values = (
            _typed_rating(group, self.typed_in(key)) for key in ("start", "max", *self.values.keys)
        )
        return _ladder(group, start, cap, values)

    def _add_stat_fields(self) -> None:
        """Add a row for each listed stat."""
        self.stats = Group.members_of(self.part)
        for index, (name, own) in enumerate(self.stats.items()):
            self.add(f"stat-{index}", line(f"Stat {index + 1}"), name, ("names", name))
            under = line(f"{name} is under", list="parents")
            self.add(f"stat-{index}-under", under, own.get("under", ""), ("names", name, "under"))
        help_text = (
            "One a line, or on one line with commas. If they are under something, write Athletics (Might)."
        )
        more = MultilineField(
            label="More names" if self.stats else "Names",
            required=False,
            max_length=MAX_NOTES,
            help_text=help_text,
        )
        self.add("more", more, "", ("names",))

    def _add_rating_fields(self) -> None:
        group = self.part
        cap = _shown_rating(group, group.get("max"))
        by_parent = CAPPED_BY_PARENT.fullmatch(cap)
        self.add_plain("show", menu("Shown as", NOTATIONS))
        self.add("start", formula("Starts at"), _shown_rating(group, group.get("start", 0)), ("start",))
        self.add("max", formula("Highest"), (by_parent[1] or "") if by_parent else cap, ("max",))
        self.add("capped", tick("Never above what it is under"), bool(by_parent))
        self.add("min", formula("Lowest"), _shown_rating(group, group.get("min", 0)), ("min",))
        self.add_plain("max_count", formula("The most that one character can have"))
        values = [_shown_rating(group, each) for each in group.get("values", ())]
        self.values = ListBoxes(self, "values", values, "rating", formula)
        self.labels = ListBoxes(self, "labels", group.get("labels", ()), "word", line)
        self.add_plain(
            "score", formula("Counts as", "Such as parent + value, for a skill that adds to its attribute.")
        )
        if not isinstance(group.get("roll"), dict):
            help_text = "Such as (score)d6, or d20 + score. A tap on the stat rolls it."
            self.add_plain("roll", formula("Its roll", help_text))

    @property
    def parent_group(self) -> str:
        return str(self["under"].value() or "")

    @property
    def parents(self) -> list[str]:
        group = Group.parts_in(self.definition).get(self.parent_group, {"names": []})
        return [self.parent_group] if Group.is_written_as_single(group) else list(Group.members_of(group))

    @property
    def stat_rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [(name, self[f"stat-{n}"], self[f"stat-{n}-under"]) for n, name in enumerate(self.stats)]

    def clean_more(self) -> list[str]:
        return _split_names(self.cleaned_data["more"])

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.names: Json = {}
        self.renamed: dict[str, str] = {}
        seen = set()
        for key, was, name, under in () if self.errors else self._typed_stats():
            try:
                if normalize_name(name := read_name(name)) in seen or find_name(was or name, self.names):
                    raise forms.ValidationError(
                        f"{name} is in this group already. To swap names, use a third one first."
                    )
            except forms.ValidationError as error:
                self.add_error(key, error)
                break
            seen.add(normalize_name(name))
            own = without(self.stats.get(was, {}), "under")
            self.names[was or name] = table(under=self.parent_group and under) | own
            self.renamed |= {was: name} if was not in ("", name) else {}
            self.paths["names", name] = key
            self.paths["names", name, "under"] = f"{key}-under" if was else key
        return self.cleaned_data

    def _typed_stats(self) -> Iterator[tuple[str, str, str, str]]:
        """Yield each stat's field, its name in the game draft or "", its typed name and its parent."""
        given = self.cleaned_data
        for index, was in enumerate(self.stats):
            if name := given[f"stat-{index}"]:
                yield f"stat-{index}", was, name, given[f"stat-{index}-under"]
        for item in given["more"][: MAX_STATS + 1]:
            match = WITH_PARENT.fullmatch(item) if self.parent_group and len(item) < 200 else None
            yield "more", "", match[1] if match else item, (match[2] or match[3]) if match else ""

    def edit(self) -> PartEdit:
        is_single = self.cleaned_data["kind"] == "single"
        return replace(super().edit(), renamed_members={} if is_single else self.renamed)

    def to_part(self) -> Json:
        given, kind = self.cleaned_data, self.cleaned_data["kind"]
        cap = _typed_rating(given, given["max"])
        if given["capped"] and self.parent_group:
            cap = f"MIN(parent, {cap})" if cap != "" else "parent"
        group = table(list=kind == "list") | ({} if kind == "single" else self._members())
        group |= table(
            start=None if kind == "list" else unless(_typed_rating(given, given["start"]), 0),
            min=unless(_typed_rating(given, given["min"]), 0),
            max=cap,
            values=[_typed_rating(given, each) for each in self.values.read()],
            max_count=typed(given["max_count"]),
            show=unless(given["show"], "number"),
            labels=self.labels.read(),
            score=typed(given["score"]),
            roll=typed(given["roll"]) if "roll" in given else self.part["roll"],
        )
        rules = {"raise": self.raising, "lower": self.lowering}
        group |= without(self.part, *EDITED_KEYS)
        return group | {key: fields.read() for key, fields in rules.items() if given[f"can_{key}"]}

    def _members(self) -> Json:
        others = self.cleaned_data["others"] or ("allow" if self.cleaned_data["kind"] == "list" else "no")
        members = table(under=self.parent_group, others=unless(others, "no"))
        was_single_list = self.part.get("list") and Group.is_written_as_single(self.part)
        if self.names or not ("others" in members or was_single_list):
            members["names"] = self.names if any(self.names.values()) else list(self.names)
        return members

    @property
    def fieldsets(self) -> list[Fieldset]:
        """The fieldsets that follow the stats' own rows."""
        return [
            Fieldset(
                "Ratings",
                self.rows(["show", "start", "max"], *["capped"] * bool(self.parent_group)),
                "For things with no rating, which are taken once, make the highest 1.",
                css_class="ratings",
            ),
            Fieldset(
                "Ladders, set ratings and scores",
                self.rows(
                    ["min", "max_count"],
                    self.values.row("Only these ratings", "Rising, one in each box, such as 4, 6 and 8."),
                    self.labels.row("A word for each rating", "From the lowest up, such as Poor and Fair."),
                    "score",
                    *["roll"] * ("roll" in self.fields),
                ),
                is_folded=True,
            ),
            Fieldset(
                "What does it cost?",
                self.rows("can_raise", *self.raising.common),
                "" if self.raising.cost.rows else NO_BALANCE,
                css_class="rule",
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
