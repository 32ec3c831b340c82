"""Turning a game's definition into a rulebook, or finding its mistakes."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import pairwise

from rules.engine.formulas.parsing import Formula
from rules.engine.refusals import Path
from rules.games.custom.definition import (
    MAX_STATS,
    Definition,
    GroupTable,
    RuleTable,
    StatTable,
    formula_text,
)
from rules.games.custom.dependencies import order_work
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.name_checks import BALANCE, STAT, NameChecks
from rules.games.custom.rulebook import (
    Award,
    Balance,
    Check,
    Derived,
    Group,
    Limit,
    Rule,
    Rulebook,
    Stat,
    Track,
)

MOVE_WORDS = ("old", "new", "parent")


def compile_game(definition: Definition) -> Rulebook:
    """Return the rulebook, or raise GameRefused."""
    stat_count = sum(len(group.names or ()) for group in definition.groups.values())
    if stat_count > MAX_STATS:
        message = f"The game lists {stat_count:,} stats, and {MAX_STATS} is the most."
        raise GameRefused([Mistake(("groups",), message)])
    compiler = _Compiler(definition)
    book = compiler.rulebook()
    if compiler.names.mistakes:
        raise GameRefused(compiler.names.mistakes)
    return replace(book, work_order=order_work(book))


class _Compiler:
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.names = NameChecks(definition)

    def rulebook(self) -> Rulebook:
        given, formula = self.definition, self.names.formula
        groups = {name: self._group(name, table) for name, table in given.groups.items()}
        return Rulebook(
            points={
                name: Balance(name, each.singular or name, each.start) for name, each in given.points.items()
            },
            groups=groups,
            stats={stat.name: stat for group in groups.values() for stat in self._stats(group)},
            derived={
                name: Derived(name, formula(each, ("derived", name))) for name, each in given.derived.items()
            },
            options={name: self._rule(each, ("options", name), ()) for name, each in given.options.items()},
            awards={name: self._award(name) for name in given.awards},
            checks=[
                Check(formula(each.requires, ("checks", index, "requires")), each.otherwise or "")
                for index, each in enumerate(given.checks)
            ],
            tracks={name: self._track(name) for name in given.tracks},
        )

    def _group(self, name: str, table: GroupTable) -> Group:
        path, optional = ("groups", name), self.names.optional
        self._check_ratings(table, path)
        can_move_by = not (table.is_list or table.values)
        cap = optional(table.max, (*path, "max"), ["parent"])
        own_caps = {formula_text(own.max) for own in (table.names or {}).values() if own.max is not None}
        return Group(
            name=name,
            is_list=table.is_list,
            is_single=table.is_single,
            others=table.others,
            under=self._parent_group(table, (*path, "under")),
            start=table.start,
            min=table.min,
            max=cap,
            values=table.values,
            max_count=optional(table.max_count, (*path, "max_count")),
            show=table.show,
            labels=table.labels,
            score=optional(table.score, (*path, "score"), ["value", "parent"]),
            roll=optional(table.roll, (*path, "roll"), ["score", "value", "parent"], dice=True),
            raise_rule=self._rule(table.raise_rule, (*path, "raise"), MOVE_WORDS, can_move_by=can_move_by)
            if table.raise_rule
            else None,
            lower_rule=self._rule(table.lower_rule, (*path, "lower"), MOVE_WORDS)
            if table.lower_rule
            else None,
            has_ratings=not (table.is_list and cap and cap.constant == 1 and own_caps <= {"0", "1"}),
        )

    def _check_ratings(self, table: GroupTable, path: Path) -> None:
        if table.is_list and table.start:
            self.names.note((*path, "start"), "Things in a list start at 0, since nobody has them yet.")
        if any(low >= high for low, high in pairwise(table.values)):
            self.names.note((*path, "values"), "Each value must be higher than the one before it.")
        if table.values and table.labels and len(table.labels) != len(table.values):
            message = f"There are {len(table.values)} values, so there must be as many labels."
            self.names.note((*path, "labels"), message)

    def _parent_group(self, table: GroupTable, path: Path) -> str:
        if table.under is None:
            return ""
        parent = self.names.spell_among(table.under, self.definition.groups, "group", path)
        if parent and self.definition.groups[parent].is_list:
            self.names.note(path, f"{parent} is a list, so nothing can be under it.")
        if table.is_single:
            self.names.note(path, "A group that is under another must list its names, or allow others.")
        return parent

    def _stats(self, group: Group) -> list[Stat]:
        if group.is_single:
            return [group.new_stat(group.name)]
        tables = self.definition.groups[group.name].names or {}
        return [
            self._stat(group, name, own, ("groups", group.name, "names", name))
            for name, own in tables.items()
        ]

    def _stat(self, group: Group, name: str, own: StatTable, path: Path) -> Stat:
        if group.is_list and own.start:
            self.names.note((*path, "start"), "Things in a list start at 0, since nobody has them yet.")
        own_rule: dict[str, object] = {}
        if own.cost is not None:
            own_rule["cost"] = self._amounts(own.cost, [BALANCE], (*path, "cost"), MOVE_WORDS)
        if own.requires is not None:
            requires = self.names.formula(own.requires, (*path, "requires"), MOVE_WORDS)
            own_rule |= {"requires": requires, "otherwise": ""}
        if own.otherwise:
            own_rule["otherwise"] = own.otherwise
        rule = group.raise_rule
        return Stat(
            name,
            group,
            under=self._parent(group, name, own, (*path, "under")),
            start=group.start if own.start is None else own.start,
            max=self.names.optional(own.max, (*path, "max"), ["parent"]) or group.max,
            raise_rule=replace(rule, **own_rule) if rule and own_rule else rule,  # type: ignore[arg-type]
        )

    def _parent(self, group: Group, name: str, own: StatTable, path: Path) -> str:
        if group.under and own.under:
            parents = self.definition.groups[group.under]
            among = [group.under] if parents.is_single else parents.names or ()
            return self.names.spell_among(own.under, among, f"stat in {group.under}", path)
        if group.under:
            self.names.note(path, f"Say which of {group.under} {name} is under.")
        elif own.under and self.definition.groups[group.name].under is None:
            self.names.note(path, f"{name} can't be under {own.under} until {group.name} is under its group.")
        return ""

    def _rule(
        self, table: RuleTable, path: Path, words: Collection[str], *, can_move_by: bool = False
    ) -> Rule:
        optional, limit = self.names.optional, table.limit
        approval = optional(table.approval, (*path, "approval"), words)
        rule = Rule(
            cost=self._amounts(table.cost, [BALANCE], (*path, "cost"), words),
            gives=self._amounts(table.gives, [BALANCE, STAT], (*path, "gives"), words, dice=True),
            by=optional(table.by, (*path, "by"), MOVE_WORDS, dice=True),
            requires=optional(table.requires, (*path, "requires"), words),
            otherwise=table.otherwise or "",
            limit=Limit(
                self.names.formula(limit.times, (*path, "limit", "times")),
                optional(limit.per, (*path, "limit", "per")),
                limit.each,
            )
            if limit
            else None,
            approval=None if approval and approval.constant == 0 else approval,
        )
        if rule.by and not can_move_by:
            message = "Only a raise can move by an amount, and not in a list or in a group with set values."
            self.names.note((*path, "by"), message)
        if rule.has_dice and rule.approval:
            message = (
                "A rule with dice can't need approval, since a roll can't wait. Remove one or the other."
            )
            self.names.note((*path, "approval"), message)
        return rule

    def _amounts(
        self,
        amounts: Mapping[str, object],
        kinds: Collection[str],
        path: Path,
        words: Collection[str],
        *,
        dice: bool = False,
    ) -> dict[str, Formula]:
        return {
            self.names.spell(name, kinds, (*path, name)): self.names.formula(
                each, (*path, name), words, dice=dice
            )
            for name, each in amounts.items()
        }

    def _award(self, name: str) -> Award:
        table, path = self.definition.awards[name], ("awards", name)
        if self.names.kind_of(name) == BALANCE:
            self.names.note(path, f"{name} is a balance, which can be awarded as it is. Choose another name.")
        return Award(name, self._amounts(table.gives, [BALANCE, STAT], (*path, "gives"), ()), table.max_times)

    def _track(self, name: str) -> Track:
        table, path = self.definition.tracks[name], ("tracks", name, "max")
        if table.show != "count" and table.max is None:
            self.names.note(path, "Boxes, and what remains, need a most. Give one, or show it as a count.")
        return Track(name, self.names.optional(table.max, path), table.show)
