"""Checks that the database responds and accepts writes."""

import os
import time
from functools import lru_cache

from django import db

from campaigns.common.optional_writes import DatabaseBusy, without_waiting
from campaigns.server.models import Probe

# More than a level-up writes, so that the check fails before a player's change would.
PROBE_BYTES = 64 * 1024
PROBE_EVERY_SECONDS = 2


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
        with without_waiting():
            Probe.objects.create(filler=os.urandom(PROBE_BYTES))
            Probe.objects.all().delete()
    except DatabaseBusy:
        # Someone else is writing, which is no fault.
        return True
    except db.Error:
        return False
    return True
