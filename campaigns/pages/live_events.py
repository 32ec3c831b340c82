"""The server-sent events that keep an open page up to date. They come from the database, so from any node.

`changed` tells a page to fetch itself again. `roll` brings one line of the log.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string

from campaigns.campaign.models import Campaign, Seat
from campaigns.characters.models import Character
from campaigns.notices.live import ChangeCounts, changes_heard, fingerprint_of_counts
from campaigns.play.log import ROLLS_TO_SHOW, is_visible
from campaigns.play.table_rolls import ALL_ROLLS, TableRolls, rolls_named
from campaigns.players.models import User

CHANGED = "event: changed\ndata:\n\n"
# A page that is further behind is fetched again.
MAX_ROLLS_BEHIND = 30
# The key, in the ASGI scope of `serve`, of a function that may keep a Listener's request waiting for news.
HOLD_OPEN = "levelbook.hold_open"


@dataclass
class PlayShown:
    """The last roll and the last change in play that an open page has shown, by their numbers."""

    campaign_id: int
    # None for a page that shows no rolls.
    roll_number: int | None
    play_number: int
    # The characters whose marks it shows. With none, it shows the whole party's.
    character_ids: Collection[int] = ()
    # Whose rolls it shows: see `rolls_named`.
    table: str = ""

    def rolls_behind(self, roll_count: int) -> int:
        return 0 if self.roll_number is None else roll_count - self.roll_number


@dataclass(eq=False)
class Listener:
    """An open page waiting for events. It gets `changed` if a campaign's `changes_heard` moves."""

    user_id: int
    # By campaign id: the reader's role there, and its `changes_heard` when the page was drawn.
    change_counts: dict[int, tuple[str, ChangeCounts]]
    shown: PlayShown
    # The reader's seat in `shown`'s campaign. Without one, the page gets no events for rolls or marks.
    seat: Seat | None
    table_rolls: TableRolls

    def is_behind(self, counts: Mapping[int, ChangeCounts]) -> bool:
        """Return whether the page is out of date, given each campaign's present counts."""
        return any(
            campaign_id not in counts or changes_heard(role, *counts[campaign_id]) != seen
            for campaign_id, (role, seen) in self.change_counts.items()
        )


def listener_for(user: User, seen_changes: str, shown: PlayShown) -> Listener | None:
    """Return the listener for a page, or None if the page is out of date."""
    needed = (
        "role",
        "user",
        "campaign__change_count",
        "campaign__secret_change_count",
        "campaign__time_zone",
    )
    seats = list(user.seats.select_related("campaign").only(*needed))
    heard = {
        each.pk: changes_heard(each.role, each.campaign.change_count, each.campaign.secret_change_count)
        for each in seats
    }
    if seen_changes != fingerprint_of_counts(user.pk, heard.items()):
        return None
    counts = {each.campaign_id: (each.role, heard[each.pk]) for each in seats}
    seat = next((each for each in seats if each.campaign_id == shown.campaign_id), None)
    return Listener(user.pk, counts, shown, seat, rolls_named(seat, shown.table) if seat else ALL_ROLLS)


def next_events(listeners: Collection[Listener]) -> dict[Listener, str]:
    """Return the events of each listener that has any. If none has, this is one query for them all."""
    ids = {campaign_id for listener in listeners for campaign_id in listener.change_counts}
    campaigns = Campaign.objects.filter(pk__in=ids)
    rows = list(
        campaigns.values_list("pk", "change_count", "secret_change_count", "roll_count", "play_count")
    )
    change_counts = {campaign_id: (public, secret) for campaign_id, public, secret, _, _ in rows}
    events = {each: CHANGED for each in listeners if each.is_behind(change_counts)}
    tables: dict[int, list[Listener]] = defaultdict(list)
    for listener in listeners:
        if listener.seat and listener not in events:
            tables[listener.seat.campaign_id].append(listener)
    for campaign_id, _, _, roll_count, play_count in rows:
        stale = _stale_at_table(campaign_id, tables[campaign_id], roll_count, play_count)
        events |= dict.fromkeys(stale, CHANGED)
        tables[campaign_id] = [each for each in tables[campaign_id] if each not in stale]
        events |= _roll_events(campaign_id, tables[campaign_id], roll_count)
    # Last, so that nothing is skipped if a query fails.
    for campaign_id, _, _, roll_count, play_count in rows:
        for listener in tables[campaign_id]:
            listener.shown.play_number = play_count
            if listener.shown.roll_number is not None:
                listener.shown.roll_number = roll_count
    return events


def _stale_at_table(
    campaign_id: int, table: Sequence[Listener], roll_count: int, play_count: int
) -> set[Listener]:
    """Return the pages that are too many rolls behind, or that show a character whose marks have changed."""
    stale = {each for each in table if each.shown.rolls_behind(roll_count) > MAX_ROLLS_BEHIND}
    if behind := [each for each in table if each.shown.play_number < play_count]:
        numbers = dict(Character.objects.filter(campaign=campaign_id).values_list("pk", "play_number"))
        stale |= {
            each
            for each in behind
            if not each.shown.character_ids
            or any(numbers.get(pk, play_count) > each.shown.play_number for pk in each.shown.character_ids)
        }
    return stale


def _roll_events(campaign_id: int, table: Sequence[Listener], roll_count: int) -> dict[Listener, str]:
    """Return the new rolls for each listener who may see any. A roll is drawn once, for them all."""
    behind = {each: each.seat for each in table if each.seat and each.shown.rolls_behind(roll_count) > 0}
    events: dict[Listener, str] = defaultdict(str)
    if not behind:
        return events
    numbers = (roll_count - max(each.shown.rolls_behind(roll_count) for each in behind) + 1, roll_count)
    campaign = next(iter(behind.values())).campaign
    for roll in ROLLS_TO_SHOW.filter(campaign=campaign_id, number__range=numbers).order_by("number"):
        html = render_to_string("play/roll.html", {"roll": roll, "campaign": campaign})
        for listener, seat in behind.items():
            is_new = listener.shown.rolls_behind(roll.number) > 0
            if is_new and is_visible(roll, seat) and listener.table_rolls.includes(roll):
                events[listener] += f"event: roll\nid: {roll.number}\ndata: {' '.join(html.split())}\n\n"
    return events
