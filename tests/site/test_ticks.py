"""The list of characters to tick, at a table of two and in a large campaign."""

import pytest
from django.db.models.signals import post_init

from campaigns.campaign.models import GameSession
from campaigns.characters.access import LARGE_PARTY
from campaigns.characters.models import Character
from harness.worlds import build_world
from tests.party.heist import set_table
from tests.site.pages import Visitor
from tests.site.test_many_close_outs import ticks

FIRST_TABLE = ["Ada Ash", "Bran Ash", "Cleo Ash", "Dov Ash", "Élodie Ash"]


class LargeCampaign:
    """Twenty characters. The first five have just played a planned game session."""

    def __init__(self, game="ron-d6", game_sessions=0):
        self.world = build_world(
            game, players=20, gms=2, characters=20, game_sessions=game_sessions, tables=2
        )
        self.gm, self.ids = Visitor(), {each.name: each.pk for each in self.world.characters}
        self.gm.client.force_login(self.world.gms[0])

    def open(self, path=""):
        return self.gm.open(f"{self.world.campaign.get_absolute_url()}{path}")

    def changed(self):
        """Return the names of those who have had an entry since the campaign was built."""
        counts = {each.pk: each.entry_count for each in self.world.characters}
        return [each.name for each in Character.objects.order_by("pk") if each.entry_count != counts[each.pk]]


@pytest.fixture
def large(db):
    return LargeCampaign(game_sessions=4)


def test_a_small_party_has_all_and_none_and_players_names_but_no_search(table):
    table.accept(table.other, "Oru")
    form = table.gm.open(table.url("close_out"))
    assert "Vesna pat" in form
    assert not form.soup.select("[name=who]")

    nobody = form.press("Tick none", recap="So far.")

    assert ticks(nobody) == {"Oru": False, "Vesna": False}
    assert (nobody.value("recap"), nobody.soup.select("main .error")) == ("So far.", [])
    assert ticks(nobody.press("Tick all")) == {"Oru": True, "Vesna": True}


def test_a_search_is_by_character_or_player_and_keeps_ticks_and_what_was_typed(large):
    form, elodie, teo = large.open("close-out/?unplanned"), large.ids["Élodie Ash"], large.ids["Teo Ash"]
    assert ticks(form) == {}

    form = form.press("Find", who="ELODIE", title="Ash")
    assert ticks(form) == {"Élodie Ash": False}
    form = form.press("Find", who="world-19", present=elodie)
    assert ticks(form) == {"Teo Ash": False, "Élodie Ash": True}
    form = form.press("Find", {f"each{teo}.extra_points": "2"}, who="nobody")
    assert ticks(form) == {"Élodie Ash": True, "Teo Ash": False}
    assert "Nobody in play matches “nobody”" in form
    form.press("Tick all").press("Preview", {"party.points": "1"}).press("Record it")

    assert large.changed() == ["Élodie Ash", "Teo Ash"]


def test_a_tables_close_out_loads_only_its_own_sheets(large):
    loaded = []

    def count(instance, **signal):
        loaded.append(instance)

    post_init.connect(count, sender=Character)
    form = large.open("close-out/")
    post_init.disconnect(count, sender=Character)

    assert ticks(form) == dict.fromkeys(FIRST_TABLE, True)
    assert len(loaded) == len(FIRST_TABLE)


def test_someone_who_is_added_brings_what_is_noted_on_their_sheet(db):
    large = LargeCampaign("four-color-hack")
    Character.objects.filter(name="Teo Ash").update(marks={"bonus_die": 3})

    form = large.open("close-out/").press("Find", who="teo")

    assert form.value(f"each{large.ids['Teo Ash']}.bonus_die").startswith("d")


def test_awards_that_include_the_absent_are_only_for_the_table_and_a_mend_keeps_to_it(db):
    large = LargeCampaign("fallen-empire")
    form = large.open("close-out/").press("Find", who="teo")

    preview = form.press("Preview", {"party.outcome": "success"}, present=large.ids["Ada Ash"])
    mend = preview.press("Record it").follow("Mend awards")

    assert large.changed() == FIRST_TABLE
    assert list(ticks(mend)) == FIRST_TABLE
    assert "Nothing differs" in mend.press("Find", who="teo").press("Preview")


