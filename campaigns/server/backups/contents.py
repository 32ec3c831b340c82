"""The format of a backup's zip: a manifest, and a JSON Lines file for each table."""

import json
from base64 import b64encode
from collections.abc import Collection, Sequence
from datetime import date, time
from uuid import UUID

from django.db.models import Model
from pydantic import BaseModel

from campaigns.server import schema
from rules.engine.words import join_words, pluralize

FORMAT_VERSION = 1
MANIFEST = "levelbook-backup.json"
# Sessions, the secret key and health probes, which a restored site recreates.
EXCLUDED_APPS = ("sessions", "server")
# A form's receipt lasts a day, and may hold a session's cookie. Earlier releases had a model just for those.
EXCLUDED_MODELS = ("common.formreceipt",)
ROW_FILTERS = {"common.receipt": {"expires_at": None}}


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
        nouns = {
            "players.user": "account",
            "campaign.campaign": "campaign",
            "characters.character": "character",
        }
        return join_words(pluralize(self.tables[label].rows, noun) for label, noun in nouns.items())


def backup_models(migrations: Collection[schema.Migration]) -> dict[str, type[Model]]:
    """Return the models by label, as of those migrations, so that a later release can read the rows."""
    return {
        label: model
        for label, model in schema.models_after(migrations).items()
        if model._meta.app_label not in EXCLUDED_APPS and label not in EXCLUDED_MODELS
    }


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields]


def file_name_for(label: str) -> str:
    return f"tables/{label}.jsonl"


def encode_row(values: Sequence[object]) -> bytes:
    return json.dumps(values, default=_as_text, separators=(",", ":")).encode() + b"\n"


def decode_row(model: type[Model], columns: Sequence[str], line: bytes) -> Model:
    values = dict(zip(columns, json.loads(line), strict=True))
    return model(**{field.attname: field.to_python(values[field.attname]) for field in model._meta.fields})


def _as_text(value: object) -> str:
    match value:
        case bytes() | memoryview():
            return b64encode(value).decode()
        case date() | time():
            return value.isoformat()
        case UUID():
            return str(value)
    raise TypeError(f"A backup can't hold a {type(value).__name__}.")
