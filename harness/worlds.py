"""A shared world of many players, GMs and tables, built in bulk from copies of one real character."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle, islice
from math import ceil
from uuid import uuid4

from django.db import transaction
from django.db.models import Prefetch, prefetch_related_objects
from django.utils import timezone

from campaigns.approvals.models import Proposal
from campaigns.campaign.models import Campaign, GameSession, Role, Seat
from campaigns.characters.models import Character, Entry
from campaigns.demo.table import Table
from campaigns.goals.models import SavedGoal
from campaigns.play.models import Roll
from campaigns.players.models import User
from campaigns.schedule.models import Answer, PlannedGameSession, Reply
from harness.copies import MOMENT, Attendance, clone_row, create_rows
from harness.many_pages import add_pages
from harness.scripts import SCRIPTS

TABLE_SIZE = 5
FIRST_NAMES = (
    "Ada Bran Cleo Dov Élodie Finn Greta Hugo Isla Jun Kit Lior Mira Noor Otto Pia Quin Rhea Sol Teo"
)
LAST_NAMES = "Ash Brook Crane Dunn Ember Frost Gale Holt Ives Jay"
# "Ada Ash", "Bran Ash" and so on: as many as a campaign can have.
NAMES = [f"{first} {last}" for last in LAST_NAMES.split() for first in FIRST_NAMES.split()]


@dataclass(frozen=True)
class World:
    campaign: Campaign
    gms: list[User]
    players: list[User]
    # The players take turns to have one, so the first character is the first player's.
    characters: list[Character]
    # The first has the first GM and characters 0 to 4, the second the next GM and characters 5 to 9.
    tables: list[PlannedGameSession]


@transaction.atomic
def build_world(
    game: str = "ron-d6",
    *,
    players: int = 60,
    gms: int = 4,
    characters: int = 200,
    game_sessions: int = 500,
    tables: int = 20,
    pages: int = 0,
    name: str = "world",
) -> World:
    """Build a campaign whose accounts are `name`-gm-0, `name`-0 and so on. They have no passwords.

    Five characters were at each game session, and five have said yes to each planned table. Each GM's first
    table began ten minutes ago, and the rest follow week by week. Every character has gear and a roll, and
    a goal if the game has them. Every third has a proposal waiting. For the pages, see `add_pages`.
    """
    all_gms = create_rows(User(username=f"{name}-gm-{number}") for number in range(gms))
    all_players = create_rows(User(username=f"{name}-{number}") for number in range(players))
    table = Table("The Wide Marches", game, all_gms[0], all_players[:1])
    campaign = table.campaign
    create_rows(Seat(campaign=campaign, user=each, role=Role.GM) for each in all_gms[1:])
    create_rows(Seat(campaign=campaign, user=each) for each in all_players[1:])
    model = _play_model(table, ceil(game_sessions * TABLE_SIZE / characters))
    party = _copy_with_history(model, all_players, NAMES[:characters], game_sessions)
    _plan_the_past(campaign, all_gms)
    planned = _plan_tables(campaign, all_gms, party, tables)
    add_pages(campaign, all_gms[0], pages)
    campaign.refresh_from_db()
    return World(campaign, all_gms, all_players, list(campaign.characters.order_by("pk")), planned)


def _play_model(table: Table, game_sessions: int) -> Character:
    """Take one character through real close-outs, so that each copy has a ledger which replays."""
    script = SCRIPTS[table.campaign.game]
    table.change_house_rules(**script.house_rules)
    model = table.add_character(table.players[0], "Model", "Has seen a lot.", **script.sheet)
    for _ in range(game_sessions):
        table.close_out("Low Harbour", "A quiet night ashore.", [model], **script.close_out)
    model.reload()
    if script.goal:
        table.set_goal(model, **script.goal)
    table.propose(model, *script.proposals[0], story="Three weeks of practice.")
    for thing in ("Rope", "Lantern", "Rations"):
        table.pack(model, thing)
    stats = table.system.extras.rolling.rollables(model.sheet, model.ruleset.house)
    for stat in islice(stats, 1):
        table.roll_in_play(model, stat.key)
    return Character.objects.get(pk=model.pk)


def _copy_with_history(
    model: Character, players: list[User], names: list[str], game_sessions: int
) -> list[Character]:
    """Replace the model and its game sessions with copies."""
    campaign, now = model.campaign, timezone.now()
    entries, gear = list(model.entries.order_by("number")), list(model.gear.all())
    goals, rolls = list(SavedGoal.objects.filter(character=model)), list(model.logged_rolls.all())
    proposal = model.proposals.get(status=Proposal.Status.WAITING)
    played = list(campaign.game_sessions.order_by("number")[:1])
    Character.objects.filter(pk=model.pk).delete()
    campaign.game_sessions.all().delete()

    turns = cycle(range(len(names)))
    attendance = [list(islice(turns, min(TABLE_SIZE, len(names)))) for _ in range(game_sessions)]
    attended = Counter(place for present in attendance for place in present)
    party = create_rows(
        clone_row(
            model,
            name=name,
            player_id=player.pk,
            entry_count=attended[place] + 1,
            entry_count_at_last_roll=0,
            sheet_json=entries[attended[place]].sheet_json,
            idempotency_key=uuid4(),
        )
        for place, (name, player) in enumerate(zip(names, cycle(players)))
    )
    sessions: list[GameSession] = create_rows(
        clone_row(
            played[0],
            number=number,
            played_on=now.date() - timedelta(days=game_sessions + 1 - number),
            closed_at=now + number * MOMENT,
            idempotency_key=uuid4(),
        )
        for number in range(1, game_sessions + 1)
    )
    create_rows(clone_row(entries[0], character_id=each.pk, author_id=each.player_id) for each in party)
    _copy_awards(
        entries[1:], {each: [party[n] for n in at] for each, at in zip(sessions, attendance, strict=True)}
    )
    create_rows(clone_row(item, character_id=each.pk) for each in party for item in gear)
    create_rows(
        clone_row(goal, character_id=each.pk, first_entry=each.entry_count)
        for each in party
        for goal in goals
    )
    create_rows(
        clone_row(proposal, character_id=each.pk, author_id=each.player_id, idempotency_key=uuid4())
        for each in party[::3]
    )
    logged: list[Roll] = create_rows(
        clone_row(roll, number=number, character_id=each.pk, author_id=each.player_id, entry_number=0)
        for number, each in enumerate(party, 1)
        for roll in rolls
    )
    Campaign.objects.filter(pk=campaign.pk).update(game_session_count=game_sessions, roll_count=len(logged))
    return party


def _copy_awards(awards: list[Entry], present: dict[GameSession, list[Character]]) -> None:
    """Record who was at each game session, and give each of them the next of the model's awards."""
    left = {each: iter(awards) for party in present.values() for each in party}
    pairs = [(session, each) for session, party in present.items() for each in party]
    create_rows(Attendance(character=each, gamesession=session) for session, each in pairs)
    create_rows(
        clone_row(
            next(left[each]),
            character_id=each.pk,
            game_session_id=session.pk,
            created_at=session.closed_at,
            idempotency_key=session.idempotency_key,
        )
        for session, each in pairs
    )


