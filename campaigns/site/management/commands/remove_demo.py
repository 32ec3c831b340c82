from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from campaigns.demo.removal import Removal, plan_removal, remove_demo
from campaigns.server.upgrading import back_up_before, upgrade


class Command(BaseCommand):
    help = "Take the demo's campaigns and accounts out of a site, apart from any that real people have used."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--yes", action="store_true", help="delete them; without it, only list them")

    def handle(self, *, yes: bool, **options: Any) -> None:
        upgrade()
        removal = plan_removal()
        if not removal.accounts:
            self.stdout.write("This site doesn't have the demo.")
        elif yes and removal.removes_something:
            self.stdout.write(f"A backup from before is in {back_up_before('removing-demo')}")
            self._list(remove_demo(), "Deleted")
        else:
            self._list(removal, "Would delete")
            if removal.removes_something:
                self.stdout.write("Nothing was deleted. To go ahead, run this again with --yes.")

    def _list(self, removal: Removal, verb: str) -> None:
        reasons = {f"the campaign {each}": reason for each, reason in removal.campaigns.items()}
        reasons |= {f"the account {each.username}": reason for each, reason in removal.accounts.items()}
        for name, reason in reasons.items():
            self.stdout.write(f"Keeping {name}, since {reason}." if reason else f"{verb} {name}.")
        if any(reasons.values()):
            self.stdout.write(
                "A campaign's GM can delete it in its settings. "
                "An account keeps the demo's password until `levelbook changepassword NAME` sets another."
            )
