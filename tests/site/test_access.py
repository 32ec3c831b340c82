"""Every URL, as every role, by GET and by POST. A URL that isn't listed here fails the test."""

import json
import re
from copy import deepcopy
from itertools import product
from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.db import transaction
from django.urls import URLResolver, get_resolver

from campaigns.api.tokens import create_token
from campaigns.campaign import seats
from campaigns.campaign.operations import set_picture, start_campaign
from campaigns.characters.models import Entry
from campaigns.characters.operations import edit_details
from campaigns.library.operations import add_row
from campaigns.membership.operations import set_shared_players
from campaigns.play.typed_rolls import roll_formula
from campaigns.players.links import owner_path, reset_path
from campaigns.schedule.models import CalendarFeed
from campaigns.transfer.sharing import share
from campaigns.wiki.operations import add_page, delete_page
from rules.engine.forms import field_key
from rules.engine.library.rows import RowValues
from rules.games.custom.files import read_game_file
from tests.api.script import Script
from tests.shared_sheets import crews
from tests.site.pages import Visitor
from tests.site.table import Person, Table
from tests.steps import advance, gain_talent, pips, spend, step

ROLES = ("visitor", "outsider", "other", "player", "gm")
# What each role gets: the view itself, the sign-in page, or a refusal.
IN, SIGN_IN = "in", "sign in"
PUBLIC = (IN, IN, IN, IN, IN)
SIGNED_IN = (SIGN_IN, IN, IN, IN, IN)
PARTY = (SIGN_IN, 404, IN, IN, IN)
PLAYER_OR_GM = (SIGN_IN, 404, 403, IN, IN)
PLAYER = (SIGN_IN, 404, 403, IN, 403)
GM = (SIGN_IN, 404, 403, 403, IN)
PRIVATE = (SIGN_IN, 404, 404, IN, IN)
PRIVATE_TO_PLAYER = (SIGN_IN, 404, 404, IN, 403)
PRIVATE_TO_GM = (SIGN_IN, 404, 404, 403, IN)
STAFF = (SIGN_IN,) * 5
GET, POST, BOTH = ("get",), ("post",), ("get", "post")

