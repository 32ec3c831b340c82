from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.db import OperationalError, connection

from campaigns.campaign.models import Campaign
from campaigns.characters.log_lines import remove_log_lines
from campaigns.characters.models import Character, Entry, FormerNotes
from campaigns.common.editing import Edit
from campaigns.pages import renumbering
from harness.transactions import transactions_of
from tests.past.scenes import add_log, add_recap, played_before, preview_log
from tests.site.pages import text_of
from tests.site.table import Table
from tests.steps import spend, step, talent_advancement

pytestmark = pytest.mark.postgres


def journal_titles(table):
    return [text_of(each) for each in table.other.open(table.url("journal")).soup.select("article h2")]


def set_count(table, count):
    return table.gm.open(table.url("past")).press("Save the number", earlier_game_session_count=count)


@pytest.mark.parametrize("game", ["ron-d6", "fate-core"])
def test_a_new_campaign_goes_on_from_the_game_sessions_that_it_has_played(table, game):
    party = table.gm.open("/campaigns/new/").press("Start", name="Salt", game=game, played_before="12")
    table.id = Campaign.objects.get(name="Salt").pk

    assert "First steps" in party
    assert "#13 The Ferry" in table.close_out("The Ferry")


def test_recaps_added_later_take_their_own_places_and_pay_nothing(table):
    played_before(table).close_out("The Ferry", party__points="3")
    notices = table.campaign.seats.get(user=table.player.user).notices.count()

    add_recap(table, "12", "The Toll", typed_date="2026-11-19", recap="We **paid**.")
    add_recap(table, "1")

    assert journal_titles(table) == ["#13 The Ferry", "#12 The Toll", "#1 The Marsh"]
    assert table.campaign.game_sessions.get(number=12).played_on == date(2026, 11, 19)
    assert (table.player.sheet.character_points, table.player.character.entry_count) == (9, 2)
    assert table.campaign.seats.get(user=table.player.user).notices.count() == notices
    assert "The Toll" not in table.player.open(table.campaign)
    assert "The Toll" not in table.player.page("sheet_at_game_session", 13)
    for name in ("mend_close_out", "catch_up", "undo_close_out"):
        assert table.gm.open(table.url(name, 12)).status == 404


def test_an_entry_is_not_after_an_earlier_game_session(table):
    add_recap(played_before(table), "3")

    assert table.player.submit(spend()).game_session is None


def test_one_recap_leads_to_the_next_that_is_missing(table):
    add_recap(played_before(table, 3), "2")
    form = table.gm.open(table.url("past")).follow("Add an earlier game session")
    assert form.value("number") == "1"

    assert form.press("Add it, then the next", title="First").value("number") == "3"


@pytest.mark.parametrize(
    ("number", "message"),
    [("1", "The journal has #1 The Marsh already."), ("13", "played 12 game sessions before Levelbook")],
)
def test_a_number_must_be_free_and_from_before(table, number, message):
    add_recap(played_before(table), "1")

    page = add_recap(table, number, "Other", recap="A long night.")
    assert (message in page, page.value("recap")) == (True, "A long night.")
    add_recap(table, "2", "Second")
    assert message in table.gm.open(table.url("edit_game_session", 2)).press("Save", number=number)


def test_an_earlier_game_session_can_be_renumbered(table):
    add_recap(played_before(table), "1")

    assert "#4 The Marsh" in table.gm.open(table.url("edit_game_session", 1)).press("Save", number="4")


def dates(table):
    return {each.number: str(each.played_on or "") for each in table.campaign.game_sessions.all()}


LOG = "Session,Date,Vesna\n1,2026-09-03,1\n2,2026-09-17,1\n3,2026-09-24,1"


def move(table, was, number, **typed):
    return table.gm.open(table.url("edit_game_session", was)).press("Save", number=str(number), **typed)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("", ["2026-09-03", "", "2026-09-17"]), ("2026-09-03", ["2026-09-03"] * 3)],
    ids=["from the log", "typed, and the same as the log's for one number"],
)
def test_a_date_from_the_log_follows_the_number_and_a_typed_one_stays(table, typed, expected):
    add_log(played_before(table), LOG)
    add_recap(table, "3", typed_date=typed)
    assert dates(table) == {3: typed or "2026-09-24"}

    for (was, number), played_on in zip([(3, 1), (1, 7), (7, 2)], expected, strict=True):
        move(table, was, number)
        assert dates(table) == {number: played_on}

    form = table.gm.open(table.url("edit_game_session", 2))
    assert (form.value("typed_date") or "") == typed
    assert "the log's date for game session 2: 17 September 2026" in form
    assert "#2 The Marsh 17 September 2026" in form.press("Save", typed_date="")


