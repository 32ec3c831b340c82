"""Checking the names in a game's definition, and in each of its formulas."""

from collections.abc import Collection, Iterable

from rules.engine.formulas.nodes import Call, Constant, Reference
from rules.engine.formulas.parsing import Formula, FormulaError, as_reference, parse_formula
from rules.engine.names import normalize_name
from rules.engine.refusals import Path
from rules.engine.spelling import did_you_mean
from rules.engine.words import join_words
from rules.games.custom.definition import Definition, formula_text
from rules.games.custom.mistakes import GameRefused, Mistake
from rules.games.custom.rulebook import WORDS

MAX_MISTAKES = 20
BALANCE, GROUP, STAT, DERIVED = "balance", "group", "stat", "derived number"
# Stands for a formula that has a mistake, so that the rest can be checked.
UNUSABLE = Formula("0", Constant(0))


class NameChecks:
    """The game's one set of names, and the mistakes found so far."""

    def __init__(self, definition: Definition) -> None:
        self.mistakes: list[Mistake] = []
        # Each one's own spelling and what it is, by its normalized name.
        self._names: dict[str, tuple[str, str]] = {}
        self._groups = {normalize_name(name): name for name in definition.groups}
        for name in definition.points:
            self._declare(name, BALANCE, ("points", name))
        for name, group in definition.groups.items():
            self._declare(name, STAT if group.is_single else GROUP, ("groups", name))
            for stat in group.names or ():
                self._declare(stat, STAT, ("groups", name, "names", stat))
        for name in definition.derived:
            self._declare(name, DERIVED, ("derived", name))

    def note(self, path: Path, message: str) -> None:
        """Record a mistake. With too many, refuse the game at once."""
        self.mistakes.append(Mistake(path, message))
        if len(self.mistakes) >= MAX_MISTAKES:
            raise GameRefused(self.mistakes)

    def _declare(self, name: str, kind: str, path: Path) -> None:
        key = normalize_name(name)
        if key in WORDS:
            self.note(path, f"{name} is a word of the formulas, so nothing can be called that.")
        elif key in self._names:
            self.note(path, f"There is a {self._names[key][1]} called {name} already. Choose another name.")
        else:
            self._names[key] = name, kind

    def kind_of(self, name: str) -> str:
        return self._names.get(normalize_name(name), ("", ""))[1]

    def _named(self, kinds: Collection[str]) -> list[str]:
        return [name for name, kind in self._names.values() if kind in kinds]

    def spell(self, name: str, kinds: Collection[str], path: Path) -> str:
        """Return the name's own spelling. It must be of one of these kinds."""
        if self.kind_of(name) in kinds:
            return self._names[normalize_name(name)][0]
        return self.spell_among(name, self._named(kinds), join_words(kinds, "or"), path)

    def spell_among(self, name: str, among: Iterable[str], noun: str, path: Path) -> str:
        known = {normalize_name(each): each for each in among}
        if normalize_name(name) not in known:
            self.note(path, f"There is no {noun} called {name}. {did_you_mean(name, known.values())}".strip())
        return known.get(normalize_name(name), "")

    def formula(
        self, source: object, path: Path, words: Collection[str] = (), *, dice: bool = False
    ) -> Formula:
        """Return a formula that may use `words` and `sessions`, and perhaps dice."""
        try:
            formula = parse_formula(formula_text(source))
            if formula.has_dice and not dice:
                raise FormulaError(
                    "Dice can't be used here: only in a roll, and in what a rule gives or moves by."
                )
            self._check_references(formula, {*words, "sessions"})
        except FormulaError as error:
            self.note(path, str(error))
            return UNUSABLE
        return formula

    def optional(
        self, source: object, path: Path, words: Collection[str] = (), *, dice: bool = False
    ) -> Formula | None:
        return None if source is None else self.formula(source, path, words, dice=dice)

    def _check_references(self, formula: Formula, words: Collection[str]) -> None:
        calls = [node for node in formula.nodes if isinstance(node, Call)]
        need_groups = {call.arguments[0] for call in calls if call.function.needs_group}
        take_groups = {
            each
            for call in calls
            for each in call.arguments
            if call.function.takes_groups and isinstance(each, Reference)
        }
        for reference in formula.references:
            if reference in need_groups:
                self._check_group(reference)
            elif reference.key in WORDS and reference.key not in words:
                usable = join_words(word for word in WORDS if word in words)
                raise FormulaError(f"This formula can't use the word {reference.name}. It can use {usable}.")
            elif reference.key not in words:
                self._check_number(reference, words, may_be_group=reference in take_groups)

    def _check_group(self, reference: Reference) -> None:
        if reference.key not in self._groups:
            cure = did_you_mean(reference.name, self._groups.values())
            raise FormulaError(f"There is no group called {reference.name} to count. {cure}".strip())

    def _check_number(self, reference: Reference, words: Collection[str], *, may_be_group: bool) -> None:
        name, kind = self._names.get(reference.key, ("", ""))
        if not kind:
            known = [*(as_reference(each) for each, _ in self._names.values()), *words]
            raise FormulaError(f"There is no {reference.name}. {did_you_mean(reference.name, known)}".strip())
        if kind == GROUP and not may_be_group:
            written = as_reference(name)
            raise FormulaError(
                f"{name} is a group. Name one of its stats, or write SUM({written}) or COUNT({written})."
            )
