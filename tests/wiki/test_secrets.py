"""Nothing gives a secret page or part away to a player, until a GM reveals it."""

import re
from uuid import uuid4

import pytest

from campaigns.campaign.models import Role
from campaigns.deletion.personal_data import account_files
from campaigns.membership.operations import change_role
from campaigns.notices.live import seen_changes
from campaigns.notices.models import Message, Notice, Webhook
from campaigns.transfer.zips import campaign_files, party_files
from campaigns.wiki.models import Page
from campaigns.wiki.operations import add_page
from tests.api.script import Script
from tests.wiki.scenes import edit, first_version, follow_link, titles, write


def plain(page):
    """Return a page's status and HTML, without what differs each time that it is drawn."""
    return page.status, re.sub(rb'name="csrfmiddlewaretoken" value="\w+"', b"", page.html)


def all_that_is_seen(person, url):
    table = person.table
    urls = [url, f"{url}edit/", f"{url}versions/", table.url("pages"), table.url("pages") + "?tag=villains"]
    return [
        *(plain(person.open(each)) for each in [*urls, table.url("deleted_pages")]),
        plain(follow_link(person, "The Hag")),
        plain(person.open(table.url("search") + "?q=hag")),
        Script.of(person).get(f"/campaigns/{table.id}/pages"),
        seen_changes(person.user.pk),
        list(campaign_files(table.campaign.seats.get(user=person.user))),
        list(party_files(table.campaign)),
        dict(account_files(person.user))["pages.json"],
    ]


@pytest.mark.postgres
def test_a_gms_secret_work_changes_nothing_that_a_player_sees(table):
    url = write(table.player, text="She runs the inn.", tags="people").url
    before = all_that_is_seen(table.player, url)

    edit(table.gm.open(url), secret_text="She is the Hag.")
    edit(write(table.gm, "The Hag", is_secret="on", tags="villains"), text="She fears [[Old Marta]].")
    write(table.gm, "The Imp", is_secret="on").follow("Edit").press("Delete the page")

    assert all_that_is_seen(table.player, url) == before
    assert "She is the Hag." in table.gm.open(url)


@pytest.mark.parametrize("tail", ["", "picture/", "edit/", "versions/", "reveal/", "hide/", "delete/"])
def test_a_secret_page_answers_a_player_as_a_missing_one_does(table, tail):
    hag = add_page(
        campaign=table.campaign, author=table.gm.user, title="Hag", is_secret=True, picture=b"RIFF"
    )
    secret, missing = (table.url("page", key) + tail for key in (hag.key, uuid4()))

    assert plain(table.player.open(secret)) == plain(table.player.open(missing))
    assert plain(table.player.post(secret)) == plain(table.player.post(missing))


def test_a_player_can_take_a_secret_pages_title_and_the_gm_sees_both(table):
    write(table.gm, is_secret="on", text="A spy.")
    players = write(table.player)

    assert follow_link(table.player, "Old Marta").url == players.url
    assert titles(table.gm.open(table.url("pages"))) == ["Old Marta", "Old Marta"]
    assert "Old Marta Page secret begun by gail A spy. Old Marta Page begun by pat" in follow_link(
        table.gm, "Old Marta"
    )


def test_revealing_a_page_tells_the_party_and_keeps_its_drafts_and_its_secret_part(table):
    Webhook.objects.create(campaign=table.campaign, url="https://discord.com/api/webhooks/1/unsent")
    draft = write(table.gm, "The Hag", is_secret="on", text="She is Tam's mother.", secret_text="Iron hurts.")
    drafts_url = first_version(draft).url
    edit(draft, text="She lives in the marsh.")

    stale = draft.press("Reveal the page")
    assert "Someone has changed the page" in stale
    assert table.player.open(draft.url).status == 404
    stale.press("Reveal the page")

    page = table.player.open("/notices/").follow("gail revealed a page: The Hag.")
    assert "She lives in the marsh." in page
    assert not re.search(rb"Iron|mother|[Ss]ecret", page.html + first_version(page).html)
    assert len(titles(page.follow("Versions"))) == 1
    assert table.player.open(drafts_url).status == table.player.post(drafts_url).status == 404
    assert Message.objects.get(webhook__isnull=False).subjects == ["The Hag"]


