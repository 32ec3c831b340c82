"""Python's garbage collector, as `serve` and the benchmarks set it."""

import gc
from importlib import import_module

from django.conf import settings


def tune_garbage_collection() -> None:
    """Make collections rarer, and make them skip the code that is loaded at the start."""
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    # A page makes thousands of short-lived objects, and by default every 700 start a collection.
    gc.set_threshold(20_000)
