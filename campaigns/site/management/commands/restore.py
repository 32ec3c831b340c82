from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaigns.server.backups.restoring import restore_backup


class Command(BaseCommand):
    help = "Bring back a site from a backup. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `levelbook backup`")
        parser.add_argument("--replace", action="store_true", help="replace the data that is here")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        manifest = restore_backup(file, replace=replace)
        self.stdout.write(f"Restored {manifest.in_words}, as of {manifest.made_at}. Everyone signs in again.")