def test_someone_is_found_to_be_caught_up_or_mended_in(large):
    journal = large.open("close-out/").press("Preview", {"party.points": "1"}).press("Record it")
    catch_up = journal.follow("Catch someone up")
    assert ticks(catch_up, "awarded") == {}

    catch_up.press("Find", who="teo").press("Preview", awarded=large.ids["Teo Ash"]).press("Record it")
    mend = journal.follow("Mend awards").press("Find", who="sol")
    present = [large.ids[name] for name in (*FIRST_TABLE, "Sol Ash")]
    mend.press("Preview", present=present).press("Record it")

    assert large.changed() == [*FIRST_TABLE, "Sol Ash", "Teo Ash"]
    assert GameSession.objects.get(number=5).characters.count() == 6


def test_an_undo_leaves_out_those_who_are_unticked(large):
    form, ada = large.open("journal/1/undo/"), large.ids["Ada Ash"]
    assert ticks(form, "characters") == dict.fromkeys(FIRST_TABLE, True)

    nobody = form.press("Tick none", reason="Wrong night.")
    assert "Tick at least one" in nobody
    nobody.press("Preview again", characters=ada).press("Undo")

    assert large.changed() == ["Ada Ash"]


def test_a_one_tap_tool_asks_whom_it_is_for_and_a_search_gives_nothing(db):
    large = LargeCampaign("fallen-empire")
    form = large.open().follow("Hold spending for a roll")
    assert "Choose at least one character" in form.press("Hold spending")

    form = form.press("Find", who="ada").press("Continue", who="teo", characters=large.ids["Ada Ash"])
    assert large.changed() == []
    form.press("Hold spending")
    assert large.changed() == ["Ada Ash"]

    everyone = large.open("award/start_roll/").press("List all")
    assert "Tick all 19" in everyone
    everyone.press("Tick all").press("Hold spending")
    assert len(large.changed()) == 20


def test_an_award_is_refused_if_someone_ticked_has_retired(large):
    form = large.open("award/grant_advancement/").press("Find", who="ash").press("Tick all")
    Character.objects.filter(name="Ada Ash").update(status=Character.Status.RETIRED)

    assert "no longer in play" in form.press("Continue")
    assert large.changed() == []


def test_a_reset_in_a_large_campaign_asks_whom_it_is_for(db):
    table = set_table()
    for number in range(LARGE_PARTY):
        table.gm.bring(f"Guest {number}", for_guest=True)
    table.player.page("character").press("Stress, box 2")
    stressed = table.player.character.marks
    table.campaign.characters.individuals().update(marks=stressed)

    form = table.gm.open(table.campaign).press("Rest for the party")
    assert "Choose at least one character" in form.press("Rest for those ticked")
    form.press("Find", who="pat").press("Rest for those ticked", characters=table.player.character.pk)

    assert [each.name for each in Character.objects.individuals() if each.marks != stressed] == ["Vesna"]


def test_a_search_that_finds_nobody_says_whom_the_list_is_of(large):
    catch_up = large.open("journal/1/").follow("Catch someone up").press("Find", who="ada")
    assert "Nobody in play who still lacks these awards matches “ada”" in catch_up

    campaign = large.world.campaign
    campaign.own_characters_need_another_gm = True
    campaign.save()
    Character.objects.filter(name="Ada Ash").update(player=large.world.gms[0])
    award = large.open("award/award_points/").press("Find", who="ada")
    assert "Nobody to whom you can give this matches “ada”" in award


def test_an_adventures_length_follows_who_is_ticked_until_the_gm_edits_it(db):
    large = LargeCampaign("fallen-empire")
    ada, teo = large.ids["Ada Ash"], large.ids["Teo Ash"]

    def form_with(name):
        return large.open("close-out/?unplanned").press("Find", who=name)

    for title in ("Out", "Onward"):
        form_with("ada").press("Preview", present=ada, title=title).press("Record it")

    preview = form_with("ada").press("Preview", {"party.outcome": "success"}, present=ada, title="Home")
    assert preview.value("party.sessions") == "3"
    assert "5 points for a success in 3 game sessions" in preview
    edited = preview.press("Find", {"party.sessions": "1"}, who="teo").press("Find", present=teo, who="ada")
    assert edited.press("Preview", present=ada).value("party.sessions") == "1"

    changed = preview.press("Find", who="teo").press("Preview", present=teo).press("Find", who="ada")
    assert changed.value("party.sessions") == "1"
    assert "in 3 game sessions" in preview.press("Record it")