@pytest.mark.parametrize("number", ["", "two", "-1", "9" * 30])
def test_what_is_no_number_is_refused(table, number):
    add_recap(played_before(table), "3")

    assert move(table, 3, number, title="Kept").value("title") == "Kept"
    assert dates(table) == {3: ""}


def test_a_date_that_a_release_stored_counts_as_typed_so_that_no_log_takes_it_away(table):
    played_before(table).close_out()
    add_log(table, LOG)
    for number, played_on in [(1, "2026-09-03"), (2, "2026-01-01"), (3, None), (7, "2026-02-02")]:
        add_recap(table, str(number))
        table.campaign.game_sessions.filter(number=number).update(played_on=played_on)
    before = dates(table)

    import_module("campaigns.campaign.migrations.0017_typed_date").mark_typed_dates(apps, None)

    assert dates(table) == before
    typed = table.campaign.game_sessions.exclude(typed_date=None).values_list("number", "typed_date")
    assert dict(typed) == {1: date(2026, 9, 3), 2: date(2026, 1, 1), 7: date(2026, 2, 2)}


def test_a_log_that_comes_later_or_is_corrected_dates_the_recaps(table):
    log = "Session,Date,Vesna\n1,2026-09-03,1\n2,2026-09-17,1"
    add_recap(played_before(table), "1")
    add_recap(table, "2", typed_date="2026-01-01")
    add_log(table, log)
    assert dates(table) == {1: "2026-09-03", 2: "2026-01-01"}

    preview_log(table, log.replace("-09-", "-08-")).press("Replace")

    assert dates(table) == {1: "2026-08-03", 2: "2026-01-01"}
    remove_log_lines(character=table.player.character, gm=table.gm.user, seen=2)
    assert dates(table) == {1: "", 2: "2026-01-01"}


def test_references_follow_a_recap_to_its_new_number_and_the_log_stays(table):
    add_log(played_before(table), LOG)
    add_recap(table, "1", recap="See #3, not #2 or #30. It&#3;s **session 3**.")
    add_recap(table, "3", "The Lighthouse")
    first = table.campaign.game_sessions.get(number=1)
    account = first.recollections.create(author=table.player.user, text="Before #3.")
    table.player.submit(spend(), story="As in session 3.")

    page = move(table, 3, 5)

    assert "Saved as #5. 4 references to #3 in recaps, stories, comments and notes got that number." in page
    assert "The log's lines for game session 3 kept their number." in page
    for row in (first, account):
        row.refresh_from_db()
    assert (first.recap, account.text) == ("See #5, not #2 or #30. It&#3;s **session 5**.", "Before #5.")
    assert "#5 The Lighthouse" in table.player.page("history").follow("session 5")
    assert [line.game_session_number for line in table.player.character.log_lines.all()] == [1, 2, 3]


def test_references_that_mean_the_logs_game_session_can_be_left(table):
    add_recap(played_before(table), "1", recap="See #3.")
    add_recap(table, "3")

    page = move(table, 3, 5, follows_references=False)

    assert "Saved as #5. References to #3 were left as they are." in page
    assert table.campaign.game_sessions.get(number=1).recap == "See #3."


def test_a_story_links_to_one_with_no_recap(table):
    played_before(table).player.submit(spend(), story="As in session 4.")

    page = table.player.page("history").follow("session 4")

    assert "This was played before Levelbook, and has no recap here." in page


def test_a_campaign_that_began_at_one_is_renumbered(table):
    table.close_out("Thirteen", party__points="1")
    table.close_out("Fourteen")

    set_count(table, "1")
    set_count(table, "12")

    assert journal_titles(table) == ["#14 Fourteen", "#13 Thirteen"]
    assert "for #13 Thirteen" in table.player.page("history")
    assert "#15 Next" in table.close_out("Next")


