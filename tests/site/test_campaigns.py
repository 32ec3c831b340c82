from datetime import timedelta

from django.utils import timezone

from campaigns.campaign.models import Invitation, Role
from campaigns.players import addresses
from tests.site.pages import Visitor
from tests.site.table import PASSWORD, Person
from tests.steps import plain_advancement, spend, talent_advancement


def invite(table):
    return table.gm.open(table.url("people")).press("Make an invitation").soup.find(id="link")["value"]


def test_a_player_here_can_be_gm_there(table):
    page = (
        table.player.open("/")
        .follow("Start a campaign")
        .press("Start the campaign", name=" Salt  Road ", game="ron-d6")
    )

    assert "Invite your players" in page
    assert "Salt Road Ron D6 · you are the GM The Cinder Run Ron D6 · you play" in table.player.open("/")


def test_an_invitation_takes_a_new_player_through_sign_up_to_making_a_character(table):
    page = Visitor().open(invite(table)).press("Sign up and join", username="newt", password1=PASSWORD)

    assert page.url == table.url("new_character")
    assert table.campaign.seats.get(user__username="newt").role == Role.PLAYER


def test_someone_with_an_account_signs_in_and_joins(table):
    Person("wanda")

    page = Visitor().open(invite(table)).follow("Sign in").press("Sign in", login="wanda", password=PASSWORD)

    assert page.press("Join the campaign").url == table.url("new_character")


def test_following_an_invitation_never_demotes_a_gm(table):
    assert table.gm.post(invite(table)).url == table.url("campaign")
    assert table.campaign.seats.get(user=table.gm.user).is_gm


def test_an_expired_or_revoked_invitation_makes_no_account(table):
    expired, revoked = Visitor().open(invite(table)), Visitor().open(invite(table))
    table.gm.open(table.url("people")).press("Revoke")
    Invitation.objects.filter(revoked=False).update(expires_at=timezone.now() - timedelta(seconds=1))

    for form in (expired, revoked):
        assert "doesn't work" in form.press("Sign up and join", username="newt", password1=PASSWORD)
    assert table.campaign.seats.count() == 3


def test_a_gm_at_localhost_gets_a_link_that_phones_can_open(rf, monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.0.2.7"])

    def link(listening_on):
        return addresses.link_to_share(
            rf.get("/", HTTP_HOST="localhost:8000", SERVER_NAME=listening_on), "/join/x/"
        )

    assert link("0.0.0.0") == "http://192.0.2.7:8000/join/x/"
    assert link("127.0.0.1") == "http://localhost:8000/join/x/"


def test_a_campaign_is_never_without_a_gm(table):
    alone = table.gm.open(table.url("people"))
    assert "first make someone else GM" in alone
    people = alone.press("Make GM: pat")
    people.press("Make player: pat")

    assert "can't be without its GM" in people.follow("Make player: gail").press("Become a player")
    assert "can't be without its GM" in people.follow("Leave").press("Leave")
    alone.press("Make GM: pat")
    assert "You have left" in people.follow("Leave").press("Leave")
    assert [seat.user for seat in table.campaign.seats.filter(role=Role.GM)] == [table.player.user]


def test_someone_removed_loses_access_and_the_history_stays(table):
    table.player.submit(spend(), story="A close shave.")
    link = invite(table)

    table.gm.open(table.url("people")).follow("Remove pat").press("Remove pat")

    assert table.player.open(table.player.character).status == 404
    assert "Vesna" not in table.player.open("/")
    assert "doesn't work" in table.player.post(link)
    assert "A close shave." in table.other.open(table.player.character).follow("History")
    assert table.player.post(invite(table)).url == table.url("new_character")


def test_the_party_at_a_glance_keeps_proposals_private(table):
    table.player.propose(*talent_advancement())
    table.other.bring("Unseen")

    assert "Vesna Novice +1 · pat" in table.other.open(table.campaign)
    assert "1 proposal waiting" in table.gm.open(table.campaign)
    assert "proposal" not in table.other.open(table.campaign)
    assert "to spend" not in table.other.open(table.campaign)
    assert "Unseen" not in table.player.open(table.campaign)


def test_the_home_page_says_what_waits_for_me(table):
    assert "Vesna has 1 advancement to spend." in table.player.open("/")
    assert "You have no character in The Cinder Run." in table.other.open("/")

    proposal = table.player.propose(*talent_advancement())
    assert "Waiting for you" not in table.player.open("/")
    assert "1 proposal needs your answer." in table.gm.open("/")

    table.gm.reject(proposal)
    assert "Vesna's proposal was rejected." in table.player.open("/")


def test_a_house_rule_changes_later_entries_only(table):
    before = table.player.submit(*plain_advancement())
    settings = table.gm.open(table.url("settings"))
    assert "The rules give 3 where they list the options" in settings

    settings.press("Add talent").press(
        "Save settings", {"house.attribute_pips": "2", "house.creation_only_talents.0.value": "Noble Birth"}
    )
    after = table.player.submit(spend())

    assert (before.house_rules.values["attribute_pips"], after.house_rules.values["attribute_pips"]) == (3, 2)
    assert "Talents for new characters only: Noble Birth" in table.player.open(table.url("house_rules"))


def test_a_house_rule_out_of_range_saves_nothing_and_keeps_what_was_typed(table):
    page = table.gm.open(table.url("settings")).press(
        "Save settings", {"house.attribute_pips": "9"}, name="New name"
    )

    assert "Attribute pips per advancement must be from 1 to 6." in page
    assert (page.value("name"), table.campaign.name) == ("New name", "The Cinder Run")


def test_settings_left_open_do_not_silently_undo_another_gms_change(table):
    left_open = table.gm.open(table.url("settings"))
    table.gm.open(table.url("settings")).press(
        "Save settings", {"house.attribute_pips": "2", "gate-add_pip": "always"}
    )

    left_open.press("Save settings", {"gate-learn_power": "always", "house.toughness_base": "5"}, name="Ash")

    house = table.campaign.house_rules
    assert (house["attribute_pips"], house["toughness_base"], table.campaign.name) == (2, 5, "Ash")
    assert table.campaign.gates == {"add_pip": "always", "learn_power": "always"}


def test_a_house_rule_that_two_gms_changed_is_replaced_only_after_a_warning(table):
    left_open = table.gm.open(table.url("settings"))
    table.gm.change_house_rules(attribute_pips=2, toughness_base=5)

    warned = left_open.press("Save settings", {"house.attribute_pips": "4"})
    assert "to: 2. Save again to replace that." in warned
    assert table.campaign.house_rules["attribute_pips"] == 2

    warned.press("Save settings")
    assert [table.campaign.house_rules[key] for key in ("attribute_pips", "toughness_base")] == [4, 5]


def test_the_gm_chooses_which_steps_are_gated(table):
    table.gm.open(table.url("settings")).press(
        "Save settings", {"gate-gain_talent": "never", "gate-spend_points": "always"}
    )

    table.player.submit(*talent_advancement())

    assert "Patron" in table.player.sheet.talents
    assert table.player.submit(spend(), story="Luck.").is_waiting
