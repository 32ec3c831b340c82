"""Two people make tokens in a browser, and the commands in docs/api.md run with them."""

import os
import re
import subprocess

import pytest

from tests.browser.person import LAPTOP
from tests.server import ROOT


def make_token(person):
    person.open("/accounts/")
    person.tap("API tokens")
    person.fill("Name", "Table bot")
    person.page.get_by_label("Let it make changes").check()
    person.check()
    person.tap("Make the token")
    person.check()
    return person.page.get_by_label("Token", exact=True).input_value()


@pytest.mark.slow
def test_the_docs_script_does_a_level_up_and_an_approval(demo_site):
    player, gm = demo_site.sign_in("player1"), demo_site.sign_in("gm", LAPTOP, color_scheme="dark")
    variables = {"SITE": demo_site.server.url, "PLAYER": make_token(player), "GM": make_token(gm)}
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    script = "\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))

    ran = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env={"PATH": os.environ["PATH"], **variables},
        capture_output=True,
        text=True,
    )

    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.splitlines() == re.findall(r"^# → (.*)", script, re.MULTILINE)
    player.open("/")
    player.tap("Vesna Kade", "History")
    player.sees("Harbour Pilot", "approved by Ruth")


@pytest.mark.slow
def test_the_reference_page(table_site):
    for visitor in (table_site.visitor(), table_site.visitor(LAPTOP, color_scheme="dark")):
        visitor.open("/api/")
        visitor.sees("Submit steps", "Idempotency-Key")
        visitor.check()
