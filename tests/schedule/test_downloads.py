"""Plans, answers and attendance in a campaign's zip, and in a person's own data."""

import csv
import json

from campaigns.characters.models import Character
from campaigns.deletion.personal_data import account_files
from campaigns.players.time_zones import choose_time_zone
from campaigns.schedule.answering import add_to_table, tick_date
from campaigns.schedule.models import CalendarFeed
from campaigns.transfer.zips import campaign_files, party_files
from tests.schedule.evenings import evening, plan


def attendance_in(files):
    """Return each row's title, state, player, character, answer and presence."""
    rows = csv.DictReader(files["attendance.csv"].decode("utf-8-sig").splitlines())
    columns = ("Title", "State", "Player", "Character", "Answer", "Present")
    return ["|".join(row[name] for name in columns) for row in rows]


def test_the_zip_says_who_came_and_who_answered_as_far_as_its_reader_may_know(table):
    table.close_out("Unplanned")
    kip, guest = table.accept(table.other, "Kip"), table.gm.bring("Stranger", for_guest=True)
    may = table.seat("may")
    table.accept(may, "Oru")
    played = plan(table, 1, title="Crypt")
    for person, reply in ((table.player, "Yes"), (table.other, "Yes"), (may, "Maybe")):
        person.open(played).press(reply)
    add_to_table(planned=played, gm=table.gm.user, character_id=guest.pk)
    table.gm.open(table.url("close_out_planned", played.pk)).press("Preview").press("Record it")
    coming = plan(table, title="=1+1", place="The Crown", pitch="Bring <b>rope</b>.", gm_notes="The mole.")
    table.player.open(coming).press("No")
    Character.objects.filter(pk__in=[kip.pk, guest.pk]).update(is_private=True)

    gms, partys = dict(campaign_files(table.gm.user.seats.get())), dict(party_files(table.campaign))

    assert attendance_in(gms) == [
        "Unplanned|played|pat|Vesna||yes",
        "Crypt|played|olly|Kip|yes|yes",
        "Crypt|played||Stranger|yes|yes",
        "Crypt|played|pat|Vesna|yes|yes",
        "Crypt|played|may|Oru|maybe|no",
        "'=1+1|planned|pat||no|",
    ]
    assert attendance_in(partys)[1:4] == [
        "Crypt|played|pat|Vesna|yes|yes",
        "Crypt|played|olly||yes|",
        "Crypt|played|may|Oru|maybe|no",
    ]
    heading = f"## Planned for {evening(7):%Y-%m-%d} 19:00: \\=1+1"
    assert f"{heading}\n\nThe mole." in gms["gm-notes.md"]
    assert partys["schedule.md"].endswith(
        f"{heading}\n\n- State: Planned\n- Run by: gail\n- Place: The Crown\n\nBring &lt;b>rope&lt;/b>.\n"
    )
    for secret in ("mole", "Kip", "Stranger"):
        assert secret not in str(partys)


def test_my_data_has_my_answers_dates_plans_and_zone_but_not_my_calendars_address(table):
    table.player.open(plan(table, title="Crypt", gm_notes="The mole.")).press("Maybe")
    undecided = plan(table, 8, 9, title="Marsh")
    tick_date(
        planned=undecided, actor=table.player.user, date_id=undecided.offered_dates.last().pk, is_ticked=True
    )
    choose_time_zone(user=table.player.user, zone="Asia/Tokyo")
    feed = CalendarFeed.objects.create(user=table.player.user)

    pats, gails = (
        {name: json.loads(text) for name, text in account_files(each.user)}
        for each in (table.player, table.gm)
    )

    [answer], [tick] = pats["answers.json"], pats["ticked_dates.json"]
    assert (answer["title"], answer["reply"], answer["character"]) == ("Crypt", "maybe", "Vesna")
    assert (tick["title"], tick["starts_at"]) == ("Marsh", f"{evening(9):%Y-%m-%d}T19:00:00Z")
    assert pats["account.json"]["time_zone"] == "Asia/Tokyo"
    assert pats["account.json"]["calendar_address_created_at"]
    assert feed.token not in str(pats)
    assert pats["planned_game_sessions.json"] == gails["answers.json"] == []
    assert [each["title"] for each in gails["planned_game_sessions.json"]] == ["Marsh", "Crypt"]