def test_a_players_edits_leave_the_secret_part_which_is_then_revealed(table):
    url = write(table.gm, text="She runs the inn.", secret_text="She is a smuggler.").url
    form = table.player.open(url).follow("Edit")
    edit(table.gm.open(url), secret_text="She is a spy.")

    saved = form.press("Save", text="She runs the mill.")
    old = first_version(saved)
    old.press("Bring this version back")

    assert "smuggler" not in old
    assert table.player.post(f"{url}edit/", {"title": "Old Marta", "secret_text": "No."}).status == 403
    table.gm.open(url).press("Reveal the secret part")
    assert Page.objects.values_list("text", "secret_text").get() == ("She runs the inn.\n\nShe is a spy.", "")
    assert "gail revealed more about Old Marta." in table.other.open("/notices/")


def test_an_earlier_version_replaces_the_secret_part_only_if_a_gm_asks(table):
    page = edit(write(table.gm, text="Kind.", secret_text="A smuggler."), text="Rude.", secret_text="A spy.")

    assert "Kind." in first_version(page).press("Bring this version back")
    assert Page.objects.get().secret_text == "A spy."
    assert first_version(table.player.open(page.url)).soup.select("[name=with_secret_part]") == []
    assert table.player.post(first_version(page).url, {"with_secret_part": "on"}).status == 403
    assert "A smuggler." in first_version(page).press("Bring this version back", with_secret_part="on")


def test_a_gm_who_is_editing_a_secret_page_is_told_that_it_was_revealed(table):
    page = write(table.gm, is_secret="on")
    form = page.follow("Edit")
    page.press("Reveal the page")

    told = form.press("Save", title="", text="She is a spy.").press("Save", title="Old Marta")

    assert "has been revealed since you began" in told
    assert "spy" not in table.player.open(page.url)
    assert "She is kind." in told.press("Save", text="She is kind.").follow("Pages").follow("Old Marta")


def test_a_page_that_was_revealed_by_a_slip_is_made_secret_again(table):
    page = write(table.gm, is_secret="on").press("Reveal the page")

    page.press("Make it secret")

    assert table.player.open(page.url).status == 404
    assert not Notice.objects.filter(url=page.url).exists()
    assert "can't be secret" in table.gm.post(write(table.player, "Tam").url + "hide/")


def test_a_former_gm_keeps_none_of_their_secrets(table):
    gwen = table.seat("gwen", Role.GM)
    write(gwen, "The Hag", is_secret="on")
    edit(write(gwen, is_secret="on", text="A spy.", secret_text="A spy."), text="Kind.").press(
        "Reveal the page"
    )
    open_form = gwen.open(table.url("new_page"))
    assert "A spy." in dict(account_files(gwen.user))["pages.json"]

    change_role(seat=table.campaign.seats.get(user=gwen.user), gm=table.gm.user, role=Role.PLAYER)

    assert re.findall("Hag|spy|Kind", dict(account_files(gwen.user))["pages.json"]) == ["Kind"]
    assert open_form.press("Save", title="The Imp", is_secret="on").status == 403


def test_a_gms_zip_has_the_secrets_in_a_folder_of_their_own(table):
    campaign, gail = table.campaign, table.gm.user
    add_page(campaign=campaign, author=gail, title="../Con", text="Hag", is_secret=True)
    add_page(campaign=campaign, author=table.player.user, title="Con", text="<b>[[Tam]]", picture=b"RIFF")
    add_page(campaign=campaign, author=gail, title="?", secret_text="Spy", tags=["people"])

    add_page(campaign=campaign, author=gail, title="दिल")

    files = campaign_files(campaign.seats.get(user=gail))
    pages = {re.sub("-[0-9a-f]{12}", "", path): text for path, text in files if "pages/" in path}

    assert pages.pop("pages/con.md").endswith(".webp)\n\n&lt;b>[[Tam]]\n")
    assert pages == {
        "pages/con.webp": b"RIFF",
        "pages/दिल.md": "# दिल\n",
        "pages/page.md": "# ?\n\nTags: people\n",
        "secret-pages/con.md": "# ../Con\n\nHag\n",
        "secret-pages/page-secret-part.md": "# ?: the secret part\n\nSpy\n",
    }
