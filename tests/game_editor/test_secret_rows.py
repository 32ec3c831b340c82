"""A game's file gives no secret row away, and uploading one loses nothing that it doesn't speak of."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.game_editor.models import GameDraft
from campaigns.library.loading import library_of
from rules.engine.library.rows import RowValues
from tests.game_editor.scenes import edit, editor, review, save

pytestmark = pytest.mark.postgres

PACT = RowValues("Talents", "Drowned Pact", "The sea wants you back.", availability="secret")
GILLS = RowValues("Talents", "Gills", "Breathe water.", requires="Might 2, Drowned Pact")
ROW = '\n[[library]]\nkind = "Talents"\nname = "Drowned Pact"\n'


@pytest.fixture(autouse=True)
def library(own):
    own.stock_library(
        f"talent|Drowned Pact|||secret||{PACT.description}",
        f"talent|Gills||{GILLS.requires}|||{GILLS.description}",
    )


def download(table, link="Download"):
    return table.gm.client.get(editor(table).find("a", link)["href"]).content.decode()


def upload(table, text):
    return (
        editor(table)
        .follow("Edit as text")
        .press("Keep in", file=SimpleUploadedFile("g.toml", text.encode()))
    )


def rows(table):
    return library_of(table.campaign).rows(with_secrets=True)


def test_a_download_has_no_trace_of_a_secret_row_unless_it_is_asked_for(own):
    assert "Drowned" not in download(own)
    assert 'requires = "Might 2"' in download(own)
    assert download(own, "Download with secrets").count("Drowned Pact") == 2


def test_uploading_a_download_keeps_the_requirements_that_it_left_out(own):
    upload(own, download(own).replace("Breathe water.", "Breathe anything."))

    assert "0 added, 1 changed" in review(own)
    save(own)
    assert rows(own) == [PACT, GILLS._replace(description="Breathe anything.")]


def test_an_uploaded_row_changes_only_the_columns_that_it_gives(own):
    upload(own, f"{download(own)}{ROW}points = 2")

    assert "Drowned Pact Talents changed Points: → 2" in review(own)
    save(own)
    assert rows(own) == [PACT._replace(points="2"), GILLS]


def test_a_file_can_reveal_a_row_and_the_review_says_so(own):
    upload(own, f'{download(own)}{ROW}availability = "usual"\ndescription = ""')

    page = review(own)

    assert "Description: The sea wants you back. → empty Availability: secret → usual" in page
    page.press("Save the game")
    assert rows(own)[0] == RowValues("Talents", "Drowned Pact")


def test_a_secret_row_stays_secret_when_a_file_brings_its_group_back(own):
    file = download(own) + ROW
    editor(own).follow("Edit Talents").press("Remove")
    save(own)

    upload(own, file)
    save(own)

    assert rows(own) == [PACT, GILLS]


def test_a_secret_row_stays_secret_when_its_group_is_renamed_after_the_upload(own):
    upload(own, download(own) + ROW)
    edit(own, "Talents", name="Gifts")

    save(own)

    assert rows(own) == [PACT._replace(kind="Gifts"), GILLS._replace(kind="Gifts")]


def test_a_row_that_changed_after_the_review_is_shown_again(own):
    upload(own, download(own))
    page = review(own)
    own.stock_library(f"talent|Gills||{GILLS.requires}|||Rewritten.")

    assert "Description: Rewritten. → Breathe water." in page.press("Save the game")
    assert rows(own)[1].description == "Rewritten."


def test_rows_that_an_earlier_release_left_in_a_draft_erase_nothing(own):
    stored = [list(RowValues("Talents", "Drowned Pact", points="2"))]
    GameDraft.objects.create(campaign=own.campaign, definition=own.campaign.house_rules, rows_json=stored)

    import_module("campaigns.game_editor.migrations.0003_given_cells").keep_given_cells(apps, None)

    save(own)
    assert rows(own) == [PACT._replace(points="2"), GILLS]