CAMPAIGN, CHARACTER, PROPOSAL = (
    "campaigns/<id:campaign_id>/",
    "characters/<id:character_id>/",
    "proposals/<id:proposal_id>/",
)
PAGE = CAMPAIGN + "pages/<uuid:page_key>/"
URLS = {
    "": (GET, SIGNED_IN),
    "healthz": (GET, PUBLIC),
    "demo/": (POST, (404,) * 5),
    "admin/": (BOTH, STAFF),
    "welcome/<token>/": (BOTH, PUBLIC),
    "join/<slug:token>/": (BOTH, PUBLIC),
    "join/<slug:token>/credits/": (GET, PUBLIC),
    "accounts/": (BOTH, SIGNED_IN),
    "accounts/login/": (BOTH, PUBLIC),
    "accounts/logout/": (BOTH, PUBLIC),
    "accounts/signup/": (BOTH, PUBLIC),
    "accounts/inactive/": (GET, PUBLIC),
    "accounts/login/code/confirm/": (BOTH, PUBLIC),
    "accounts/reauthenticate/code/": (BOTH, SIGNED_IN),
    "accounts/reauthenticate/code/confirm/": (BOTH, SIGNED_IN),
    "accounts/confirm-email/": (GET, PUBLIC),
    r"accounts/^confirm-email/(?P<key>[-:\w]+)/$": (BOTH, PUBLIC),
    "accounts/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": (BOTH, PUBLIC),
    "accounts/reauthenticate/": (BOTH, SIGNED_IN),
    "accounts/time-zone/": (BOTH, SIGNED_IN),
    "accounts/email/": (BOTH, SIGNED_IN),
    "accounts/password/change/": (BOTH, SIGNED_IN),
    "accounts/password/set/": (BOTH, SIGNED_IN),
    "accounts/password/reset/": (BOTH, PUBLIC),
    "accounts/password/reset/done/": (GET, PUBLIC),
    "accounts/password/reset/key/done/": (GET, PUBLIC),
    "campaigns/new/": (BOTH, SIGNED_IN),
    "campaigns/new/<slug:starter_slug>/": (GET, SIGNED_IN),
    CAMPAIGN: (GET, PARTY),
    CAMPAIGN + "game/": (BOTH, GM),
    CAMPAIGN + "game/review/": (BOTH, GM),
    CAMPAIGN + "game/text/": (BOTH, GM),
    CAMPAIGN + "game/parts/<slug:section>/": (BOTH, GM),
    CAMPAIGN + "game/table/": (BOTH, GM),
    CAMPAIGN + "game/search/": (GET, GM),
    CAMPAIGN + "game/names/": (GET, GM),
    CAMPAIGN + "game.toml": (GET, GM),
    CAMPAIGN + "pages/": (GET, PARTY),
    CAMPAIGN + "pages/new/": (BOTH, PARTY),
    CAMPAIGN + "pages/deleted/": (GET, PARTY),
    CAMPAIGN + "pages/deleted/<uuid:page_key>/": (BOTH, PRIVATE),
    CAMPAIGN + "pages/deleted/<uuid:page_key>/erase/": (POST, GM),
    PAGE: (GET, PARTY),
    PAGE + "picture/": (GET, PARTY),
    PAGE + "edit/": (BOTH, PARTY),
    PAGE + "reveal/": (POST, GM),
    PAGE + "hide/": (POST, GM),
    PAGE + "versions/": (GET, PARTY),
    PAGE + "versions/<uuid:version_key>/picture/": (GET, PARTY),
    PAGE + "versions/<uuid:version_key>/": (BOTH, PARTY),
    PAGE + "delete/": (POST, PLAYER_OR_GM),
    CAMPAIGN + "link/": (GET, PARTY),
    CAMPAIGN + "rules/": (GET, PARTY),
    CAMPAIGN + "credits/": (GET, PARTY),
    CAMPAIGN + "settings/": (BOTH, GM),
    CAMPAIGN + "settings/picture/": (BOTH, GM),
    CAMPAIGN + "picture/": (GET, PARTY),
    CAMPAIGN + "discord/": (BOTH, GM),
    CAMPAIGN + "discord/rolls/": (POST, GM),
    CAMPAIGN + "discord/test/": (POST, GM),
    CAMPAIGN + "discord/disconnect/": (POST, GM),
    CAMPAIGN + "rolls/": (BOTH, PARTY),
    CAMPAIGN + "rolls/<id:roll_id>/": (GET, PARTY),
    CAMPAIGN + "counters/": (BOTH, GM),
    CAMPAIGN + "clocks/": (BOTH, GM),
    CAMPAIGN + "clocks/tick/": (POST, PARTY),
    CAMPAIGN + "stash/": (GET, PARTY),
    CAMPAIGN + "stash/gear/": (POST, PARTY),
    CAMPAIGN + "reset/": (POST, GM),
    CAMPAIGN + "reset/several/": (BOTH, GM),
    CAMPAIGN + "reset/undo/": (POST, PARTY),
    CAMPAIGN + "screen/": (GET, GM),
    CAMPAIGN + "screen/<id:planned_id>/": (GET, GM),
    CAMPAIGN + "screen/confirm/<id:proposal_id>/": (POST, GM),
    CAMPAIGN + "library/": (GET, PARTY),
    CAMPAIGN + "library.csv": (GET, PARTY),
    CAMPAIGN + "library/new/": (BOTH, GM),
    CAMPAIGN + "library/<id:row_id>/": (BOTH, GM),
    CAMPAIGN + "library/<id:row_id>/delete/": (POST, GM),
    CAMPAIGN + "library/write-ins/": (POST, GM),
    CAMPAIGN + "library/import/": (BOTH, GM),
    CAMPAIGN + "people/": (GET, PARTY),
    CAMPAIGN + "seats/<id:seat_id>/role/": (BOTH, GM),
    CAMPAIGN + "seats/<id:seat_id>/vacate/": (BOTH, PLAYER_OR_GM),
    CAMPAIGN + "invitations/": (POST, GM),
    CAMPAIGN + "invitations/<id:invitation_id>/": (GET, GM),
    CAMPAIGN + "invitations/<id:invitation_id>/revoke/": (POST, GM),
    CAMPAIGN + "characters/new/": (BOTH, PARTY),
    CAMPAIGN + "characters/from-paper/": (BOTH, PARTY),
    CAMPAIGN + "characters/import/": (BOTH, PARTY),
    CAMPAIGN + "shared-sheets/<kind_key>/new/": (BOTH, PARTY),
    CAMPAIGN + "shared-sheets/<kind_key>/from-paper/": (BOTH, PARTY),
    CAMPAIGN + "export/": (GET, GM),
    CAMPAIGN + "archive/": (BOTH, GM),
    CAMPAIGN + "delete/": (BOTH, GM),
    CAMPAIGN + "award/<slug:type_name>/": (BOTH, GM),
    CAMPAIGN + "close-out/": (BOTH, GM),
    CAMPAIGN + "close-out/<id:planned_id>/": (BOTH, GM),
    CAMPAIGN + "schedule/": (GET, PARTY),
    CAMPAIGN + "schedule/new/": (BOTH, GM),
    CAMPAIGN + "schedule/<id:planned_id>/": (GET, PARTY),
    CAMPAIGN + "schedule/<id:planned_id>/edit/": (BOTH, GM),
    CAMPAIGN + "schedule/<id:planned_id>/cancel/": (BOTH, GM),
    CAMPAIGN + "schedule/<id:planned_id>/arrange/": (POST, GM),
    CAMPAIGN + "schedule/<id:planned_id>/answer/": (POST, PARTY),
    CAMPAIGN + "search/": (GET, PARTY),
    CAMPAIGN + "journal/": (GET, PARTY),
    CAMPAIGN + "journal/<int:number>/": (GET, PARTY),
    CAMPAIGN + "journal/<int:number>/edit/": (BOTH, GM),
    CAMPAIGN + "journal/<int:number>/catch-up/": (BOTH, GM),
    CAMPAIGN + "journal/<int:number>/mend/": (BOTH, GM),
    CAMPAIGN + "journal/<int:number>/account/": (BOTH, PARTY),
    CAMPAIGN + "journal/accounts/<id:recollection_id>/remove/": (BOTH, PLAYER_OR_GM),
    CAMPAIGN + "journal/earlier/": (BOTH, GM),
    CAMPAIGN + "past/": (BOTH, GM),
    CAMPAIGN + "past/log/": (BOTH, GM),
    CHARACTER + "log/remove/": (POST, GM),
    CAMPAIGN + "journal/<int:number>/undo/": (BOTH, GM),
    CHARACTER: (GET, PARTY),
    CHARACTER + "create/": (GET, PLAYER_OR_GM),
    CHARACTER + "create/stages/<slug:stage_key>/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "create/review/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "history/": (GET, PARTY),
    CHARACTER + "history/<int:number>/story/": (BOTH, PLAYER),
    CHARACTER + "starting-sheet/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "details/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "descriptions/": (GET, PARTY),
    CHARACTER + "own-lines/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "retire/": (POST, PLAYER_OR_GM),
    CHARACTER + "delete/": (BOTH, GM),
    CHARACTER + "level-up/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "take/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "correct/": (BOTH, GM),
    CHARACTER + "roll/<slug:type_name>/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "history/<int:number>/dice/": (GET, PARTY),
    CHARACTER + "history/<int:number>/": (GET, PARTY),
    CHARACTER + "history/<int:number>/undo/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "history/<int:number>/pick-again/": (POST, PLAYER_OR_GM),
    CHARACTER + "at-game-session/<int:number>/": (GET, PARTY),
    CHARACTER + "export/": (GET, PARTY),
    CHARACTER + "mark/": (POST, PLAYER_OR_GM),
    CHARACTER + "mark/copies/": (POST, PLAYER_OR_GM),
    CHARACTER + "reset/": (POST, PLAYER_OR_GM),
    CHARACTER + "dice/": (POST, PLAYER_OR_GM),
    CHARACTER + "discard/": (POST, PLAYER_OR_GM),
    CHARACTER + "gear/": (POST, PLAYER_OR_GM),
    CHARACTER + "notes/": (POST, PLAYER_OR_GM),
    CHARACTER + "texts/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "portrait/": (GET, PARTY),
    CHARACTER + "player/": (POST, GM),
    CHARACTER + "goal/": (GET, PLAYER_OR_GM),
    CHARACTER + "goal/edit/": (BOTH, PLAYER_OR_GM),
    CHARACTER + "goal/follow/": (POST, PLAYER_OR_GM),
    CHARACTER + "goal/drop/": (POST, PLAYER_OR_GM),
    CAMPAIGN + "print/": (GET, PARTY),
    CHARACTER + "handouts/": (GET, PARTY),
    CHARACTER + "history.csv": (GET, PARTY),
    CHARACTER + "share/": (POST, PLAYER_OR_GM),
    CHARACTER + "share/revoke/": (POST, PLAYER_OR_GM),
    "shared/<slug:share_token>/": (GET, PUBLIC),
    "shared/<slug:share_token>/credits/": (GET, PUBLIC),
    "shared/<slug:share_token>/portrait/": (GET, PUBLIC),
    "notices/": (GET, SIGNED_IN),
    "events/": (GET, PUBLIC),
    "queue/": (GET, SIGNED_IN),
    "queue/approve/": (POST, SIGNED_IN),
    PROPOSAL + "ask/": (POST, PRIVATE_TO_GM),
    PROPOSAL + "claim/": (POST, PRIVATE_TO_GM),
    PROPOSAL + "release/": (POST, PRIVATE_TO_GM),
    PROPOSAL + "comment/": (POST, PRIVATE),
    PROPOSAL + "accept/": (POST, PRIVATE_TO_PLAYER),
    PROPOSAL + "revise/": (BOTH, PRIVATE),
    PROPOSAL: (GET, PRIVATE),
    PROPOSAL + "approve/": (POST, PRIVATE_TO_GM),
    PROPOSAL + "reject/": (POST, PRIVATE_TO_GM),
    PROPOSAL + "withdraw/": (POST, PRIVATE_TO_PLAYER),
    PROPOSAL + "send-again/": (POST, PRIVATE_TO_PLAYER),
    PROPOSAL + "pick-again/": (POST, PRIVATE),
    "accounts/calendar/": (GET, SIGNED_IN),
    "accounts/calendar/on/": (POST, SIGNED_IN),
    "accounts/calendar/renew/": (POST, SIGNED_IN),
    "accounts/calendar/off/": (POST, SIGNED_IN),
    "calendars/<slug:calendar_token>.ics": (GET, PUBLIC),
    "accounts/export/": (GET, SIGNED_IN),
    "accounts/delete/": (BOTH, SIGNED_IN),
    "accounts/tokens/": (BOTH, SIGNED_IN),
    "accounts/tokens/<id:token_id>/revoke/": (POST, (SIGN_IN, 404, 404, IN, 404)),
    "api/": (GET, PUBLIC),
    "api/openapi.json": (GET, PUBLIC),
}

