"""Writing pages together: the list, tags, pictures, versions, merging and deleting."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.deletion.accounts import delete_account
from campaigns.deletion.operations import delete_campaign, set_archived
from campaigns.wiki import operations
from campaigns.wiki.models import Page, PageVersion
from tests.api.script import Script
from tests.deletion.traces import tables_with
from tests.wiki.scenes import edit, first_version, follow_link, titles, write

MARTA = "She runs the inn.\n\nShe owes Tam."


def picture(colour):
    png = BytesIO()
    Image.new("RGB", (8, 8), colour).save(png, "PNG")
    return SimpleUploadedFile("map.png", png.getvalue())


@pytest.mark.postgres
def test_anyone_writes_pages_and_finds_them_by_tag(table):
    assert "Anyone in it can write one" in table.player.open(table.campaign).follow("Pages")
    page = write(table.player, text="She runs **the inn**. <b>", tags="people, Saltmarsh, PEOPLE")
    write(table.other, "Ébène", tags="People")
    write(table.gm, "Abbey", tags="places")

    assert (page.soup.select_one(".prose strong").text, page.soup.select(".prose b")) == ("the inn", [])
    assert titles(table.other.open(table.url("pages"))) == ["Abbey", "Ébène", "Old Marta"]
    tagged = page.follow("PEOPLE")
    assert titles(tagged) == ["Ébène", "Old Marta"]
    assert [tag.text for tag in tagged.soup.select(".page-list .tag")] == ["PEOPLE", "PEOPLE", "Saltmarsh"]
    assert "No page has that tag" in table.other.open(table.url("pages") + "?tag=quests")


def test_a_page_that_is_refused_keeps_what_was_typed(table, monkeypatch):
    write(table.gm)
    taken = write(table.player, "old  márta", text="Mine.")
    assert "There is a page called Old Marta already" in taken
    assert taken.value("text") == "Mine."
    assert "at most 10 tags" in write(table.player, "Tam", tags=",".join("abcdefghijk"))

    monkeypatch.setattr(operations, "MAX_PAGES", 2)
    write(table.gm, "The Hag", is_secret="on")
    assert "Last edited" in write(table.player, "Tam")
    assert "has 2 pages, which is the most" in write(table.player, "Oru")


def test_two_people_edit_different_parts_and_lose_nothing(table):
    url = write(table.gm, text=MARTA, tags="people, old").url
    first, second = (person.open(url).follow("Edit") for person in (table.player, table.other))

    first.press("Save", text=MARTA.replace("inn", "mill"), tags="people, old, millers")
    second.press("Save", title="Marta", text=MARTA.replace("Tam", "Oru"), tags="people, debtors")

    page = Page.objects.get()
    assert (page.title, page.text) == ("Marta", "She runs the mill.\n\nShe owes Oru.")
    assert page.tags == ["people", "debtors", "millers"]


def test_a_clash_shows_their_words_and_keeps_their_other_changes_even_after_another_refusal(table):
    write(table.gm, "Tam")
    url = write(table.gm, text=MARTA).url
    form = table.other.open(url).follow("Edit")
    edit(table.player.open(url), text="She runs the mill.\n\nShe owes Oru.")

    refused = form.press("Save", title="Tam", text=MARTA.replace("inn", "ferry"))
    clash = refused.press("Save", title="Marta")

    assert "There is a page called Tam" in refused
    assert "They wrote: “She runs the mill.” The box has" in clash
    assert clash.value("text") == "She runs the ferry.\n\nShe owes Oru."
    assert "She runs the ferry. She owes Oru." in clash.press("Save")


def test_two_additions_that_are_too_long_together_both_come_back(table):
    url = write(table.gm, text=MARTA).url
    form, half = table.other.open(url).follow("Edit"), operations.MAX_TEXT // 2
    edit(table.player.open(url), text=f"{MARTA}\n{'a' * half}")

    refused = form.press("Save", text=f"{MARTA}\n{'b' * half}")

    assert "together it is too long" in refused
    assert refused.value("text") == f"{MARTA}\n{'a' * half}\n{'b' * half}"


def test_two_gms_edits_to_a_recap_are_merged_too(table):
    journal = table.close_out(recap=MARTA)
    first, second = journal.follow("Edit"), journal.follow("Edit")

    first.press("Save", recap=MARTA.replace("inn", "mill"))

    assert "She runs the mill. She owes Oru." in second.press("Save", recap=MARTA.replace("Tam", "Oru"))


def test_an_earlier_version_is_read_and_brought_back(table):
    url = write(table.player, text=MARTA).url
    old = first_version(edit(table.other.open(url), title="Marta", text="Gone."))
    edit(table.gm.open(url), text="Gone north.")

    assert "saved by pat" in old
    stale = old.press("Bring this version back")
    assert "Someone has changed the page" in stale
    assert "Old Marta She runs the inn." in first_version(stale).press("Bring this version back")
    assert PageVersion.objects.count() == 4


def test_a_picture_is_not_replaced_unseen(table):
    page = write(table.player)
    form = table.other.open(page.url).follow("Edit")
    first = edit(page, picture=picture("red")).soup.select_one(".page-picture img")["src"]

    refused = form.press("Save", picture=picture("blue"))

    assert "Someone else has changed the picture" in refused
    assert table.other.client.get(first)["Content-Type"] == "image/webp"
    assert not refused.press("Save", remove_picture="on").soup.select(".page-picture")


def test_a_picture_that_someone_replaced_comes_back_with_its_version(table):
    def shown(page):
        return table.other.open(page.soup.select_one(".page-picture img")["src"]).html

    page = edit(write(table.gm), picture=picture("red"))
    red = shown(page)
    versions = edit(table.player.open(page.url), picture=picture("blue")).follow("Versions")
    assert versions.text.count("Changed the picture.") == 2

    earlier = table.player.open(versions.soup.select("main li a")[1]["href"])

    assert shown(earlier) == red != shown(table.gm.open(page.url))
    assert shown(earlier.press("Bring this version back")) == red


def test_a_deleted_page_comes_back_whole_and_only_a_gm_erases_it(table):
    page = write(table.player, text=MARTA)
    edit(table.gm.open(page.url), secret_text="She is a spy.")
    open_form = table.other.open(page.url).follow("Edit")
    assert "Delete the page" not in open_form

    deleted = page.follow("Edit").press("Delete the page").follow("Deleted pages").follow("Old Marta")
    late = open_form.press("Save", text="She has a cat.")

    assert ("isn't there any more" in late, late.value("text")) == (True, "She has a cat.")
    assert "spy" not in deleted
    assert table.player.post(f"{deleted.url}erase/").status == 403
    deleted.press("Bring it back")
    gms = table.gm.open(page.url)
    assert "She is a spy." in gms
    gms.follow("Edit").press("Delete the page")
    table.gm.open(deleted.url).press("Delete it for good")
    assert not PageVersion.objects.exists()


def test_pages_outlast_their_author_and_can_be_read_in_an_archived_campaign(table):
    url = write(table.other, text=MARTA).url
    delete_account(user=table.other.user)
    set_archived(campaign=table.campaign, gm=table.gm.user, archived=True)

    page = table.player.open(url)

    assert ("She runs the inn." in page, "olly" in page, "Edit" in page) == (True, False, False)
    assert table.player.post(f"{url}edit/", {"title": "Mine"}).status == 403


@pytest.mark.postgres
def test_a_script_writes_pages_once_and_reads_them_a_few_at_a_time(table):
    script, path = Script.of(table.player), f"/campaigns/{table.id}/pages"
    first = script.post(path, key="one", title="Old Marta", text=MARTA)
    for title in ("Zed", "Abbey"):
        script.post(path, title=title)

    assert script.post(path, key="one", title="Old Marta", text=MARTA) == first
    assert (first["author"], first["secret"]) == ("pat", False)
    assert script.post(path, title="Old Marta").status == 422
    assert script.post(path, title="Mine", secret=True).status == 403
    some = script.get(f"{path}?limit=2")
    rest = script.get(f"{path}?after={some['next_after']}")
    assert [each["title"] for each in some["pages"] + rest["pages"]] == ["Abbey", "Old Marta", "Zed"]
    assert (some["pages"][1], rest["next_after"]) == (first, None)
    delete_campaign(campaign=table.campaign, gm=table.gm.user)
    assert not tables_with("She runs the inn")


@pytest.mark.postgres
def test_erasing_a_scripts_page_leaves_none_of_its_text(table):
    made = Script.of(table.gm).post(f"/campaigns/{table.id}/pages", key="one", title="Marta", text=MARTA)
    url = table.url("page", made["id"])

    table.gm.open(url).follow("Edit").press("Delete the page")
    table.gm.open(url).press("Delete it for good")

    assert not tables_with("She runs the inn")


def test_a_deleted_page_is_found_by_whoever_may_bring_it_back_but_not_beside_a_namesake(table):
    page = write(table.player, text=MARTA)
    page.follow("Edit").press("Delete the page")

    assert "This page was deleted" in follow_link(table.player, "Old Marta")
    assert "There is no page of this name" in follow_link(table.other, "Old Marta")
    assert table.other.open(page.url).status == 404
    newer = write(table.other)
    assert "another page called Old Marta" in table.player.open(page.url).press("Bring it back")
    edit(newer, title="Young Marta")
    assert table.player.open(page.url).press("Bring it back").url == page.url


def test_versions_say_what_changed_as_far_as_their_reader_may_know(table, monkeypatch):
    monkeypatch.setattr("campaigns.wiki.views.versions.VERSIONS_AT_ONCE", 2)
    page = edit(write(table.gm, text=MARTA), secret_text="A spy.")
    edit(page, title="Marta", text="She runs the inn.", secret_text="A hag.")
    edit(page, text="She runs the inn.\n\n| Ale | 2 |\n|---|:-:|\n| Pie | 3 |", tags="people")

    def changes(person):
        newer = person.open(page.url).follow("Versions")
        return [
            each.text for listed in (newer, newer.follow("Older")) for each in listed.soup.select(".about")
        ]

    latest = "Text: wrote “Ale 2 Pie 3” Changed the tags."
    renamed = "Renamed it “Marta”. Text: removed “She owes Tam.”"
    assert changes(table.player) == [latest, renamed, "The first version."]
    assert changes(table.gm)[1:3] == [f"{renamed} Secret part: wrote “A hag.”", "Secret part: wrote “A spy.”"]
