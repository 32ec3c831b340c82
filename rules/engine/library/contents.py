"""A campaign's library rows, indexed by name for lookups and searches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from rules.engine.catalog import Catalog, ItemKey, item_key
from rules.engine.library.requirements import (
    JOINT,
    Alternative,
    RequirementParser,
    Subject,
    Term,
    is_checked,
    terms_in_words,
)
from rules.engine.library.rows import RowValues
from rules.engine.spelling import dictionary_order, find_names, match_key, plain_words, search_by_words

# A game that has all six as STR, DEX and so on also understands them in full.
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


class RequirementsInWords(NamedTuple):
    """A row's requirements in words."""

    checked: str
    left_to_gm: str
    # Whether what is left to the GM names things that could be checked, if it were written another way.
    has_advice: bool
    is_for_gm: bool


class WriteInPolicy(StrEnum):
    """Whether a player may type a name that isn't in the library, and whether it waits for the GM."""

    USUAL = "usual"
    ASK = "ask"
    NO = "no"


class Library:
    """A read-only set of rows, which requests can share. Secret rows are returned only `with_secrets`."""

    def __init__(
        self,
        catalog: Catalog,
        rows: Iterable[RowValues] = (),
        write_in_policies: Mapping[str, str] | None = None,
        former_names: Iterable[tuple[RowValues, str]] = (),
    ) -> None:
        self.catalog = catalog
        places = {key: place for place, key in enumerate(catalog.library_kinds)}
        # A row of a kind that the game no longer has is left out, but its name stays secret.
        rows = list(rows)
        self._secrets = {match_key(row.name): row for row in rows if row.is_secret}
        ordered = sorted(
            (row for row in rows if row.kind in places),
            key=lambda row: (places[row.kind], dictionary_order(row.name)),
        )
        self._rows = {row.key: row for row in ordered}
        self._present_keys = {
            item_key(row.kind, name): row.key
            for row, name in former_names
            if row.key in self._rows and not catalog.by_key[row.kind].is_listed(name)
        }
        self._write_in_policies = write_in_policies or {}
        self._terms: dict[str, list[Term]] = {}

    @property
    def is_empty(self) -> bool:
        return not (self._rows or self._write_in_policies)

    def rows(self, kind: str = "", *, with_secrets: bool) -> list[RowValues]:
        """Return the rows of one kind, or of every kind, sorted by kind and then by name."""
        rows = self._rows_by_kind.get(kind, ()) if kind else self._rows.values()
        return [row for row in rows if with_secrets or not row.is_secret]

    def rows_as_shown(self, *, with_secrets: bool) -> list[RowValues]:
        return [self.as_shown(row, with_secrets=with_secrets) for row in self.rows(with_secrets=with_secrets)]

    def as_shown(self, row: RowValues, *, with_secrets: bool) -> RowValues:
        """Return the row as this reader sees it. Requirements on secret rows are hidden from players."""
        if with_secrets or not self._secrets:
            return row
        public = self._public_terms(row)
        return row if public == self.terms(row) else row._replace(requires=terms_in_words(public))

    def has_rows(self, kind: str, *, with_secrets: bool) -> bool:
        return any(with_secrets or not row.is_secret for row in self._rows_by_kind.get(kind, ()))

    def find(self, key: ItemKey, *, with_secrets: bool) -> RowValues | None:
        """Return the row with this key, or None if there is none that this reader may see."""
        row = self._rows.get(key)
        return row if row and (with_secrets or not row.is_secret) else None

    def present_key(self, key: ItemKey) -> ItemKey:
        """Return the key of the row that an item counts as. A sheet keeps a renamed row's old name."""
        return key if key in self._rows else self._present_keys.get(key, key)

    def search(self, text: str, kind: str = "", *, with_secrets: bool) -> list[RowValues]:
        """Return the rows that contain every word of the text. Rows that match by name come first."""
        rows = self.rows(kind, with_secrets=with_secrets)
        return search_by_words(rows, text, lambda row: row.name, lambda row: self._search_texts[row.key])

    def search_text(self, key: ItemKey, *, with_secrets: bool) -> str:
        """Return the words that `search` finds a row by, or "" if there is none that this reader may see."""
        return self._search_texts[key] if self.find(key, with_secrets=with_secrets) else ""

    def write_in_policy(self, kind: str) -> WriteInPolicy:
        return WriteInPolicy(self._write_in_policies.get(kind, WriteInPolicy.USUAL))

    def terms(self, row: RowValues) -> list[Term]:
        if row.requires not in self._terms:
            self._terms[row.requires] = self._parser.parse(row.requires)
        return self._terms[row.requires]

    def reading(self, row: RowValues, *, with_secrets: bool) -> RequirementsInWords:
        """Return how the row's requirements are read, in words. The row need not be in the library."""
        terms = self.terms(row) if with_secrets else self._public_terms(row)
        return RequirementsInWords(
            checked=terms_in_words([term for term in terms if is_checked(term)]),
            left_to_gm=terms_in_words([term for term in terms if not is_checked(term)]),
            has_advice=with_secrets and any(term[-1].mentions and not term[-1].meanings for term in terms),
            is_for_gm=with_secrets,
        )

    def _public_terms(self, row: RowValues) -> list[Term]:
        terms = ([each for each in term if not self.names_a_secret(each)] for term in self.terms(row))
        return [term for term in terms if term]

    def keys_required_by(self, row: RowValues) -> list[ItemKey]:
        """Return the key of each thing that the row's requirements name."""
        subjects = (wanted.subject for term in self.terms(row) for each in term for wanted in each.meanings)
        return [item_key(subject.kind.key, subject.name) for subject in subjects if subject.kind]

    def names_a_secret(self, alternative: Alternative) -> bool:
        if alternative.meanings:
            return all(wanted.subject.is_secret for wanted in alternative.meanings)
        return bool(self.secrets_named_in(alternative.text))

    def secrets_named_in(self, text: str) -> list[str]:
        return [row.name for row in self.secret_rows_named_in(text)]

    def secret_rows_named_in(self, text: str) -> list[RowValues]:
        """Return the secret rows whose names are among the text's words."""
        keys = dict.fromkeys(key for _, _, key in find_names(text, self._secrets))
        return [self._secrets[key] for key in keys]

    @cached_property
    def _rows_by_kind(self) -> dict[str, list[RowValues]]:
        by_kind = defaultdict(list)
        for row in self._rows.values():
            by_kind[row.kind].append(row)
        return dict(by_kind)

    @cached_property
    def _search_texts(self) -> dict[ItemKey, str]:
        """Each row's searchable text. It leaves out the requirements, which may name a secret row."""
        return {
            key: " ".join([key[1], *plain_words(f"{row.under} {row.description}")])
            for key, row in self._rows.items()
        }

    @cached_property
    def _parser(self) -> RequirementParser:
        subjects = defaultdict(list)
        for name, measure in self.catalog.stats.items():
            subjects[match_key(name)].append(Subject(name, None, [measure]))
        for kind in self.catalog.kinds:
            for name in kind.listed:
                subjects[match_key(name)].append(Subject(name, kind, kind.measures))
        for (kind_key, key), row in self._rows.items():
            kind = self.catalog.by_key[kind_key]
            if not kind.is_listed(row.name):
                subjects[key].append(Subject(row.name, kind, kind.measures, row.is_secret))
        if all(name[:3] in subjects for name in ABILITIES):
            subjects |= {name: subjects[name[:3]] for name in ABILITIES if name not in subjects}
        names = [each.name for named in subjects.values() for each in named]
        names += [row.name for row in self._secrets.values()]
        joined_names = {match_key(name) for name in names if re.search(JOINT, f" {name} ")}
        return RequirementParser(dict(subjects), joined_names)