# Each endpoint's method, who gets in, whether it needs a token that can write, and a body that succeeds.
READS, WRITES = False, True
TRAIN, DESCEND = step("train", virtue="Cunning"), step("descend", virtue="Courage")
ENDPOINTS = {
    "api/campaigns": ("get", SIGNED_IN, READS, None),
    "api/campaigns/<id:campaign_id>": ("get", PARTY, READS, None),
    "api/campaigns/<id:campaign_id>/characters": ("post", PARTY, WRITES, lambda _: {"name": "Oru"}),
    "api/campaigns/<id:campaign_id>/award": (
        "post",
        GM,
        WRITES,
        lambda character: {"characters": [character.pk], "step": step("give_oil", flasks=1)},
    ),
    "api/campaigns/<id:campaign_id>/game-sessions": ("get", PARTY, READS, None),
    "api/campaigns/<id:campaign_id>/stash": ("get", PARTY, READS, None),
    "api/campaigns/<id:campaign_id>/stash/log": ("get", PARTY, READS, None),
    "api/campaigns/<id:campaign_id>/pages": ("get", PARTY, READS, None),
    "api/campaigns/<id:campaign_id>/clocks": ("get", PARTY, READS, None),
    "api/campaigns/<id:campaign_id>/library": ("get", PARTY, READS, None),
    "api/campaigns/<id:campaign_id>/library/import": (
        "post",
        GM,
        WRITES,
        lambda _: b"kind,name\nsecret,the door",
    ),
    "api/characters/<id:character_id>": ("get", PARTY, READS, None),
    "api/characters/<id:character_id>/history": ("get", PARTY, READS, None),
    "api/characters/<id:character_id>/export": ("get", PARTY, READS, None),
    "api/characters/<id:character_id>/offers": ("get", PLAYER_OR_GM, READS, None),
    "api/characters/<id:character_id>/preview": ("post", PLAYER_OR_GM, READS, lambda _: {"steps": [TRAIN]}),
    "api/characters/<id:character_id>/plan": ("post", PLAYER_OR_GM, READS, lambda _: {"goal": {"oil": 1}}),
    "api/characters/<id:character_id>/submit": (
        "post",
        PLAYER_OR_GM,
        WRITES,
        lambda character: {"steps": [TRAIN], "version": character.version},
    ),
    "api/characters/<id:character_id>/roll": (
        "post",
        PLAYER_OR_GM,
        WRITES,
        lambda character: {"step": DESCEND, "version": character.version},
    ),
    # This game has no stage with dice, so those who get in are refused by its rules.
    "api/characters/<id:character_id>/roll-first": (
        "post",
        (SIGN_IN, 404, 403, 422, 422),
        WRITES,
        lambda _: {"step": step("assign", stage="Virtues")},
    ),
    "api/characters/<id:character_id>/dice": ("post", PLAYER_OR_GM, WRITES, lambda _: {"formula": "2d6"}),
    "api/characters/<id:character_id>/rollables": ("get", PLAYER_OR_GM, READS, None),
    # Nor has it an award that players can mark.
    "api/characters/<id:character_id>/take": (
        "post",
        (SIGN_IN, 404, 403, 422, 422),
        WRITES,
        lambda _: {"award": "Oil"},
    ),
    "api/queue": ("get", SIGNED_IN, READS, None),
    "api/proposals/<id:proposal_id>": ("get", PRIVATE, READS, None),
    "api/proposals/<id:proposal_id>/approve": ("post", PRIVATE_TO_GM, WRITES, lambda _: {"revision": 1}),
    "api/proposals/<id:proposal_id>/reject": ("post", PRIVATE_TO_GM, WRITES, lambda _: {"reason": "No."}),
}
SECOND_METHODS = {
    "api/campaigns/<id:campaign_id>/pages": ("post", PARTY, WRITES, lambda _: {"title": "The Well"}),
    "api/campaigns": ("post", SIGNED_IN, WRITES, lambda _: {"name": "Ash", "game": "c22"}),
    "api/campaigns/<id:campaign_id>/game-sessions": (
        "post",
        GM,
        WRITES,
        lambda _: {"title": "The Crypt", "starts_at": "2099-01-09T19:00:00Z"},
    ),
}


