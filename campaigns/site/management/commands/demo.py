import os
import secrets
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from campaigns.demo.building import add_demo
from campaigns.demo.roles import ACCOUNTS
from campaigns.server.upgrading import upgrade
from rules.engine.words import join_words


class Command(BaseCommand):
    help = "Add the demo campaigns and their accounts, once."

    def handle(self, **options: Any) -> None:
        upgrade()
        chosen = os.environ.get("LEVELBOOK_DEMO_PASSWORD")
        password = chosen or "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))
        names = join_words(ACCOUNTS, "or")
        self.stdout.write(f"The demo's data folder is {settings.DATA_FOLDER}")
        if add_demo(password):
            self.stdout.write(f"Added the demo. Sign in as {names}.")
            self.stdout.write(f"Password: {'the one in LEVELBOOK_DEMO_PASSWORD' if chosen else password}")
        else:
            self.stdout.write(f"The demo is there already. Sign in as {names}, with the password from then.")
            self.stdout.write(
                "If that is lost, run `levelbook changepassword gm`, with LEVELBOOK_DATA set to that folder."
            )
