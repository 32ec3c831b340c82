"""The forms that grow with a campaign, a game or a sheet work at the limits."""

from urllib.parse import urlencode
from uuid import uuid4

import pytest

from campaigns.approvals.new_characters import MAX_CHARACTERS
from rules.engine.forms import field_key
from rules.engine.names import MAX_NAME
from rules.games.custom.constructs.balance import MAX_BALANCES
from rules.games.custom.constructs.keys import MAX_OF_A_KIND
from tests.site.table import Table

BALANCES = [f"Balance {number} ".ljust(MAX_NAME, "x") for number in range(MAX_BALANCES)]
AWARDS = [f"Award {number} ".ljust(MAX_NAME, "x") for number in range(MAX_OF_A_KIND)]
LONGEST_GAME = "\n".join(
    [
        'title = "Ours"',
        *(f'[points."{name}"]' for name in BALANCES),
        *(f'[awards."{name}"]\nmax_times = 1\ngives = {{ "{BALANCES[0]}" = 1 }}' for name in AWARDS),
    ]
)


def post(person, url, data):
    """Send the fields as a browser does. Django's client would send each as a part, in many more bytes."""
    body = urlencode(data, doseq=True)
    return person.client.post(url, body, content_type="application/x-www-form-urlencoded")


def preview_and_record(gm, url, data):
    data |= {"idempotency_key": uuid4()}
    preview = post(gm, url, data)
    assert preview.status_code == 200
    assert post(gm, url, data | {"reviewed": preview.context["reviewed"], "record": ""}).status_code == 302


@pytest.mark.slow
def test_the_longest_close_out_is_recorded_and_mended(db):
    table = Table.playing(LONGEST_GAME.encode())
    party = [table.gm.bring(f"Hero {number}", for_guest=True) for number in range(MAX_CHARACTERS)]
    amounts = {field_key(name): "1" for name in BALANCES} | {
        field_key(name): ["false", "true"] for name in AWARDS
    }
    data = {f"each{each.pk}.{key}": text for each in party for key, text in amounts.items()}
    data |= {"present": [each.pk for each in party], "title": "Ash", "number": 1}
    data |= {"played_on": "2025-03-01", "questioned_date": "2025-03-01"}

    preview_and_record(table.gm, table.url("close_out"), data)
    preview_and_record(
        table.gm, table.url("mend_close_out", 1), data | {f"party.{field_key(BALANCES[0])}": "9"}
    )

    assert {each.sheet.points[BALANCES[0]] for each in table.campaign.characters.all()} == {
        1 + len(AWARDS) + 9
    }