def routes(patterns=None, prefix=""):
    """Yield every route. The admin site counts as one, since Django guards all of its pages alike."""
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver) and route != "admin/":
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def fill_table(table):
    """Create one object of every kind at the table, and return the URL of each route with their ids."""
    table.accept(table.player)
    rolled = table.player.page("roll", "descend").press("Roll the dice", {"descend.virtue": "Courage"})
    table.close_out()
    edit_details(character=table.player.character, actor=table.player.user, edits={}, portrait=b"RIFF")
    set_picture(campaign=table.campaign, gm=table.gm.user, webp=b"RIFF")
    proposal = table.player.propose(step("learn_secret", name="the well"))
    invitation = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)
    address = EmailAddress.objects.create(user=table.player.user, email="pat@example.org")
    create_token(user=table.player.user, name="Bot", can_write=False)
    # Only a game of the table's own has an editor, or shared sheets.
    game = read_game_file("title = 'Ours'\n[shared.Crew.points.Coin]").game
    own = start_campaign(gm=table.gm.user, name="Our own", game="custom", house=game)
    own.seats.create(user=table.player.user)
    own.seats.create(user=table.other.user)
    page = add_page(campaign=table.campaign, author=table.player.user, title="Old Marta", picture=b"RIFF")
    deleted = add_page(campaign=table.campaign, author=table.player.user, title="Young Marta")
    delete_page(page=deleted, actor=table.player.user)
    values = {
        "deleted/<uuid:page_key>": f"deleted/{deleted.key}",
        "<uuid:page_key>": page.key,
        "<uuid:version_key>": page.versions.get().key,
        f"{CAMPAIGN}game": f"campaigns/{own.pk}/game",
        f"{CAMPAIGN}shared-sheets/<kind_key>": f"campaigns/{own.pk}/shared-sheets/{field_key('Crew')}",
        "<slug:starter_slug>": "fate-core",
        "<slug:section>": "about",
        "<slug:stage_key>": "abilities",
        "<id:token_id>": table.player.user.tokens.get().pk,
        "<id:row_id>": add_row(
            campaign=table.campaign, gm=table.gm.user, row=RowValues("secret", "the stair")
        ).pk,
        "<id:roll_id>": roll_formula(campaign=table.campaign, actor=table.player.user, formula="d6").pk,
        "<id:planned_id>": table.campaign.planned_game_sessions.create(gm=table.gm.user).pk,
        "<id:recollection_id>": table.campaign.game_sessions.get(number=1)
        .recollections.create(author=table.player.user, text="I ran.")
        .pk,
        "<id:campaign_id>": table.id,
        "<id:character_id>": table.player.character.pk,
        "<id:proposal_id>": proposal.pk,
        "<id:seat_id>": table.campaign.seats.get(user=table.player.user).pk,
        "<id:invitation_id>": invitation.pk,
        "<int:number>": rolled.url.split("/")[-3],
        r"(?P<key>[-:\w]+)": EmailConfirmationHMAC(address).key,
        "(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)": reset_path(table.player.user).split("/")[-2],
        "^": "",
        "$": "",
        "roll/<slug:type_name>": "roll/descend",
        "<slug:type_name>": "give_oil",
        "<slug:share_token>": share(character=table.player.character, actor=table.player.user).token,
        "<slug:calendar_token>": CalendarFeed.objects.create(user=table.player.user).token,
        "<slug:token>": invitation.token,
        "<token>": owner_path().split("/")[2],
    }
    return urls_with(values)


