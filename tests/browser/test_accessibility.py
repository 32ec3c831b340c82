"""A page that has passed axe is checked again when it changes in a way that could matter."""

import pytest

from tests.browser.accessibility import PassedTraits, assert_accessible

pytestmark = pytest.mark.slow

PAGE = """<!DOCTYPE html>
<html lang="en">
  <title>Vesna</title>
  <style>body { color: #000; background: #fff; } .note { color: #444; } </style>
  <nav aria-label="Site"><a href="/">Home</a></nav>
  <nav aria-label="Character"><a href="/">Sheet</a></nav>
  <main>
    <h1>Vesna</h1><h2>Gear</h2><h3>Rope</h3><h2>Notes</h2>
    <p class="note">Trust nobody.</p>
    <label for="count">Count</label><input id="count">
    <button>Save</button>
    <details><summary>More</summary><button></button></details>
  </main>
</html>"""
FAULTS = [
    ("button-name", "Save", ""),
    ("button-name", "<details>", "<details open>"),
    ("label", 'id="count"', 'id="amount"'),
    ("heading-order", "<h2>Gear</h2>", ""),
    ("landmark-unique", '"Character"', '"Site"'),
    ("color-contrast", "#444", "#bbb"),
    ("color-contrast", "#fff", "#555"),
    ("color-contrast", "color: #444", "color: #444; opacity: 0.3"),
]


def test_axe_skips_new_wording_and_finds_each_new_fault_every_time(browser, tmp_path):
    passed = PassedTraits(tmp_path / "passed")
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(PAGE)
        assert_accessible(page, passed)

        reworded = context.new_page()
        reworded.set_content(PAGE.replace("Vesna", "Oru"))
        assert_accessible(reworded, passed)
        assert not reworded.evaluate("'axe' in window")

        for rule, right, wrong in FAULTS * 2:
            page.set_content(PAGE.replace(right, wrong))
            with pytest.raises(AssertionError, match=rule):
                assert_accessible(page, passed)
