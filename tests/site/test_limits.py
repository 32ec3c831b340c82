"""Nothing grows without end, and each refusal names its limit."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.api import tokens
from campaigns.approvals import negotiation, new_characters, submission, transitions
from campaigns.campaign import operations, seats
from campaigns.membership import joining
from campaigns.players.models import User
from rules.engine.refusals import Refusal
from tests.api.script import Script
from tests.site.pages import Page, Visitor
from tests.site.table import Person
from tests.steps import step, talent_advancement

POWERS = [f"Power {number}" for number in range(1001)]


class Unreadable:
    def read(self, *size):
        raise AssertionError("The body was read.")

    readline = read


def rows(path, values):
    return {f"{path}.{number}.value": value for number, value in enumerate(values)}


def exported(person):
    return person.open(f"/characters/{person.character.pk}/export/").response.text


@pytest.mark.parametrize(
    ("url", "limit"),
    [
        ("/accounts/login/", "A form may have at most 2 MB"),
        ("/campaigns/{campaign}/characters/import/", "A file here may have at most 10 MB"),
        ("/characters/{character}/details/", "A file here may have at most 12 MB"),
    ],
)
def test_a_large_body_is_refused_unread(table, url, limit):
    client = table.gm.client
    client.handler.enforce_csrf_checks = True
    url = url.format(campaign=table.id, character=table.player.character.pk)

    page = Page(client, client.post(url, {}, CONTENT_LENGTH="14000001", **{"wsgi.input": Unreadable()}))

    assert page.status == 413
    assert limit in page


def test_too_many_fields_or_files(table):
    files = {name: SimpleUploadedFile(name, b"x") for name in "ab"}

    assert "at most 5,000 fields" in table.gm.post("/campaigns/new/", {"name": ["x"] * 5001})
    assert "at most 5,000 fields" in table.gm.open("/?" + "a&" * 5001)
    assert "only one file" in table.gm.post("/campaigns/new/", files)


def test_pasted_text_may_be_as_large_as_a_file(table):
    form, text = table.other.open(table.url("import_character")), exported(table.player)

    for size, wanted in ((10_000_001, b"larger than 10 MB"), (10_000_000, b"")):
        response = table.other.client.post(*form.request_for("Import", text=text.ljust(size)))
        assert wanted in response.content
    assert table.other.character.is_imported


@pytest.mark.parametrize(
    ("powers", "refusal"),
    [
        (POWERS, "1,001 items in powers, and 1,000"),
        ([name.ljust(80, "x") for name in POWERS[:700]], "50,000 is the most"),
    ],
)
@pytest.mark.slow
def test_a_typed_sheet_stays_within_what_an_import_accepts(table, powers, refusal):
    url, data = table.other.open(table.url("paper_character")).request_for("Send to", name="Oru")

    page = table.other.post(url, data | rows("sheet.powers", powers))

    assert refusal in page
    assert page.value("sheet.powers.699.value") == powers[699]
    assert table.campaign.characters.count() == 1


def test_no_entry_takes_a_sheet_past_what_an_import_accepts(table):
    table.gm.award(table.player.character, step("correct", sheet={"powers": POWERS[:1000]}))

    with pytest.raises(Refusal, match="1,001 items in powers"):
        table.gm.award(table.player.character, step("correct", sheet={"powers": POWERS}))
    table.other.open(table.url("import_character")).press("Import", text=exported(table.player))
    assert len(table.other.sheet.powers) == 1000


def test_a_goal_is_no_larger_than_a_sheet(table):
    answer = Script.of(table.player).post(
        f"/characters/{table.player.character.pk}/plan", goal={"powers": POWERS}
    )

    assert answer.error == (422, "refused")
    assert "1,000 is the most" in answer["message"]


def test_a_house_rules_list(table):
    url, data = table.gm.open(table.url("settings")).request_for("Save")

    assert "201 items, and 200 is the most" in table.gm.post(
        url, data | rows("house.creation_only_talents", POWERS[:201])
    )
    assert table.campaign.house_rules_number == 1


def test_a_full_thread_can_still_be_answered(table, monkeypatch):
    monkeypatch.setattr(transitions, "MAX_COMMENTS", 1)
    proposal = table.player.propose(*talent_advancement())
    proposal = negotiation.ask(proposal=proposal, gm=table.gm.user, text="Who?", revision=proposal.revision)

    page = table.player.post(
        f"/proposals/{proposal.pk}/comment/", {"text": "My aunt.", "revision": proposal.revision}
    )

    assert "1 comments, which is the most" in page
    assert page.value("text") == "My aunt."
    with pytest.raises(Refusal, match="which is the most"):
        negotiation.send_again(
            proposal=proposal,
            author=table.player.user,
            seen=table.player.character.version,
            revision=proposal.revision,
        )
    assert table.gm.reject(proposal).status == "rejected"


def test_open_proposals(table, monkeypatch):
    monkeypatch.setattr(submission, "MAX_OPEN_PROPOSALS", 1)
    table.gm.award(table.player.character, step("grant_advancement"))
    first = table.player.propose(*talent_advancement())

    with pytest.raises(Refusal, match="1 open proposals"):
        table.player.propose(*talent_advancement("Ally"))
    table.gm.approve(first)
    table.player.propose(*talent_advancement("Ally"))


def test_characters(table, monkeypatch):
    monkeypatch.setattr(new_characters, "MAX_CHARACTERS", 2)
    form, text = table.gm.open(table.url("paper_character")), exported(table.player)

    assert form.press("Add to", name="Oru").url == form.press("Add to", name="Oru").url != form.url
    assert "2 characters, which is the most" in form.press("Add to", name="Third")
    page = table.other.open(table.url("import_character")).press("Import", text=text)
    assert "2 characters, which is the most" in page
    assert json.loads(page.value("text")) == json.loads(text)


def test_seats(table, monkeypatch):
    invitation = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)
    form = Visitor().open(invitation)
    monkeypatch.setattr(seats, "MAX_SEATS", 3)

    assert "This campaign is full" in form.press("Sign up", username="late", password1="one two three")
    assert not User.objects.filter(username="late").exists()
    assert table.player.open(invitation).url == table.url("campaign")
    with pytest.raises(Refusal, match="full"):
        joining.join(invitation=invitation, user=Person("later").user)


def test_invitations(table, monkeypatch):
    monkeypatch.setattr(seats, "MAX_INVITATIONS", 1)
    first = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)

    assert "at most 1 open invitations" in table.gm.post(table.url("invite"), {"days": 7})
    seats.revoke(invitation=first, gm=table.gm.user)
    assert "/join/" in table.gm.post(table.url("invite"), {"days": 7}).response.text


def test_tokens_and_campaigns(table, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    monkeypatch.setattr(operations, "MAX_CAMPAIGNS", 1)
    Script.of(table.gm)

    assert "1 tokens, which is the most" in table.gm.post("/accounts/tokens/", {"name": "Second"})
    assert "1 campaigns, which is the most" in table.gm.open("/campaigns/new/").press("Start", name="Second")