def urls_with(values):
    urls = {route: f"/{route}" for route in (*URLS, *ENDPOINTS)}
    for name, value in values.items():
        urls = {route: url.replace(name, str(value)) for route, url in urls.items()}
    return urls


def outcome(person, method, url):
    with transaction.atomic():
        cookies = deepcopy(person.client.cookies)
        # Enough for each form to reach its operation, which makes the last check of who is asking.
        response = getattr(person.client, method)(url, {"seen": "1.1", "revision": 1})
        person.client.cookies = cookies
        transaction.set_rollback(True)
    if response.status_code == 302 and "/login/?next=" in response.url:
        return SIGN_IN
    return IN if response.status_code in (200, 204, 302) else response.status_code


def test_every_url_is_listed():
    assert set(routes()) == {*URLS, *ENDPOINTS}


@pytest.mark.slow
@pytest.mark.postgres
def test_access_by_role(lantern, subtests):
    table = lantern
    urls = fill_table(table)
    people = [Visitor(), Person("outsider"), table.other, table.player, table.gm]

    for (route, (methods, expected)), method in product(URLS.items(), BOTH):
        wanted = expected if method in methods else [SIGN_IN if each == SIGN_IN else 405 for each in expected]
        with subtests.test(route=route, method=method):
            met = [outcome(person, method, urls[route]) for person in people]
            assert dict(zip(ROLES, met, strict=True)) == dict(zip(ROLES, wanted, strict=True))


