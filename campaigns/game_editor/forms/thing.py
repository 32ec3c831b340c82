"""The form for one thing: its description, what it does, and what it has in place of its group's rules."""

from django import forms

from campaigns.common.editing import Edit
from campaigns.common.forms import MultilineField
from campaigns.game_editor.class_tables.grid import grants_of
from campaigns.game_editor.forms.base import Fieldset, Rows
from campaigns.game_editor.forms.fields import (
    ANY_OPTION,
    formula,
    line,
    menu,
    read_name,
    shown,
    shown_for,
    typed,
)
from campaigns.game_editor.forms.member import MemberForm
from campaigns.game_editor.forms.name_boxes import name_menu, names_offered
from campaigns.game_editor.forms.ratings import ladder_of, shown_rating, typed_rating
from campaigns.game_editor.forms.roll_key import RollKeyFields
from campaigns.game_editor.forms.rule_fields import AmountRows, RuleFields
from campaigns.game_editor.forms.thing_rows import AdditionRows, GrantRows, NameRows, NeedRows
from campaigns.game_editor.mentions import with_mentions_mended
from campaigns.game_editor.tags import with_tag_renamed
from campaigns.game_editor.things import (
    ThingEdit,
    paths_that_name,
    with_thing_moved,
    with_things,
    without_thing,
)
from campaigns.game_editor.typed_names import join_names, split_names
from rules.engine.formulas.parsing import as_reference
from rules.engine.library.rows import CONTROL_CHARACTER, MAX_DESCRIPTION
from rules.engine.model import Json
from rules.engine.names import find_name
from rules.games.custom.constructs import CONSTRUCTS
from rules.games.custom.constructs.base import MEMBERS
from rules.games.custom.constructs.derived import Derived
from rules.games.custom.constructs.effects import CHOICE
from rules.games.custom.constructs.group import Group
from rules.games.custom.constructs.rule import STAT
from rules.games.custom.wording.meanings import first_few

BLANK: tuple[object, ...] = ("", [], {})
# The hidden field for the description that the form began from.
DESCRIBED = "initial-description"


