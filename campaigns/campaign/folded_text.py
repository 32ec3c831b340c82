"""Folded text: a stored copy of a text's words without case or accents, which a search looks in.

Python folds the text, since SQLite and PostgreSQL would each do it differently. To make a column searchable,
give its model a `FoldedField`, the base `FoldingModel` and a `FoldingQuerySet`. The copy is then written by
the same statement as its source. Only raw SQL has to ask for it, from `folded_values`.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from django.apps.registry import Apps
from django.db import models
from django.db.models.expressions import Combinable

from campaigns.campaign.links import link_key, linked_names
from rules.engine.spelling import plain_letters

M = TypeVar("M", bound=models.Model)

# A text, or the several texts of a JSON field.
Texts = str | list[str] | dict[str, str]
# Punctuation that counts as a letter, so that 50% doesn't find 500 and a_b doesn't seem to be a pattern.
KEPT_SIGNS = "%_"
ROWS_AT_ONCE = 200


@lru_cache(maxsize=8192)
def fold_letter(letter: str) -> str:
    """Return a character as it is searched for: "e" for É, "ss" for ß, and a space for a comma."""
    return letter if letter in KEPT_SIGNS else plain_letters(letter)


def folded_words(text: str) -> list[str]:
    """Return the text's words, folded and without repeats."""
    return list(dict.fromkeys("".join(map(fold_letter, text)).split()))


def folded_link(name: str) -> str:
    """Return what a text's folded copy holds for a [[link]] to this name."""
    return f"[[{link_key(name)}]]"


def as_one_text(texts: Texts) -> str:
    if isinstance(texts, str):
        return texts
    return "\n".join(texts.values() if isinstance(texts, dict) else texts)


def fold(texts: Texts) -> str:
    """Return the words of a text and then its links, as a `FoldedField` stores them."""
    text = as_one_text(texts)
    return " ".join([*folded_words(text), *dict.fromkeys(map(folded_link, linked_names(text)))])


class FoldedField(models.TextField[str, str]):
    """The folded copy of another field. `folded_recap` is the copy of `recap`."""

    def __init__(self, **options: Any) -> None:
        options.update(default="", editable=False)
        super().__init__(**options)

    @property
    def source(self) -> str:
        return self.name.removeprefix("folded_")

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        folded = fold(getattr(model_instance, self.source))
        setattr(model_instance, self.attname, folded)
        return folded


def folded_fields(model: type[models.Model]) -> dict[str, str]:
    """Return the name of each of the model's folded fields, by the name of its source."""
    return {field.source: field.name for field in model._meta.fields if isinstance(field, FoldedField)}


def folded_values(model: type[models.Model], values: Mapping[str, Any]) -> dict[str, str]:
    """Return the folded fields' values that must be written together with these values."""
    changed = {name: values[source] for source, name in folded_fields(model).items() if source in values}
    if any(isinstance(value, Combinable) for value in changed.values()):
        raise TypeError("A text that the database works out can't be folded. Save each row instead.")
    return {name: fold(value) for name, value in changed.items()}


class FoldingQuerySet(models.QuerySet[M]):
    def update(self, **values: Any) -> int:
        return super().update(**values, **folded_values(self.model, values))


class FoldingModel(models.Model):
    """A model whose `update_fields` also saves the folded copies of those fields."""

    class Meta:
        abstract = True

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        if update_fields is None and (deferred := self.get_deferred_fields()):
            update_fields = {each.attname for each in self._meta.fields if not each.primary_key} - deferred
        if update_fields is not None:
            names, folded = set(update_fields), folded_fields(type(self))
            update_fields = names | {folded[name] for name in names & folded.keys()}
        super().save(update_fields=update_fields, **options)


def fold_stored_rows(label: str) -> Callable[[Apps, object], None]:
    """Return the code of a migration that fills the folded fields of a model, such as "wiki.Page"."""

    def fold_rows(apps: Apps, schema_editor: object) -> None:
        model = apps.get_model(label)
        folded = folded_fields(model)
        for row in model.objects.only(*folded).order_by("pk").iterator(ROWS_AT_ONCE):
            row.save(update_fields=folded.values())

    return fold_rows
