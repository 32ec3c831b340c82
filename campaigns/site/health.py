"""Checks that the database responds and accepts writes."""

import os
import time
from functools import lru_cache

from django import db

from campaigns.site.models import Probe

# More than a level-up writes, so that the check fails before a player's change would.
PROBE_BYTES = 64 * 1024
PROBE_EVERY_SECONDS = 2

# What a database raises when it is down, full, locked, read-only or damaged, and not for a bug of ours.
OUTAGE_ERRORS = (db.OperationalError, db.InterfaceError, db.InternalError)


def database_problem() -> str:
    """Describe what is wrong with the database, or return ""."""
    try:
        Probe.objects.exists()
    except db.Error:
        return "The database doesn't answer."
    if not _accepts_writes(int(time.monotonic() / PROBE_EVERY_SECONDS)):
        return "The database can't save changes. Its disk may be full."
    return ""


@lru_cache(maxsize=1)
def _accepts_writes(period: int) -> bool:
    """Try a write, once per period since anyone can call this. It commits, as a rollback needs no space."""
    try:
        Probe.objects.create(filler=os.urandom(PROBE_BYTES))
        Probe.objects.all().delete()
    except db.Error:
        return False
    return True
