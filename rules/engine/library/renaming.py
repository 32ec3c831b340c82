"""Rewriting a row's requirements, after what they name is renamed or a secret row is deleted."""

import re
from collections.abc import Callable
from itertools import chain, islice, product

from rules.engine.library.contents import Library
from rules.engine.library.requirements import JOINT, Alternative, Term, terms_in_words
from rules.engine.library.rows import MAX_REQUIRES, RowValues
from rules.engine.refusals import Refusal
from rules.engine.spelling import replace_names_in_text

# Takes the key of a kind, or "" for a stat, and a name. Returns the name from now on, which may be the same,
# or None for a secret row that is deleted.
NewName = Callable[[str, str], str | None]

# Replaces a deleted secret row in a requirement, so that the pick still waits for the GM.
LEFT_TO_THE_GM = Alternative("the GM's permission")


def with_new_names(row: RowValues, library: Library, new_name: NewName) -> RowValues:
    """Return the row with the new names in its requirements. `library` is from before the change."""
    terms = library.terms(row)
    rewritten = [each for term in terms for each in _term_after(term, library, new_name)]
    if rewritten == terms:
        return row
    requires = terms_in_words(rewritten)
    if len(requires) > MAX_REQUIRES:
        raise Refusal(f"The requirements of {row.name} in the library would be too long. Shorten them first.")
    return row._replace(requires=requires)


def _term_after(term: Term, library: Library, new_name: NewName) -> list[Term]:
    ways = product(*(_alternative_after(each, library, new_name) for each in term))
    return [list(chain(*way)) or [LEFT_TO_THE_GM] for way in islice(ways, MAX_REQUIRES)]


def _alternative_after(alternative: Alternative, library: Library, new_name: NewName) -> list[Term]:
    """Return the terms that replace one alternative after a rename.

    If a talent and a power are both called Flight, and one becomes Wings, then "Flight" becomes
    "Flight or Wings", and "not Flight" becomes "not Flight, not Wings".
    """
    if not alternative.meanings:
        return [[_condition_after(alternative, library, new_name)]]
    texts = dict.fromkeys(
        alternative.text
        if new == subject.name
        else replace_names_in_text(alternative.text, {subject.name: new})
        for subject, *_ in alternative.meanings
        if (new := new_name(subject.kind.key if subject.kind else "", subject.name))
    )
    renamed = [alternative._replace(text=text) for text in texts]
    return [[each] for each in renamed] if alternative.is_negated else [renamed]


def _condition_after(condition: Alternative, library: Library, new_name: NewName) -> Alternative:
    """Rename secret rows in free text, so that it stays hidden, and every name in text that lists things."""
    named = [(row.kind, row.name) for row in library.secret_rows_named_in(condition.text)]
    if re.search(JOINT, f" {condition.text} "):
        named += [(each.kind.key if each.kind else "", each.name) for each in condition.mentions]
    changed = {name: new for kind, name in named if (new := new_name(kind, name)) != name}
    if None in changed.values():
        return LEFT_TO_THE_GM
    names = {name: changed.get(name) or name for _, name in named}
    return condition._replace(text=replace_names_in_text(condition.text, names)) if changed else condition
