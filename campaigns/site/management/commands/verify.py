from typing import Any

from django.core.management import BaseCommand

from campaigns.characters.models import Character
from campaigns.characters.verifying import find_fault
from campaigns.server import schema
from rules.engine.refusals import Refusal
from rules.engine.words import pluralize

PROGRESS_LINES = 10


class Command(BaseCommand):
    help = "Replay every ledger, and name any that doesn't give its stored sheets. The site may be in use."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        applied = schema.applied()
        schema.refuse_if_newer(applied, "The database")
        if applied != schema.known():
            raise Refusal("The database is empty, or from an earlier release. Run `levelbook serve` first.")
        ids, faults = list(Character.objects.order_by("pk").values_list("pk", flat=True)), 0
        for done, pk in enumerate(ids, 1):
            character = Character.objects.select_related("campaign").filter(pk=pk).first()
            if character and (fault := find_fault(character)):
                faults += 1
                self.stdout.write(f"{character} (character {pk}, in {character.campaign}): {fault}")
            if done % max(len(ids) // PROGRESS_LINES, 20) == 0:
                # The undocumented `style_func` stops Django from colouring progress as an error.
                self.stderr.write(f"{done:,} of {len(ids):,} replayed", style_func=str)
        if faults:
            raise Refusal(f"{faults} of {pluralize(len(ids), 'ledger')} differed.")
        self.stdout.write(f"Replayed {pluralize(len(ids), 'ledger')}. None differs.")
