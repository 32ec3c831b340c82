"""`python -m benchmarks NAME`: runs one on a throwaway site, and prints its tables as Markdown."""

import os
import tempfile
from argparse import ArgumentParser
from contextlib import ExitStack
from importlib import import_module

import django
from django.core.management import call_command

from campaigns.server.garbage_collection import tune_garbage_collection
from harness.postgres import Postgres

NAMES = (
    "pages",
    "other_pages",
    "library",
    "own_game",
    "weight",
    "load",
    "stalls",
    "undo",
    "locks",
    "start",
    "world",
)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL, and not SQLite")
    arguments = parser.parse_args()
    for name in [name for name in os.environ if name.startswith(("LEVELBOOK_", "DATABASE_URL"))]:
        del os.environ[name]
    with ExitStack() as stack:
        os.environ["LEVELBOOK_DATA"] = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
        if arguments.postgres:
            os.environ["DATABASE_URL"] = stack.enter_context(Postgres(fsync=True)).url
        django.setup()
        call_command("migrate", verbosity=0)
        benchmark = import_module(f"benchmarks.{arguments.name}")
        tune_garbage_collection()
        benchmark.main()


main()
