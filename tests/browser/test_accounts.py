"""Typing a password on a phone."""

import pytest
from playwright.sync_api import expect

from tests.server import DEMO_PASSWORD


@pytest.mark.slow
def test_a_password_can_be_shown_and_is_hidden_again_to_be_sent(demo_site):
    person = demo_site.visitor()
    person.open("/")
    person.fill("Password", DEMO_PASSWORD)
    box = person.page.get_by_label("Password", exact=True)

    person.tap("Show")
    expect(box).to_have_attribute("type", "text")
    person.check()
    person.tap("Hide")
    expect(box).to_have_attribute("type", "password")

    person.tap("Show")
    person.fill("Username", "gm")
    person.page.evaluate("addEventListener('submit', () => sessionStorage.type = id_password.type)")
    box.press("Enter")
    person.sees("Hello, Ruth")
    assert person.page.evaluate("sessionStorage.type") == "password"