def api_outcome(script, method, url, body):
    with transaction.atomic():
        answer = script.send(method, url.removeprefix("/api"), body)
        transaction.set_rollback(True)
    return {200: IN, 401: SIGN_IN}.get(answer.status, answer.status)


@pytest.mark.slow
@pytest.mark.postgres
@pytest.mark.parametrize("can_write", [True, False])
def test_access_by_role_with_a_token(lantern, subtests, can_write):
    table = lantern
    urls = fill_table(table)
    table.gm.award(table.player.character, step("give_oil", flasks=9))
    people = [Person("outsider"), table.other, table.player, table.gm]
    # The visitor has no token. The GM's cookies must not stand in for one.
    scripts = [Script(client=table.gm.client), *(Script.of(person, can_write=can_write) for person in people)]

    for route, (method, expected, writes, body_for) in [*ENDPOINTS.items(), *SECOND_METHODS.items()]:
        url, body = urls[route], body_for and body_for(table.player.character)
        wanted = (SIGN_IN, 403, 403, 403, 403) if writes and not can_write else expected
        wrong_method = "put" if route in SECOND_METHODS else "get" if method == "post" else "post"
        with subtests.test(route=route, method=method):
            assert tuple(api_outcome(script, method, url, body) for script in scripts) == wanted
            assert {api_outcome(script, wrong_method, url, body) for script in scripts} == {405}


