from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from campaigns.server.backups.saving import save_backup


class Command(BaseCommand):
    help = "Save the whole site in one file. The site may be in use."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="such as levelbook.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        self.stdout.write(f"Saved {save_backup(file).in_words} in {file}.")
