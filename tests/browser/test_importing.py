"""A GM brings in a long list as they keep it."""

import csv
from io import StringIO

import pytest

from tests.browser.test_two_tables import COUNT_TAPS
from tests.library.scenes import row_named, rows_of
from tests.library.test_importing import INPUTS

pytestmark = pytest.mark.slow


def feats_file():
    """Return 2,000 feats under a title, with headings of their own, 150 repeated names and no kinds."""
    file = StringIO()
    csv.writer(file).writerows(
        [
            ["Every feat we allow"],
            ["Ref", "Trick", "Needs", "In play", "Book"],
            *(
                [n, f"Trick {n % 1850}", "Agility 2D", f"You get +{n}, once a day.", "Core"]
                for n in range(2000)
            ),
        ]
    )
    return file.getvalue()


def test_two_thousand_feats_with_headings_of_their_own_come_in_within_ten_actions(
    table_site, table, tmp_path
):
    (file := tmp_path / "feats.csv").write_text(feats_file())
    gm = table_site.open_as(table.gm, table.url("library"))
    answers = {"Trick": "Name", "Needs": "Requires", "In play": "Description", "Kind, for all rows": "Talent"}
    gm.page.add_init_script(COUNT_TAPS)
    gm.page.evaluate(COUNT_TAPS)

    gm.tap("Paste or upload")
    gm.page.get_by_label("Or choose a file").set_input_files(file)
    gm.tap("Preview")
    gm.sees("Say which column is “Name”.")
    for question, answer in answers.items():
        gm.fill(question, answer)
        gm.settle()
    gm.sees("Left out: Ref and Book.", "150 rows will be skipped", "1850 added")
    gm.page.reload()
    gm.sees("1850 added")
    gm.check()
    gm.tap("Import 1850 rows")

    gm.sees("You added 1850 rows, and changed 0. You skipped 150.")
    assert (len(rows_of(table)), row_named(table, "Trick 7").description) == (1850, "You get +7, once a day.")
    files_chosen = 1
    assert int(gm.page.evaluate("sessionStorage.taps")) + files_chosen + len(answers) == 8


def test_a_pasted_table_is_fixed_on_a_phone_while_the_network_drops(lossy_site, table):
    gm = lossy_site.open_as(table.gm, table.url("import_library"))
    gm.fill(
        "Paste rows from a spreadsheet",
        (INPUTS / "library-own-headings.tsv").read_text("utf-8") + "Advantage\tPatron\t3",
    )
    gm.tap("Preview")
    gm.check()

    gm.page.context.set_offline(True)
    gm.fill("Row 6, Talent Name", "Great Patron")
    gm.control("Preview again").click()
    gm.page.context.set_offline(False)
    gm.sees("4 added")
    gm.page.reload()
    gm.tap("Import 4 rows")

    assert [row.name for row in rows_of(table)] == ["Great Patron", "Patron", "Void-Touched", "Debt"]