@pytest.mark.slow
def test_access_to_a_shared_sheet_by_role(db, subtests):
    """Its players have a player's rights, even over one another's proposals. `other` isn't one of them."""
    table = Table.playing(crews.GAME)
    mate = table.seat("mate")
    crews.start(mate, "Crew", "Lampblacks")
    set_shared_players(character=crews.named(), gm=table.gm.user, players=[table.player.user, mate.user])
    crews.page_of(table.player, "level_up").follow("Roll: Luck").press("Roll the dice")
    table.close_out()
    edit_details(character=crews.named(), actor=mate.user, edits={}, portrait=b"RIFF")
    proposal, crew = mate.propose(crews.room("Vault"), character=crews.named()), crews.named()
    ids = {"<id:character_id>": crew.pk, "<id:proposal_id>": proposal.pk, "<int:number>": 1}
    urls = urls_with(ids | {"<slug:type_name>": "raise", "<slug:stage_key>": "lair"})
    people = [Person("outsider"), table.other, table.player, table.gm]
    scripts = [Script.of(person) for person in people]
    bodies = {
        "preview": {"steps": [crews.TIER]},
        "submit": {"steps": [crews.TIER], "version": crew.version},
        "roll": {"step": step("raise", name="Luck"), "version": crew.version},
    }
    # A game of your own has no planner.
    routes = {route for route in urls if re.match("(api/)?(characters|proposals)/(?!.*plan$)", route)}

    for route, (methods, expected) in URLS.items():
        for method in methods if route in routes else ():
            with subtests.test(route=route, method=method):
                assert tuple(outcome(person, method, urls[route]) for person in people) == expected[1:]
    for route, (method, expected, _, body_for) in ENDPOINTS.items():
        if route in routes:
            body = bodies.get(route.rpartition("/")[2], body_for and body_for(crew))
            with subtests.test(route=route, method=method):
                assert tuple(api_outcome(each, method, urls[route], body) for each in scripts) == expected[1:]


@pytest.mark.parametrize("page", ["level-up", "take"])
@pytest.mark.parametrize(
    "forged", [step("award_points", points=99), step("correct", sheet={"rank": "Legend"})]
)
def test_a_player_cannot_forge_a_gms_step(table, page, forged):
    character = table.player.character
    data = {"pick": json.dumps(forged), "idempotency_key": uuid4(), "seen": character.version}

    assert table.player.post(f"/characters/{character.pk}/{page}/", data).status == 403
    assert table.player.character.entry_count == 1


def test_a_player_cannot_skip_a_gate_by_taking_a_step_from_the_sheet(table):
    table.gm.award(table.player.character, step("grant_trait", kind="drawback", name="Debt", points=1))
    character = table.player.character
    pick = json.dumps(step("remove_drawback", name="Debt"))

    table.player.post(
        f"/characters/{character.pk}/take/",
        {"pick": pick, "idempotency_key": uuid4(), "seen": character.version, "story": "Paid."},
    )

    assert "Debt" in table.player.sheet.drawbacks
    assert character.proposals.last().is_waiting


def test_a_gated_step_among_others_holds_back_the_whole_entry(table):
    assert table.player.submit(spend(), advance(), gain_talent(), *pips(), story="Luck.").is_waiting
    assert table.player.sheet.character_points == 6


def test_a_gm_cannot_reach_into_another_campaign_through_their_own(table):
    rival = Person("rival")
    own = rival.open("/campaigns/new/").press("Start the campaign", name="Mine", game="ron-d6").url
    seat = table.campaign.seats.get(user=table.player.user)
    invitation = seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)

    rival.post(
        f"{own}award/grant_advancement/",
        {"characters": table.player.character.pk, "idempotency_key": uuid4()},
    )

    assert Entry.objects.count() == 1
    for path in (
        f"seats/{seat.pk}/role/",
        f"seats/{seat.pk}/vacate/",
        f"invitations/{invitation.pk}/revoke/",
    ):
        assert rival.post(own + path, {"role": "gm"}).status == 404


def test_a_character_that_is_not_accepted_is_hidden_from_the_party(table):
    assert table.player.open(table.other.bring("Oru")).status == 404


def test_a_post_needs_its_csrf_token(table):
    table.player.client.handler.enforce_csrf_checks = True

    assert "form had expired" in table.player.post(f"/characters/{table.player.character.pk}/retire/")
    assert "You spent 1 Character Point" in table.player.page("character").press("Spend 1")
