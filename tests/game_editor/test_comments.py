"""The comments that a GM types in the game's text."""

import pytest

from tests.game_editor.scenes import add, editor, save

COMMENT = "# Agreed with the table in March."


def as_text(table):
    return editor(table).follow("Edit as text")


def comment(table):
    form = as_text(table)
    form.press("Keep in", text=form.value("text").replace("max = 5", f"max = 6  {COMMENT}", 1))
    save(table)


@pytest.mark.postgres
def test_comments_come_back_until_they_are_deleted(own):
    comment(own)

    form = as_text(own)
    assert f"max = 6  {COMMENT}" in form.value("text")
    form.press("Keep in", text=form.value("text").replace(COMMENT, ""))
    assert COMMENT not in str(as_text(own).soup)


def test_comments_can_be_copied_once_a_form_has_changed_the_game(own):
    comment(own)
    add(own, "a balance", name="Gold")
    as_text(own).press("Keep in")

    form = as_text(own)

    assert "[points.Gold]" in form.value("text")
    assert COMMENT in form.soup.select_one("#earlier-text").text
