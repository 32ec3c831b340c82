"""An account's name is what its table sees. Its username is what identifies it."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.demo.roles import DEMO_ENV_VAR
from campaigns.notices.live import seen_changes
from campaigns.players.models import User
from harness.visits import clear_caches
from tests.api.script import Script
from tests.site.pages import Visitor, text_of
from tests.site.table import PASSWORD, Person
from tests.steps import talent_advancement


def take_name(person, name):
    page = person.open("/accounts/").press("Save name", name=name)
    person.user.refresh_from_db()
    return page


def play_a_little(table):
    """Make an approved entry, a roll by the GM, and a proposal that waits."""
    table.gm.approve(table.player.propose(*talent_advancement()))
    table.gm.roll("Agility", character=table.player.character)
    table.gm.award(table.player.character, {"step": "award_points", "points": 1})
    table.other.bring("Oru")


def test_a_name_is_tidied_and_can_be_removed(table):
    page = take_name(table.player, "  Zoë \t Quill ")
    assert "Your table now sees you as Zoë Quill." in page
    assert "You sign in as pat" in page
    assert page.value("name") == "Zoë Quill"

    assert "Your table now sees you as pat." in take_name(table.player, " ")


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("Z" * 41, "has 41 characters, and 40 is the most"),
        ("Zo\x07ë", "a character that can't be shown"),
        ("Zoë\u202e", "a character that can't be shown"),
        ("\u200b", "needs a letter or a digit"),
    ],
)
def test_a_name_that_cant_be_shown_is_refused_and_stays_in_its_box(table, name, error):
    page = take_name(table.player, name)

    assert error in page
    assert page.value("name") == name
    assert table.player.user.first_name == ""


def test_only_the_username_signs_in(table):
    take_name(table.player, "Patience")

    assert "/login/" in Visitor().open("/").press("Sign in", login="Patience", password=PASSWORD).url
    assert "Patience" in Visitor().open("/").press("Sign in", login="pat", password=PASSWORD)


def test_pages_that_were_cached_show_a_new_name_as_text_with_no_more_queries(table):
    play_a_little(table)
    urls = [table.url("campaign"), table.url("rolls"), reverse("queue")]
    urls += [reverse(name, args=[table.player.character.pk]) for name in ("character", "history")]

    def count_queries():
        clear_caches()
        with CaptureQueriesContext(connection) as queries:
            for url in urls:
                table.gm.open(url)
        return len(queries)

    before = count_queries()
    for person in (table.gm, table.player, table.other):
        take_name(person, "<i>Zoë</i>")

    for url in urls:
        text = text_of(table.gm.open(url).soup.main)
        assert "<i>Zoë</i>" in text, url
        assert not {"gail", "pat", "olly"} & set(text.replace(",", " ").split()), url
    assert count_queries() == before


def test_a_historys_queries_dont_grow_with_its_named_authors(table):
    def count_queries():
        clear_caches()
        with CaptureQueriesContext(connection) as queries:
            table.player.page("history")
            table.player.open(table.url("rolls"))
        return len(queries)

    play_a_little(table)
    before = count_queries()
    table.gm.award(table.player.character, {"step": "award_points", "points": 1})
    table.gm.roll("Agility", character=table.player.character)

    assert count_queries() == before


def test_a_new_name_updates_the_tables_open_pages_and_nobody_elses(table):
    people = (table.gm, Person("nell"))
    before = [seen_changes(each.user.pk) for each in people]

    take_name(table.player, "Patience")

    assert seen_changes(people[0].user.pk) != before[0]
    assert seen_changes(people[1].user.pk) == before[1]


def test_the_api_and_files_keep_usernames(table):
    play_a_little(table)
    script, pk = Script.of(table.gm), table.player.character.pk

    def read():
        answers = [script.get(path) for path in (f"/characters/{pk}", f"/characters/{pk}/history", "/queue")]
        assert {each.status for each in answers} == {200}
        files = [reverse(name, args=[pk]) for name in ("export_character", "history_csv")]
        return answers, [table.gm.client.get(url).getvalue() for url in files]

    before = read()
    User.objects.update(first_name="Zoë")

    assert read() == before


def test_namesakes_are_told_apart_by_username(table):
    table.accept(table.other, "Vesna")
    User.objects.update(first_name="Sam")

    page = table.gm.open(table.campaign)

    assert "Vesna (pat)" in page
    assert "Vesna (olly)" in page
    assert "Vesna (Sam)" not in page


def test_where_people_are_chosen_nobody_passes_as_another(table):
    take_name(table.other, "pat")
    seat = table.other.user.seats.get()

    for page in (
        table.gm.open(table.url("people")),
        table.gm.open(table.url("remove_seat", seat.pk)),
        table.gm.open(reverse("character_details", args=[table.player.character.pk])),
    ):
        assert "pat (olly)" in page


def test_the_admin_site_shows_usernames_beside_names(table):
    take_name(table.player, "Patience")
    owner = Person("root", is_staff=True, is_superuser=True)

    for model in ("characters_character", "characters_entry", "approvals_proposal"):
        assert "Patience (pat)" in owner.open(reverse(f"admin:{model}_changelist"))
    assert "Patience (pat)" in owner.open(reverse("admin:campaign_campaign_change", args=[table.id]))
    accounts = reverse("admin:players_user_changelist")
    assert "pat Patience" in owner.open(accounts)
    chosen = {"action": "make_reset_links", "_selected_action": table.player.user.pk}
    assert "Patience (pat)" in owner.post(accounts, chosen)


def test_an_owner_can_change_a_name(table):
    owner = Person("root", is_staff=True, is_superuser=True)
    url = reverse("admin:players_user_change", args=[table.player.user.pk])
    fields = {"username": "pat", "is_active": "on", "date_joined_0": "2024-01-01", "date_joined_1": "19:00"}

    assert "40 is the most" in owner.post(url, fields | {"first_name": "Z" * 41})
    owner.post(url, fields | {"first_name": "Patience"})

    assert "Patience (pat)" in table.gm.open(table.url("people"))


def test_a_name_is_in_notices_and_in_the_export_and_goes_with_the_account(table):
    take_name(table.player, "Patience")
    proposal = table.player.propose(*talent_advancement())
    urls = [reverse("notices"), table.url("campaign"), proposal.get_absolute_url()]
    files = ZipFile(BytesIO(table.player.client.get("/accounts/export/").getvalue()))

    assert json.loads(files.read("account.json"))["first_name"] == "Patience"
    assert all("Patience" in table.gm.open(url) for url in urls)

    table.player.open("/accounts/delete/").press("Delete for good", password=PASSWORD)

    assert not any("Patience" in table.gm.open(url) for url in urls)


def test_the_demos_buttons_have_names_and_roles(db, monkeypatch):
    monkeypatch.setenv(DEMO_ENV_VAR, "1")

    buttons = Visitor().open("/").soup.select("button[name=role]")

    assert {each["value"]: text_of(each) for each in buttons} == {
        "gm": "Be the GM, Ruth",
        "player1": "Be a player, Mina",
        "player2": "Be Theo (player2)",
        "player3": "Be Jonas (player3)",
        "player4": "Be Priya (player4)",
    }
