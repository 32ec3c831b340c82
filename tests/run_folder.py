"""A folder that all the processes of one test run share, for what is worth making only once."""

import atexit
import fcntl
import os
import shutil
import tempfile
from pathlib import Path

# pytest's first process makes it, and its workers inherit the variable.
if "TEST_RUN_FOLDER" not in os.environ:
    os.environ["TEST_RUN_FOLDER"] = tempfile.mkdtemp(prefix="levelbook-run-")
    atexit.register(shutil.rmtree, os.environ["TEST_RUN_FOLDER"], ignore_errors=True)
RUN_FOLDER = Path(os.environ["TEST_RUN_FOLDER"])


def made_once(name, make):
    """Return the run's folder with this name. The first caller runs `make(folder)`, and others wait."""
    folder, done = RUN_FOLDER / name, RUN_FOLDER / f"{name}.done"
    with (RUN_FOLDER / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            folder.mkdir(exist_ok=True)
            make(folder)
            done.touch()
    return folder
