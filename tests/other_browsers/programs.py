import os
import shutil

import pytest


def find_program(*names, package):
    """Return the path of the first of these programs. With none, skip the test, or fail it if CI is set."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{names[0]} was not found. Debian's package is {package}.")