def _plan_the_past(campaign: Campaign, gms: list[User]) -> None:
    """Give each game session a GM, and the plan that it was closed out from."""
    seats, sessions = dict(campaign.seats.values_list("user", "pk")), list(campaign.game_sessions.all())
    for number, gm in enumerate(gms):
        campaign.game_sessions.filter(pk__in=[each.pk for each in sessions[number :: len(gms)]]).update(gm=gm)
    planned = create_rows(
        PlannedGameSession(
            campaign=campaign, gm=gm, starts_at=each.closed_at - timedelta(1), game_session=each
        )
        for each, gm in zip(sessions, cycle(gms))
    )
    prefetch_related_objects(sessions, Prefetch("characters", Character.objects.only("player")))
    create_rows(
        answer
        for each, session in zip(planned, sessions, strict=True)
        for answer in _answers(each, session.characters.all(), seats)
    )


def _answers(planned: PlannedGameSession, party: Iterable[Character], seats: dict[int, int]) -> list[Answer]:
    """Return a yes for each character. `seats` has ids by user, and a player's second character has none."""
    free = dict(seats)
    return [
        Answer(planned=planned, seat_id=free.pop(each.player_id or 0, None), character=each, reply=Reply.YES)
        for each in party
    ]


def _plan_tables(
    campaign: Campaign, gms: list[User], party: list[Character], tables: int
) -> list[PlannedGameSession]:
    began, turns = timezone.now() - timedelta(minutes=10), cycle(party)
    seats = dict(campaign.seats.values_list("user", "pk"))
    planned = create_rows(
        PlannedGameSession(
            campaign=campaign,
            gm=gm,
            title=f"Expedition {number + 1}",
            starts_at=began + timedelta(weeks=number // len(gms)),
            pitch="Into the marshes, after the bell.",
            gm_notes="The bell is a mimic.",
            places=TABLE_SIZE,
        )
        for number, gm in zip(range(tables), cycle(gms))
    )
    size = min(TABLE_SIZE, len(party))
    create_rows(answer for each in planned for answer in _answers(each, islice(turns, size), seats))
    return planned
