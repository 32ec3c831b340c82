"""`levelbook verify` names a ledger that no longer gives what is stored."""

from io import StringIO

import pytest
from django.core.management import call_command

from campaigns.characters.models import Character
from rules.engine.refusals import Refusal
from tests.steps import spend

pytestmark = pytest.mark.postgres


def raise_points(rows):
    rows.update(sheet_json=rows.get().sheet_json | {"character_points": 50})


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda entries: raise_points(Character.objects.filter(name="Vesna")), "The present sheet: what is"),
        (lambda entries: raise_points(entries.filter(number=1)), "Entry 1: what is stored differs"),
        (lambda entries: entries.filter(number=1).update(steps=[spend(7)]), "Entry 1: "),
        (lambda entries: entries.filter(number=1).delete(), "Entry 1 is missing."),
        (
            lambda entries: entries.filter(number=1).update(undone_by=entries.get(number=2)),
            "Entry 1: its mark",
        ),
    ],
)
def test_it_names_the_character_and_the_entry(table, spoil, fault):
    table.accept(table.other, "Oru")
    table.player.submit(spend())
    table.player.submit(spend())
    character, out = table.player.character, StringIO()
    spoil(character.entries)

    with pytest.raises(Refusal, match="1 of 2 ledgers differed"):
        call_command("verify", stdout=out)

    assert out.getvalue().startswith(f"Vesna (character {character.pk}, in The Cinder Run): {fault}")


def test_it_shows_its_progress(table):
    for number in range(20):
        table.gm.bring(f"Extra {number}")
    out, progress = StringIO(), StringIO()

    call_command("verify", stdout=out, stderr=progress)

    assert (progress.getvalue(), out.getvalue()) == (
        "20 of 21 replayed\n",
        "Replayed 21 ledgers. None differs.\n",
    )