def test_references_follow_the_game_sessions_that_are_renumbered(table):
    typed = "Since #2, Session 3 and session #4, not #5 or https://example.org/#3."
    played_before(table, 2).close_out("The Ferry", recap=typed, gm_notes=typed, party__points="9")
    table.close_out("The Toll")
    vesna, entry = table.player.character, table.player.submit(spend(), story=typed)
    table.gm.award(vesna, step("grant_advancement"))
    proposal = table.player.propose(*talent_advancement(), story=typed)
    comment = proposal.comments.create(author=table.gm.user, text=typed)
    former = FormerNotes.objects.create(character=vesna, character_name="Vesna", notes=typed)
    Character.objects.update(description=typed, notes=typed, gm_notes=typed)
    assert typed in table.gm.open("/queue/").soup.get_text()

    assert "Saved. 18 references in recaps, stories, comments and notes got the new numbers." in set_count(
        table, "3"
    )

    for row in (vesna, entry, proposal, comment, former):
        row.refresh_from_db()
    texts = {vesna.description, vesna.notes, vesna.gm_notes, entry.story, proposal.story, comment.text}
    texts |= {former.notes, *table.campaign.game_sessions.values_list("recap", "gm_notes").get(number=4)}
    assert texts == {"Since #2, Session 4 and session #5, not #5 or https://example.org/#3."}
    assert "#4 The Ferry" in table.player.page("history").follow("Session 4")
    assert typed not in table.gm.open("/queue/").soup.get_text()


@pytest.mark.django_db(transaction=True)
def test_many_references_are_renumbered_in_one_transaction_with_no_more_queries(table):
    def renumber(before, after):
        return renumbering.renumber(campaign=table.campaign, gm=table.gm.user, edit=Edit("", before, after))

    table.close_out()
    [with_none] = transactions_of(lambda: renumber(0, 1))
    for _ in range(30):
        table.gm.award(table.player.character, step("award_points", points=1), story="For #2.")

    [with_many] = transactions_of(lambda: renumber(1, 12))

    assert with_many.queries == with_none.queries
    assert table.campaign.entries.filter(story="For #13.").count() == 30


def test_a_renumbering_that_fails_at_its_last_text_changes_nothing(table):
    def fail_at_stories(execute, sql, *rest):
        if sql.startswith(f'UPDATE "{Entry._meta.db_table}"'):
            raise OperationalError("disk I/O error")
        return execute(sql, *rest)

    table.close_out()
    table.gm.award(table.player.character, step("award_points", points=1), story="For #1.")
    vesna = table.player.character
    FormerNotes.objects.bulk_create(
        FormerNotes(character=vesna, character_name="Vesna", notes="See #1.") for _ in range(600)
    )

    with connection.execute_wrapper(fail_at_stories), pytest.raises(OperationalError):
        renumbering.renumber(campaign=table.campaign, gm=table.gm.user, edit=Edit("", 0, 12))

    assert table.campaign.game_sessions.get().number == 1
    assert set(FormerNotes.objects.values_list("notes", flat=True)) == {"See #1."}


def test_the_count_cannot_fall_below_a_recap_or_undo_another_gms(table):
    stale = table.gm.open(table.url("past"))
    add_recap(played_before(table), "9")

    assert "The journal has #9 The Marsh from before Levelbook" in set_count(table, "8")
    assert "Someone else has changed" in stale.press("Save the number", earlier_game_session_count="20")
    set_count(table, "9")
    assert table.campaign.game_session_count == 9


def test_a_veteran_from_paper_has_played_what_it_says(table):
    form = played_before(table).other.open(table.url("paper_character"))
    assert form.value("earlier_game_session_count") == "12"
    assert "The campaign has played 12" in form.press("Send", name="Oru", earlier_game_session_count="13")
    form.press(
        "Send",
        {"sheet.advancements": "1", "sheet.character_points": "6"},
        name="Oru",
        earlier_game_session_count="11",
    )
    queue = table.gm.open("/queue/")
    assert "Played 11 game sessions before Levelbook." in queue
    queue.press("Accept")
    table.close_out()
    table.other.propose(*talent_advancement())

    assert "Has played 12 game sessions." in table.gm.open("/queue/")
    oru = Character.objects.get(name="Oru")
    table.gm.open(oru).follow("Details").press("Save", earlier_game_session_count="4")
    assert "Has played 5 game sessions." in table.gm.open("/queue/")
    assert "before Levelbook" not in table.other.page("character_details")


def test_an_adventure_is_not_as_long_as_the_past(db):
    table = played_before(Table("fallen-empire"))

    assert table.gm.open(table.url("close_out")).value("party.sessions") == "1"
