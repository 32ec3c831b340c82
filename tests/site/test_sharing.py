"""Read-only links to a sheet."""

from urllib.parse import urlsplit

import pytest

from campaigns.campaign.models import Role
from campaigns.characters.models import Character
from campaigns.characters.operations import edit_details
from campaigns.membership import joining
from campaigns.membership.operations import hand_over
from tests.site.pages import Visitor
from tests.steps import spend, talent_advancement


def share_tab(person, character):
    return person.open(character).follow("Share")


def share(person, character):
    page = share_tab(person, character).press("Make a link")
    return urlsplit(page.soup.find(id="link")["value"]).path


def opens(link):
    return Visitor().open(link).status == 200


def test_a_link_shows_the_present_sheet_and_nothing_private(table):
    character = table.player.character
    Character.objects.update(description="A pilot.", notes="Secret one", gm_notes="Secret two")
    link = share(table.player, character)
    table.player.propose(*talent_advancement("Secret three"))
    table.player.submit(spend())

    for reader in (Visitor(), table.gm):
        page = reader.open(link)
        assert all(text in page for text in ("Vesna", "A pilot.", "Ranged Weapons", "Character Points 5"))
        assert "Secret" not in page
        assert "Cinder" not in page
        assert "pat" not in page.text.split()
        assert not page.soup.select("main form, main a")


@pytest.mark.postgres
def test_a_link_and_its_portrait_are_unlisted_until_revoked(table):
    character = table.player.character
    edit_details(character=character, actor=table.player.user, edits={}, portrait=b"RIFF")
    link = share(table.player, character)
    portrait = Visitor().open(link).soup.select_one(".portrait")["src"]
    for url in (link, portrait):
        response = Visitor().open(url).response
        assert response.status_code == 200
        assert response["Referrer-Policy"] == "no-referrer"
        assert "noindex" in response["X-Robots-Tag"]
        assert "no-store" in response["Cache-Control"]

    share_tab(table.gm, character).press("Revoke")

    assert share(table.player, character) != link
    assert not opens(link)
    assert not opens(portrait)
    assert "no longer shared" in Visitor().open(link)


def test_the_party_does_not_see_the_link_and_sharing_twice_keeps_it(table):
    character = table.player.character
    link = share(table.player, character)

    assert link in str(table.gm.post(f"/characters/{character.pk}/share/").soup)
    assert link not in str(share_tab(table.other, character).soup)


def test_a_starting_sheet_that_waits_cannot_be_shared(table):
    assert "has to be accepted" in table.other.post(f"/characters/{table.other.bring().pk}/share/")


@pytest.mark.parametrize("sharer", ["player", "gm"])
def test_handing_a_character_over_ends_its_link_for_good(table, sharer):
    character = table.player.character
    link = share(getattr(table, sharer), character)

    for player in (table.other, table.player):
        table.gm.post(f"/characters/{character.pk}/player/", {"player": player.user.pk})
        assert player.character == character
        assert not opens(link)


def test_a_guests_link_ends_when_someone_takes_the_character(table):
    character = table.gm.bring("Guest", for_guest=True)
    link = share(table.gm, character)
    assert opens(link)

    hand_over(character=character, gm=table.gm.user, player=table.other.user)

    assert not opens(link)
    assert opens(share(table.other, character))


def test_a_link_goes_with_its_sharers_seat(table):
    link = share(table.player, table.player.character)

    joining.remove_seat(seat=table.campaign.seats.get(user=table.player.user), actor=table.gm.user)
    table.campaign.seats.create(user=table.player.user)

    assert not opens(link)


def test_a_gms_link_ends_for_good_with_their_role(table):
    helper = table.seat("hal", Role.GM)
    link = share(helper, table.player.character)
    seat = table.campaign.seats.get(user=helper.user)

    for role in (Role.PLAYER, Role.GM):
        table.gm.post(f"/campaigns/{table.id}/seats/{seat.pk}/role/", {"role": role})
        assert not opens(link)
