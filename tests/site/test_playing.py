"""What a character has beside its sheet: notes, a portrait, marks of play, privacy and a player."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.site.table import Table
from tests.site.test_every_page import crawl
from tests.steps import spend, step, talent_advancement

SECRET = "the butler did it"


def picture(size=(900, 600), kind="JPEG", mode="RGB", **options):
    out = BytesIO()
    Image.new(mode, size, "red" if mode == "RGB" else 0).save(out, kind, **options)
    return out.getvalue()


def upload(table, data, **typed):
    form = table.player.page("character_details")
    return form.press("Save", portrait=SimpleUploadedFile("me.png", data), **typed)


def test_no_page_shows_a_player_the_gms_notes_and_no_request_sets_them(table):
    journal = table.close_out(gm_notes=SECRET, party__points="1")
    sheet = table.gm.open(table.player.character).follow("Details").press("Save", gm_notes=SECRET)
    assert SECRET in journal
    assert SECRET in sheet
    url, data = table.player.page("character_details").request_for("Save", notes="Mine alone.")

    assert "Mine alone." in table.player.post(url, data | {"gm_notes": "Forged"})

    assert table.player.character.gm_notes == SECRET
    for page in crawl(table.player):
        assert SECRET not in page.response.content.decode(), page.url
    assert "Mine alone." not in table.other.open(table.player.character)


def test_a_portrait_is_saved_small_and_without_its_metadata(table):
    exif = Image.Exif()
    exif[0x010E] = SECRET

    sheet = upload(table, picture(exif=exif) + SECRET.encode())

    response = table.other.client.get(sheet.soup.select_one(".portrait")["src"])
    image = Image.open(BytesIO(response.content))
    assert (image.format, image.size, response["Content-Type"]) == ("WEBP", (512, 341), "image/webp")
    assert SECRET.encode() not in response.content
    assert "private" in response["Cache-Control"]
    assert not sheet.follow("Details").press("Save", remove_portrait="on").soup.select(".portrait")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "isn't a whole JPEG"),
        (lambda: picture(kind="PNG")[:200], "isn't a whole JPEG"),
        (lambda: picture(kind="HEIF")[:-20], "isn't a whole JPEG"),
        (lambda: picture(kind="TIFF"), "isn't a whole JPEG"),
        (lambda: picture((8100, 8100), "PNG", "1"), "more than 65 megapixels"),
        (lambda: picture((20_000, 20_000), "PNG", "1"), "more than 65 megapixels"),
        (lambda: bytes(12_000_001), "is over 12 MB, which is the most"),
    ],
)
def test_a_bad_portrait_is_refused_and_keeps_what_was_typed(table, make, cause):
    page = upload(table, make(), description="Tall.")

    assert cause in page
    assert page.value("description") == "Tall."


def test_marks_change_with_one_tap_outside_the_ledger(table):
    page = table.player.page("character")
    page.press("Fate Points: subtract")

    page.press("Fate Points: add").press("Fate Points: add")

    assert "Fate Points 2" in table.other.open(table.player.character)
    assert table.player.character.entry_count == 1


@pytest.mark.parametrize(
    ("game", "taps", "shown"),
    [
        ("c22", ["Recovery used, box 2", "Recovery used, box 2"], "Recovery used 1/2"),
        ("four-color-hack", ["Body: add", "Body: subtract"], "Body 9/10 Spirit 10/10"),
        (
            "fallen-empire",
            ["Stress, box 4", "Severe harm, box 1", "Coins: add"],
            "Stress 4/5 Mana burnout 0/2",
        ),
    ],
)
def test_each_games_marks(db, game, taps, shown):
    table = Table(game)
    table.accept(table.player)

    for tap in taps:
        table.player.page("character").press(tap)

    assert shown in table.other.open(table.campaign)


def test_damage_stays_when_a_total_grows(db):
    table = Table("four-color-hack")
    character = table.accept(table.player)
    table.player.page("character").press("Body: subtract")

    table.gm.award(character, step("correct", sheet={"body": 15}))

    assert "Body 14/15" in table.other.open(table.campaign)


def test_a_private_character_is_nowhere_for_the_other_players(table):
    table.player.page("character_details").press("Save", is_private="on")
    table.close_out(party__points="1")
    table.player.submit(spend())

    assert table.other.open(table.player.character).status == 404
    for page in crawl(table.other):
        assert "Vesna" not in page, page.url
    assert "Vesna" in table.gm.open(table.campaign)
    assert "Vesna" in table.player.open(table.campaign)


def test_the_gm_hands_a_character_to_another_player(table):
    character, proposal = table.player.character, table.player.propose(*talent_advancement())

    table.gm.open(character).follow("Details").press("Hand over", player=table.other.user.pk)

    assert "gail handed Vesna to you." in table.other.open("/notices/")
    assert "Advance to" in table.other.page("level_up")
    assert table.player.open(f"/characters/{character.pk}/level-up/").status == 403
    assert table.other.open(proposal).status == 404
    assert "Nothing waits" in table.gm.open("/queue/")
