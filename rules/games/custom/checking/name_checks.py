"""Checking the names in a game's definition, and in each of its formulas."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, TypeVar

from rules.engine.formulas.grammar import BRACKETED
from rules.engine.formulas.nodes import GROUP, PART, Reference
from rules.engine.formulas.parsing import (
    MAX_LENGTH,
    Formula,
    FormulaError,
    as_reference,
    parse_formula,
)
from rules.engine.model import Json
from rules.engine.names import normalize_name, without
from rules.engine.refusals import Path
from rules.engine.spelling import did_you_mean
from rules.engine.words import join_words
from rules.games.custom.constructs import CONSTRUCTS, IN_FORMULAS
from rules.games.custom.constructs.award import Award
from rules.games.custom.constructs.item import item_table
from rules.games.custom.constructs.keys import PLACED_FUNCTIONS, WORDS, formula_text, why_reserved
from rules.games.custom.constructs.track import Track
from rules.games.custom.item_names import ItemNames
from rules.games.custom.mistakes import MAX_MISTAKES, GameRefused, Mistake
from rules.games.custom.rulebook import Rulebook
from rules.games.custom.walking import Place, Walk

BookT = TypeVar("BookT", bound=Rulebook)
SEVERAL_WORDS = re.compile(r"[^\W\d]\w*[ '’-]")


def check_names(book: BookT, written: Json) -> BookT:
    """Return the rulebook with each name spelled as defined, or raise GameRefused. `written` is its JSON."""
    checks = _NameChecks(written)
    if (spelled := checks.rewrite(written)) != written:
        book = book.model_validate(spelled)
    for part, path in book.paths.items():
        for mistake in part.mistakes(book):
            checks.note(Mistake((*path, *mistake.path), mistake.message))
    if checks.mistakes:
        raise GameRefused(checks.mistakes)
    return book


class _Defined(NamedTuple):
    name: str
    kind: str
    path: Path


class _NameChecks(Walk):
    def __init__(self, definition: Json) -> None:
        self.mistakes: list[Mistake] = []
        self._definition = definition
        # By normalized name: what formulas can name, and the spellings of each kind's names.
        self._in_formulas: dict[str, _Defined] = {}
        self._spellings: dict[str, dict[str, str]] = defaultdict(dict)
        for construct in CONSTRUCTS:
            for place, (name, part) in enumerate(construct.parts_in(definition).items()):
                for kind, defined, within in construct.names_defined(name, part):
                    self._define(_Defined(defined, kind, (*construct.path_of(name, place), *within)))

    def note(self, mistake: Mistake) -> None:
        """Record a mistake. With too many, refuse the game at once."""
        if mistake not in self.mistakes:
            self.mistakes.append(mistake)
        if len(self.mistakes) >= MAX_MISTAKES:
            raise GameRefused(self.mistakes)

    def _define(self, new: _Defined) -> None:
        name, kind, path = new
        key = normalize_name(name)
        self._spellings[kind][key] = name
        if kind not in IN_FORMULAS:
            return
        if reason := why_reserved(name):
            self.note(Mistake(path, reason))
        elif (rival := self._in_formulas.get(key, new)).path != path:
            self.note(Mistake(path, f"There is a {rival.kind} called {name} already. Choose another name."))
        else:
            # A group that is one stat is defined as both, and is a stat to a formula.
            self._in_formulas[key] = new

    def name(self, name: str, place: Place) -> str:
        """Return the own spelling of what a name refers to."""
        kinds = place.contains.refers_to
        if PART in kinds:
            try:
                _check_part(name, place.local_names)
            except FormulaError as error:
                self.note(Mistake(place.path, str(error)))
            return name
        for kind in kinds:
            if spelling := self._spellings[kind].get(normalize_name(name)):
                return spelling
        if kinds and place.contains.is_checked:
            known = [each for kind in kinds for each in self._spellings[kind].values()]
            self.note(Mistake.unknown_name(place.path, join_words(kinds, "or"), name, known))
        return name

    @cached_property
    def _item_names(self) -> ItemNames:
        return ItemNames(self._definition)

    def item(self, item: str | Json, place: Place) -> str | Json:
        """Return the item as a table, with its kind and the own spelling of its name."""
        table, allowed = item_table(item), place.contains.refers_to
        name, kinds = table["name"], [table["kind"]] if "kind" in table else allowed
        found = self._item_names.meanings(name, kinds)
        if kinds[0] not in allowed:
            message = f"This can only be a {join_words(allowed, 'or')}."
        elif len(found) == 1:
            [(kind, spelling)] = found.items()
            return table | {"name": spelling, "kind": kind}
        elif found:
            example = f'{{ name = "{name}", kind = "{next(iter(found))}" }}'
            message = f"{name} could be the {join_words(found, 'or the')}. Say which, as in {example}."
        elif Award.kind in kinds and normalize_name(name) in self._spellings[Award.kind]:
            message = f"Only the GM gives {name}. To put it on the sheet, give that award players = true."
        else:
            unknown = f"There is {f'no {kinds[0]}' if len(kinds) == 1 else 'nothing to show'} called {name}."
            message = f"{unknown} {did_you_mean(name, self._item_names.all_of(kinds))}".strip()
        self.note(Mistake(place.path, message))
        return without(table, "kind")

    def formula(self, source: object, place: Place) -> object:
        """Return the formula, or 0 in place of one that has a mistake, so that the rest can be checked."""
        try:
            formula = parse_formula(formula_text(source))
            if formula.has_dice and not place.contains.dice:
                where = (
                    "in a roll's dice"
                    if "MARK" in place.words
                    else "in a roll, and in what a rule gives or moves by"
                )
                raise FormulaError(f"Dice can't be used here: only {where}.")
            self._check_references(formula, place)
        except FormulaError as error:
            self.note(Mistake(place.path, self._missing_brackets(formula_text(source), place) or str(error)))
            return 0
        return source

    def _missing_brackets(self, text: str, place: Place) -> str:
        """Return the cure if the text has one of the game's names of several words, without its brackets."""
        bare = normalize_name(re.sub(BRACKETED, "()", text[:MAX_LENGTH]).partition("[")[0])
        names = self._spellings[Track.kind] | {key: each.name for key, each in self._in_formulas.items()}
        found = [
            key
            for key in names
            if key in bare and SEVERAL_WORDS.match(key) and re.search(rf"(?<!\w){re.escape(key)}(?!\w)", bare)
        ]
        if not (key := max(found, key=len, default="")):
            return ""
        if key not in self._in_formulas:
            return _about_track(names[key], place.words)
        return f"Put square brackets round {names[key]}: write {as_reference(names[key])}."

    def _check_references(self, formula: Formula, place: Place) -> None:
        words, local = {*place.words, "sessions"}, place.local_names
        for function in formula.asked:
            if function in PLACED_FUNCTIONS and function not in words:
                raise FormulaError(f"{function} can't be used here: only {PLACED_FUNCTIONS[function]}.")
        take_groups = {
            each
            for call in formula.calls
            for each in call.arguments
            if call.function.takes_groups and isinstance(each, Reference)
        }
        for reference in formula.names:
            if reference.kind == PART:
                _check_part(reference.name, local)
            elif reference.kind:
                self._check_argument(reference)
            elif reference.key in local:
                if local[reference.key] == PART and "FACES" not in words:
                    _check_earlier_part(reference, place)
            elif reference.key in WORDS and reference.key not in words:
                usable = join_words(word for word in WORDS if word in words)
                raise FormulaError(f"This formula can't use the word {reference.name}. It can use {usable}.")
            elif reference.key not in words:
                self._check_number(reference, {*words, *local}, may_be_group=reference in take_groups)

    def _check_argument(self, reference: Reference) -> None:
        known = self._spellings[reference.kind]
        if reference.key not in known:
            purpose = " to count" if reference.kind == GROUP else ""
            cure = did_you_mean(reference.name, known.values())
            raise FormulaError(
                f"There is no {reference.kind} called {reference.name}{purpose}. {cure}".strip()
            )

    def _check_number(self, reference: Reference, words: Collection[str], *, may_be_group: bool) -> None:
        name, kind, _ = self._in_formulas.get(reference.key, ("", "", ()))
        if not kind and (track := self._spellings[Track.kind].get(reference.key)):
            raise FormulaError(_about_track(track, words))
        if not kind:
            known = [as_reference(each.name) for each in self._in_formulas.values()]
            known += [f"{word}()" if word in PLACED_FUNCTIONS else word for word in words]
            cure = did_you_mean(reference.name, known)
            if reference.name.islower() and not cure:
                raise FormulaError(
                    f"“{reference.name}” isn't a number, or a name in this game. Type one of those."
                )
            raise FormulaError(f"There is no {reference.name}. {cure}".strip())
        if kind == GROUP and not may_be_group:
            written = as_reference(name)
            raise FormulaError(
                f"{name} is a group. Name one of its stats, or write SUM({written}) or COUNT({written})."
            )


def _about_track(name: str, words: Collection[str]) -> str:
    """Return what to tell a GM who wrote a track's name as a number, in a formula with these words."""
    if "MARK" in words:
        return f"{name} is a track. Write MARK({as_reference(name)}) for the number that it shows."
    return f"{name} is a track, which changes in play. Only a roll, a reset or a show_if can use its number."


def _check_part(name: str, local: Mapping[str, str]) -> None:
    parts = [each for each, kind in local.items() if kind == PART]
    if normalize_name(name) not in parts:
        unknown = f"This roll's dice have no part called {name}."
        raise FormulaError(f"{unknown} {did_you_mean(name, parts)}".strip())


def _check_earlier_part(reference: Reference, place: Place) -> None:
    """Refuse a part's formula that reads a part which hasn't been rolled by then."""
    own = normalize_name(str(place.path[-1]))
    if reference.key not in takewhile(lambda name: name != own, place.local_names):
        raise FormulaError(
            f"{reference.name} is a part, which only later parts, the total and outcomes can use."
        )
