"""What a backup's zip holds: a manifest, and a file of JSON Lines for each table."""

import json
from base64 import b64encode
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Model
from pydantic import BaseModel

from campaigns.site import schema
from rules.engine.words import join_words, pluralize

FORMAT_VERSION = 1
MANIFEST = "levelbook-backup.json"
# Sign-ins and the site's own workings, which a restored site makes anew.
APPS_LEFT_OUT = ("sessions", "levelbook")


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format_version: int
    made_at: str
    migrations: list[schema.Migration]
    tables: dict[str, Table]

    @property
    def in_words(self) -> str:
        named = {
            "players.user": "account",
            "campaign.campaign": "campaign",
            "characters.character": "character",
        }
        return join_words(pluralize(self.tables[label].rows, name) for label, name in named.items())


def models_kept(migrations: Collection[schema.Migration]) -> dict[str, type[Model]]:
    """By label, as they were after those migrations. So a later release can still read the rows."""
    models = schema.models_after(migrations)
    return {model._meta.label_lower: model for model in models if model._meta.app_label not in APPS_LEFT_OUT}


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields]


def file_of(label: str) -> str:
    return f"tables/{label}.jsonl"


def write_row(values: Sequence[object]) -> bytes:
    return json.dumps(values, default=_as_text, separators=(",", ":")).encode() + b"\n"


def read_row(model: type[Model], columns: Sequence[str], line: bytes) -> Model:
    values: dict[str, Any] = dict(zip(columns, json.loads(line), strict=True))
    return model(**{field.attname: field.to_python(values[field.attname]) for field in model._meta.fields})


def _as_text(value: object) -> str:
    match value:
        case bytes() | memoryview():
            return b64encode(value).decode()
        case date():
            return value.isoformat()
        case UUID():
            return str(value)
    raise TypeError(f"A backup can't hold a {type(value).__name__}.")