class ThingForm(MemberForm):
    page = "game_editor/thing.html"
    is_duplicate = False

    def add_fields(self) -> None:
        if not self.is_single:
            self.add("name", line("Name"), self.member, ())
        description = MultilineField(
            label="Description",
            required=False,
            max_length=MAX_DESCRIPTION,
            rows=4,
            help_text="In Markdown. It goes straight to the library, and stays if the draft is discarded.",
        )
        self.add("description", description, "")
        self.add(DESCRIBED, MultilineField(required=False, max_length=2 * MAX_DESCRIPTION), "")
        self.fields[DESCRIBED].widget = forms.HiddenInput()
        self._add_effect_fields()
        self.gives = AmountRows(self, "gives", ("gives",), self.thing.get("gives", {}))
        if not self.is_single:
            self._add_own_rule_fields()

    def show_description(self, text: str) -> None:
        """Begin from the description that the library has. What is posted has its own."""
        self.initial["description"] = self.initial[DESCRIBED] = text

    def set_apart_from_original(self) -> None:
        """Leave out the description and the mentions of its name, which belong to something else."""
        self.is_duplicate = self.fields["description"].disabled = self.fields[DESCRIBED].disabled = True
        self.fields["description"].help_text = "Give it a name of its own first."

    def _add_effect_fields(self) -> None:
        thing, numbers = self.thing, (STAT, Derived.kind)
        self.adds = AdditionRows(
            self, "adds", thing.get("adds", {}), "Adds to", numbers, "Add to something else"
        )
        self.grants = GrantRows(self, grants_of(thing))
        self.picks = AdditionRows(
            self, "picks", thing.get("picks", {}), "Picks of", [CHOICE], "Add picks of a choice"
        )
        self.favours = NameRows(
            self,
            "favours",
            [[name] for name in thing.get("favours", ())],
            {"name": lambda: name_menu(self, "Favours", STAT)},
            "Add what it favours",
        )
        help_text = "With commas. A choice can offer only what has a tag, such as a wizard's spells."
        self.add("tags", line("Tags", help_text), join_names(thing.get("tags", [])), ("tags",))
        self.tag_rows: Rows = ["tags"]
        if tags := thing.get("tags"):
            field = menu("Rename a tag", {"": "—"} | {each: each for each in tags})
            box = shown_for(ANY_OPTION, line("To", "On every thing, and in every choice."))
            self.tag_rows.append([self.add("old_tag", field, ""), self.add("new_tag", box, "")])
        follows = shown(thing.get("follows"))
        self.numbers = names_offered(self.definition, numbers)
        name = follows.removeprefix("[").removesuffix("]")
        is_name = name in self.numbers and as_reference(name) == follows
        help_text = "As a subclass goes by its class's level. If blank, it goes by its own."
        field = name_menu(self, "Its level is that of", *numbers, help_text=help_text)
        self.add("follows", field, name if is_name else follows, ("follows",))

    def _add_own_rule_fields(self) -> None:
        thing, groups = self.thing, Group.parts_in(self.definition)
        self.targets = [name for name, each in groups.items() if not Group.is_written_as_single(each)]
        help_text = "Moving it keeps everyone's values, and its description."
        self.add("group", menu("Group", {name: name for name in self.targets}, help_text), self.was)
        self.target = find_name(self.typed_in("group"), self.targets) or self.was
        self.parent_group = groups[self.target].get("under", "")
        if self.parent_group:
            field = name_menu(self, "Under", STAT, group=self.parent_group)
            self.add("under", field, thing.get("under", ""), ("under",))
        for key, label in (("start", "Starts at"), ("max", "Highest")):
            self.add(key, formula(label), shown_rating(self.part, thing.get(key)), (key,))
        self.add(
            "score", formula("Counts as", "Such as parent + value."), shown(thing.get("score")), ("score",)
        )
        start, cap = (
            typed_rating(self.part, self.typed_in(key)) if self.typed_in(key) else self.part.get(key)
            for key in ("start", "max")
        )
        ladder = ladder_of(self.part, start, cap, self.part.get("values", ()))
        self.cost = AmountRows(
            self, "cost", ("cost",), thing.get("cost", {}), RuleFields.STYLES["raise"], ladder
        )
        self.roll = RollKeyFields(self, "roll", thing.get("roll"), "Such as d20 + score.")
        self.paths |= self.roll.paths
        self.needs = NeedRows(self, thing.get("requires"))
        self.add("otherwise", line("If not, say"), thing.get("otherwise", ""), ("otherwise",))

    def clean_group(self) -> str:
        things = Group.members_of(Group.parts_in(self.definition)[self.target])
        if self.target != self.was and (known := find_name(self.member, things)):
            raise forms.ValidationError(f"{self.target} has a {known} already. Rename this one first.")
        return self.target

    def clean_description(self) -> str:
        if CONTROL_CHARACTER.search(text := self.cleaned_data["description"]):
            raise forms.ValidationError("This has a character that can't be shown.")
        return str(text)

    def clean_tags(self) -> list[str]:
        return [read_name(each) for each in split_names(self.cleaned_data["tags"])]

    def clean_new_tag(self) -> str:
        if not self.cleaned_data.get("old_tag"):
            return ""
        if not self.cleaned_data["new_tag"]:
            raise forms.ValidationError("Give the tag its new name.")
        return read_name(self.cleaned_data["new_tag"])

    def _typed_keys(self) -> Json:
        given = self.cleaned_data
        followed = find_name(given["follows"], self.numbers)
        keys = {
            "grants": self.grants.read(),
            "adds": self.adds.read(),
            "picks": self.picks.read(),
            "follows": as_reference(followed) if followed else typed(given["follows"]),
            "favours": list(self.favours.read()),
            "tags": given["tags"],
            "gives": self.gives.read(),
        }
        if self.is_single:
            return keys
        return keys | {
            "under": given.get("under", ""),
            "start": typed_rating(self.part, given["start"]),
            "max": typed_rating(self.part, given["max"]),
            "score": typed(given["score"]),
            "roll": self.roll.read(),
            "cost": self.cost.read(),
            "requires": self.needs.read(),
            "otherwise": given["otherwise"],
        }

    def edit(self) -> ThingEdit:
        # A key that is written as blank stays so: `cost = {}` makes a thing free.
        keys = {key: each for key, each in self._typed_keys().items() if each != self.thing.get(key)}
        table = {
            key: each for key, each in (self.thing | keys).items() if key not in keys or each not in BLANK
        }
        definition = with_things(self.definition, self.was, {self.member: table})
        if not self.is_single:
            definition = with_thing_moved(definition, self.member, self.was, self.target)
        if new_tag := self.cleaned_data.get("new_tag"):
            definition = with_tag_renamed(definition, self.cleaned_data["old_tag"], new_tag)
        before, after = self.cleaned_data.get(DESCRIBED, ""), self.cleaned_data["description"]
        description = Edit("Description", before, after) if before != after else None
        group = self.was if self.is_single else self.target
        return ThingEdit(definition, self.member, self.typed_name, group, description)

    @property
    def definition_if_removed(self) -> Json:
        return without_thing(self.definition, self.was, self.member)

    def removal(self) -> ThingEdit:
        return ThingEdit(self.definition_if_removed, self.member, self.member, self.was)

    @property
    def named_by(self) -> list[str]:
        """The other things and parts that would still name this one if it were removed."""
        if self.is_duplicate:
            return []
        rest = with_mentions_mended(self.definition, self.definition_if_removed)
        parts = {
            construct.path_of(name, place): construct.title_of(name, part)
            for construct in CONSTRUCTS
            for place, (name, part) in enumerate(construct.parts_in(rest).items())
        }
        names = (
            str(path[3]) if path[2:3] == (MEMBERS,) and path[3:] else parts.get(path[:2], parts[()])
            for path in paths_that_name(rest, self.member)
        )
        return first_few(list(dict.fromkeys(names)))

    @property
    def table_columns(self) -> list[str]:
        return [*self.adds.columns, *self.picks.columns]

    @property
    def fieldsets(self) -> list[Fieldset]:
        def fold(title: str, rows: Rows, keys: list[str], help_text: str = "") -> Fieldset:
            has = any(self.thing.get(key) for key in keys)
            return Fieldset(f"{title}{' (set)' * has}", self.rows(*rows), help_text, is_folded=True)

        picks = self.picks.rows if names_offered(self.definition, [CHOICE]) or self.thing.get("picks") else []
        is_long = len(self.grants.rows) > 6
        as_the_group = f"What you leave blank is as for the rest of {self.was}."
        fieldsets = [
            Fieldset(
                "What does it do?",
                self.rows(*self.adds.rows, *([] if is_long else self.grants.rows), *picks),
                css_class="effects",
            ),
            *([fold("What comes with it", self.grants.rows, ["grants"])] if is_long else []),
            fold(
                "Tags, what it favours, its level",
                [*self.tag_rows, *self.favours.rows, "follows"],
                ["tags", "favours", "follows"],
            ),
        ]
        if self.is_single:
            return [*fieldsets, fold("What a raise gives", self.gives.rows, [])]
        price = as_the_group if "raise" in self.part else f"These count once players can buy {self.was}."
        under = ["under"] if self.parent_group else []
        return [
            *fieldsets,
            fold("Who can take it", [*self.needs.rows, "otherwise"], ["requires"]),
            fold("Price and gains", [*self.cost.rows, *self.gives.rows], ["cost", "gives"], price),
            fold("Ratings", [["start", "max"], "score"], ["start", "max", "score"], as_the_group),
            fold("Its roll", self.roll.rows, ["roll"], as_the_group),
            fold("Where it is", ["group", *under], []),
        ]
