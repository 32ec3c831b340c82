"""The settings of the database: SQLite in the data folder, or PostgreSQL at DATABASE_URL."""

import secrets
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import environ
from django.apps import apps

from campaigns.server.environment import SettingError


def sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "levelbook.sqlite3",
        "OPTIONS": {
            # Writers queue up when a transaction begins. Otherwise racing ones fail halfway through.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    # The URL holds a password, so the message doesn't repeat it.
    invalid_url = SettingError(
        "DATABASE_URL must look like postgres://user:password@host:5432/database. "
        "In the password, write / as %2F, ? as %3F and # as %23."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        raise invalid_url
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise invalid_url from None
    # A bare "/" in the password would put the rest of it in the database's name, which errors repeat.
    if not database.get("NAME") or "@" in url.partition("?")[0].split("/", 3)[-1]:
        raise invalid_url
    database["HOST"] = unquote(database["HOST"])
    return database | {"OPTIONS": {"connect_timeout": 5} | database.get("OPTIONS", {})}


@cache
def shared_secret_key() -> str:
    """Return the secret key stored in the database, creating it on first use."""
    keys = apps.get_model("server", "SecretKey").objects
    return str(keys.get_or_create(pk=1, defaults={"value": secrets.token_urlsafe(48)})[0].value)
