"""Whether the database answers, and has room."""

import os
import time
from functools import lru_cache

from django import db

from campaigns.site.models import Probe

# More than a level-up writes, so that the check fails before a player's change would.
PROBE_BYTES = 64 * 1024
PROBE_EVERY_SECONDS = 2

# What a database raises when it is down, full, locked, read-only or damaged, and not for a bug of ours.
OUTAGES = (db.OperationalError, db.InterfaceError, db.InternalError)


def database_problem() -> str:
    """What is wrong with the database, or nothing."""
    try:
        Probe.objects.exists()
    except db.Error:
        return "The database doesn't answer."
    if not _takes_writes(int(time.monotonic() / PROBE_EVERY_SECONDS)):
        return "The database can't save changes. Its disk may be full."
    return ""


@lru_cache(maxsize=1)
def _takes_writes(period: int) -> bool:
    """Remembered for a period, since anyone may ask. It commits, because a rollback needs no room."""
    try:
        Probe.objects.create(filler=os.urandom(PROBE_BYTES))
        Probe.objects.all().delete()
    except db.Error:
        return False
    return True
