"""A scene for each of the site's POST forms. It returns the page, the button to press and what is typed."""

from uuid import uuid4

from django.urls import reverse

from campaigns.advancement.undo import undo
from campaigns.api.tokens import create_token
from campaigns.approvals import negotiation
from campaigns.campaign import seats
from campaigns.campaign.models import Role
from campaigns.campaign.operations import set_picture, start_campaign
from campaigns.goals.operations import set_goal
from campaigns.notices.models import Webhook
from campaigns.players.links import owner_path, reset_path
from campaigns.transfer.importing import import_character
from campaigns.transfer.sharing import share
from rules.engine.forms import field_key
from rules.games.custom.files import read_game_file
from tests.party.heist import GAME as HEIST
from tests.party.heist import fill_party_things
from tests.past.scenes import add_log, add_recap, played_before, preview_log
from tests.rules.walks.custom import examples
from tests.schedule.evenings import evening, plan, plan_form, typed
from tests.site.pages import Visitor
from tests.site.table import PASSWORD, Person
from tests.site.test_access import CAMPAIGN, CHARACTER, PAGE, PROPOSAL
from tests.site.test_level_up import begin_advancement, complete_form, with_talent
from tests.site.test_states import counter
from tests.steps import step, talent_advancement
from tests.wiki.scenes import deleted_page, edit, first_version, write

NEW_ACCOUNT = {"username": "nell", "password1": PASSWORD}
WEBHOOK = "https://discord.com/api/webhooks/1/unsent"
LOG = "Character,Points\nVesna,4"
FILE = b'{"system": "ron-d6"}'


def proposal(table):
    return table.player.propose(*talent_advancement())


def returned(table):
    asked = proposal(table)
    return negotiation.ask(proposal=asked, gm=table.gm.user, text="Why?", revision=asked.revision)


def invitation(table):
    return seats.invite(campaign=table.campaign, gm=table.gm.user, duration=None)


def gm_page(table, name, *args):
    return table.gm.open(table.url(name, *args))


def gm_on_character(table, name, *args):
    return table.gm.open(reverse(name, args=[table.player.character.pk, *args]))


def renumbering_a_recap(table):
    add_recap(played_before(table), "1", recap="This is #1.")
    return gm_page(table, "edit_game_session", 1), "Save", {"number": "2"}


def removing_an_account(table):
    page = journal(table).follow("Add your own account").press("Save", text="I ran.")
    return page.follow("Edit what you wrote").follow("Remove it"), "Remove it"


def journal(table):
    return table.close_out(party__points="2")


def with_picture(table):
    set_picture(campaign=table.campaign, gm=table.gm.user, webp=b"RIFF")
    return gm_page(table, "change_picture")


def discord(table):
    Webhook.objects.create(campaign=table.campaign, url=WEBHOOK)
    return gm_page(table, "discord")


def calendar(table):
    return table.player.open("/accounts/calendar/").press("Get my calendar")


def goal(table):
    wanted = {"attributes": {"Agility": "4D"}}
    set_goal(character=table.player.character, actor=table.player.user, goal_json=wanted, length=3)
    return table.player.page("goal")


def wish(table):
    """Pin the first thing on offer in a game of the table's own, and return the page of wishes."""
    return own_campaign(table, "spend-xp", points={"XP": 50}).page("goal").press("Pin: ")


def applied(table):
    return complete_form(table).press("Apply now")


def undone(table):
    applied(table)
    undo(undos={table.player.character: [1]}, author=table.player.user, idempotency_key=uuid4())
    return table.player


def rejected_import(table):
    options = {"campaign": table.campaign, "actor": table.other.user, "idempotency_key": uuid4()}
    table.gm.reject(import_character(data=FILE, name="Oru", **options))
    return table.other.page("edit_start")


def sent_from_stages(table):
    return table.other.begin().press("Review").press("Send to the GM")


def with_two_gms(table):
    table.seat("gus", Role.GM)
    return table.gm.open(proposal(table))


def two_in_queue(table):
    ticked = [f"{each.pk}.{each.revision}" for each in (proposal(table), table.other.bring().proposals.get())]
    page = table.gm.open("/queue/")
    page.soup.find(id="approve-several").extend(page.soup.select("[form=approve-several]"))
    return page, "Approve those ticked", {"ticked": ticked}


def in_admin(table):
    typed = {"action": "approve", "_selected_action": proposal(table).pk}
    return Person("ada", is_staff=True, is_superuser=True).open("/admin/approvals/proposal/"), "Go", typed


def catching_up(table):
    page, late = journal(table), table.accept(table.other, "Late")
    return page.follow("Catch someone up").press("Preview", awarded=late.pk), "Record it"


def stepping_down(table):
    return table.seat("gus", Role.GM).open(table.url("people")).follow("Make player: gus"), "Become a player"


def stale_tap(table):
    sheet = table.player.page("character")
    table.gm.award(table.player.character, step("award_points", points=1))
    return sheet.press("Spend 1"), "Confirm"


def shared(table):
    share(character=table.player.character, actor=table.player.user)
    return table.player.page("exports"), "Revoke"


def with_token(table):
    create_token(user=table.player.user, name="Bot", can_write=False)
    return table.player.open("/accounts/tokens/"), "Revoke"


def forgotten_password(table):
    Person("nell", email="nell@example.org")
    return Visitor().open("/accounts/password/reset/"), "", {"email": "nell@example.org"}


def own_campaign(table, game, **sheet):
    """Move the table to a built-in game or one of the tests' own, and return a player with a character."""
    house = examples().get(game)
    table.id = start_campaign(gm=table.gm.user, name="Two", game="custom" if house else game, house=house).pk
    person = table.seat("nell")
    table.accept(person, **sheet)
    return person


def editor(table):
    own_campaign(table, "spend-xp")
    return gm_page(table, "game_editor")


def riposte(table):
    return editor(table).follow("Edit Talents").press("Edit Riposte")


def with_draft(table):
    return editor(table).follow("Add a balance").press("Keep in", name="Gold")


def first_invitation(table):
    return table.gm.open("/campaigns/new/").press("Start", name="Two", game="ron-d6"), "Invite players"


def rolling(table):
    form = own_campaign(table, "four-color-hack", xp=9).page("roll", "level_up")
    return form, "Roll the dice", {"level_up.d8": "body", "level_up.twice": "DEX"}


def own_line(table):
    page = table.player.page("own_lines")
    return page, "Save the lines", {page.soup.select_one("[name^=line-]")["name"]: "Rifles, mostly."}


def row_form(table):
    return gm_page(table.stock_library(), "library").follow("Edit Patron")


def with_counter(table):
    return gm_page(table, "counters").press("Add to every sheet", name="Luck")


def with_gear(table):
    return table.player.page("character").follow("Add gear").press("Add to the list", name="Rope")


def black_joker(table):
    own_campaign(table, "c22", deck=["BJ", "RJ"]).roll("Strength", 1)
    return gm_page(table, "screen"), "Confirm"


def holding_a_card(table):
    person = own_campaign(table, "c22", deck=["2C", "JH", "BJ", "RJ"])
    person.roll("Strength", 2, 1)
    return person.page("character"), "Discard the Jack of hearts"


def heist(table):
    """Move the table to a game with rolls, resets and crews, and return a sheet in it."""
    house = read_game_file(HEIST).game
    table.id = start_campaign(gm=table.gm.user, name="Two", game="custom", house=house).pk
    person = table.seat("nell")
    return person.open(table.accept(person))


def stressed(table):
    return heist(table).press("Stress, box 2")


def party_reset(table):
    stressed(table)
    return gm_page(table, "screen"), "Rest for the party"


def reset_several(table):
    stressed(table)
    return table.gm.open(f"{table.url('reset_several')}?reset=Rest"), "Rest for those ticked"


def new_crew(table, view):
    heist(table)
    return gm_page(table, view, field_key("Crew"))


def crews_players(table):
    details = new_crew(table, "new_shared_sheet").press("Add to the party", name="Crows").follow("Details")
    return details, "Save the players", {"players": table.gm.user.pk}


def party_page(table, name):
    fill_party_things(table)
    return gm_page(table, name)


# By route. A route with several forms, or with buttons that do different things, has a scene for each.
FORMS = {
    "admin/": [in_admin],
    CAMPAIGN + "schedule/new/": [
        lambda table: (plan_form(table), "Plan it", {"starts_at": typed(evening(7)), "weeks_apart": "1"})
    ],
    CAMPAIGN + "schedule/<id:planned_id>/edit/": [
        lambda table: (table.gm.open(plan(table)).follow("Edit"), "Save", {"place": "The pub"})
    ],
    CAMPAIGN + "schedule/<id:planned_id>/cancel/": [
        lambda table: (table.gm.open(plan(table)).follow("Cancel it"), "Cancel it")
    ],
    CAMPAIGN + "schedule/<id:planned_id>/arrange/": [
        lambda table: (table.gm.open(plan(table, 7, 8)), "Choose")
    ],
    CAMPAIGN + "schedule/<id:planned_id>/answer/": [lambda table: (table.player.open(plan(table)), "Yes")],
    "welcome/<token>/": [
        lambda _: (Visitor().open(owner_path()), "Create the owner", NEW_ACCOUNT),
    ],
    "join/<slug:token>/": [
        lambda table: (Visitor().open(invitation(table)), "Sign up and join", NEW_ACCOUNT),
        lambda table: (Person("nell").open(invitation(table)), "Join the campaign"),
    ],
    "accounts/": [lambda table: (table.player.open("/accounts/"), "Save name", {"name": "Patience"})],
    "accounts/login/": [lambda _: (Visitor().open("/"), "Sign in", {"login": "pat", "password": PASSWORD})],
    "accounts/logout/": [
        lambda table: (table.player.open("/accounts/"), "Sign out"),
        lambda table: (table.player.open(owner_path()), "Sign out"),
    ],
    "accounts/signup/": [lambda _: (Visitor().open("/accounts/signup/"), "Sign up", NEW_ACCOUNT)],
    "accounts/reauthenticate/": [
        lambda table: (table.player.open("/accounts/reauthenticate/"), "", {"password": PASSWORD})
    ],
    "accounts/time-zone/": [
        lambda table: (table.player.open("/accounts/time-zone/"), "Save", {"time_zone": "Asia/Tokyo"})
    ],
    "accounts/email/": [
        lambda table: (
            table.player.open("/accounts/email/"),
            "",
            {"email": "p@example.org", "password": PASSWORD},
        )
    ],
    "accounts/password/change/": [
        lambda table: (
            table.player.open("/accounts/password/change/"),
            "",
            {"oldpassword": PASSWORD, "password1": "another long one", "password2": "another long one"},
        )
    ],
    "accounts/password/reset/": [forgotten_password],
    "accounts/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": [
        lambda table: (
            Visitor().open(reset_path(table.other.user)),
            "",
            {"password1": "another long one", "password2": "another long one"},
        )
    ],
    "accounts/calendar/on/": [lambda table: (table.player.open("/accounts/calendar/"), "Get my calendar")],
    "accounts/calendar/renew/": [lambda table: (calendar(table), "Renew")],
    "accounts/calendar/off/": [lambda table: (calendar(table), "Switch it off")],
    "accounts/delete/": [
        lambda table: (table.player.open("/accounts/delete/"), "Delete", {"password": PASSWORD})
    ],
    "accounts/tokens/": [
        lambda table: (table.player.open("/accounts/tokens/"), "Make the token", {"name": "Bot"})
    ],
    "accounts/tokens/<id:token_id>/revoke/": [with_token],
    "campaigns/new/": [
        lambda table: (
            table.gm.open("/campaigns/new/"),
            "Start the campaign",
            {"name": "Two", "game": "ron-d6"},
        )
    ],
    CAMPAIGN + "settings/picture/": [
        lambda table: (with_picture(table), "Go back to the game's picture", {})
    ],
    CAMPAIGN + "settings/": [
        lambda table: (gm_page(table, "settings"), "Save", {"house.attribute_pips": "2"})
    ],
    CAMPAIGN + "library/new/": [
        lambda table: (gm_page(table, "new_library_row"), "Add to the library", {"name": "Luck"})
    ],
    CAMPAIGN + "library/<id:row_id>/": [lambda table: (row_form(table), "Save", {"points": "2"})],
    CAMPAIGN + "library/<id:row_id>/delete/": [lambda table: (row_form(table), "Delete Patron")],
    CAMPAIGN + "library/write-ins/": [
        lambda table: (gm_page(table, "library"), "Save these", {"policy-talent": "no"})
    ],
    CAMPAIGN + "library/import/": [
        lambda table: (
            gm_page(table, "import_library").press("Preview", text="kind,name\ntalent,Luck"),
            "Import",
        )
    ],
    CAMPAIGN + "game/": [
        lambda table: (with_draft(table), "Discard every change"),
        lambda table: (editor(table), "Arrange the sheet"),
    ],
    CAMPAIGN + "game/review/": [lambda table: (with_draft(table).follow("Review and save"), "Save the game")],
    CAMPAIGN + "game/text/": [
        lambda table: (editor(table).follow("Edit as text"), "Keep", {"text": "title = 'Ours'"})
    ],
    CAMPAIGN + "game/table/": [
        lambda table: (editor(table).follow("Add a class"), "Keep in", {"name": "Bard"})
    ],
    CAMPAIGN + "game/parts/<slug:section>/": [
        lambda table: (editor(table).follow("Add a balance"), "Keep in", {"name": "Gold"}),
        lambda table: (editor(table).follow("Add a check"), "Keep in", {"requires": "Might > 0"}),
        lambda table: (editor(table).follow("Edit Talents"), "Move it up"),
        lambda table: (editor(table).follow("Edit Talents"), "Remove Talents"),
        lambda table: (riposte(table), "Keep in", {"name": "Parry", "description": "Turn a blade."}),
        lambda table: (riposte(table), "Remove Riposte"),
    ],
    CHARACTER + "texts/": [
        lambda table: (own_campaign(table, "spend-xp").page("texts"), "Save", {"ambition": "Rest"})
    ],
    CHARACTER + "own-lines/": [own_line],
    CAMPAIGN + "discord/": [lambda table: (gm_page(table, "discord"), "", {"url": WEBHOOK})],
    CAMPAIGN + "discord/test/": [lambda table: (discord(table), "Send a test")],
    CAMPAIGN + "discord/disconnect/": [lambda table: (discord(table), "Disconnect")],
    CAMPAIGN + "seats/<id:seat_id>/role/": [
        lambda table: (gm_page(table, "people"), "Make GM: pat"),
        stepping_down,
    ],
    CAMPAIGN + "seats/<id:seat_id>/vacate/": [
        lambda table: (gm_page(table, "people").follow("Remove pat"), "Remove pat"),
        lambda table: (table.player.open(table.url("people")).follow("Leave"), "Leave"),
    ],
    CAMPAIGN + "invitations/": [
        lambda table: (gm_page(table, "people"), "Make an invitation"),
        first_invitation,
    ],
    CAMPAIGN + "invitations/<id:invitation_id>/revoke/": [
        lambda table: (gm_page(table, "invitation", invitation(table).pk), "Revoke")
    ],
    CAMPAIGN + "characters/new/": [
        lambda table: (table.other.open(table.url("new_character")), "Begin", {"name": "Oru"})
    ],
    CAMPAIGN + "shared-sheets/<kind_key>/new/": [
        lambda table: (new_crew(table, "new_shared_sheet"), "Add to the party", {"name": "Crows"})
    ],
    CAMPAIGN + "shared-sheets/<kind_key>/from-paper/": [
        lambda table: (new_crew(table, "paper_shared_sheet"), "Add to the party", {"name": "Crows"})
    ],
    CHARACTER + "create/stages/<slug:stage_key>/": [
        lambda table: (table.other.begin(), "Next", {"sheet.attributes.Agility": "3D"})
    ],
    CHARACTER + "create/review/": [lambda table: (table.other.begin().press("Review"), "Send to the GM")],
    CAMPAIGN + "characters/from-paper/": [
        lambda table: (gm_page(table, "paper_character"), "Add to the party", {"name": "Oru"})
    ],
    CAMPAIGN + "characters/import/": [
        lambda table: (gm_page(table, "import_character"), "Import", {"name": "Oru", "text": FILE.decode()})
    ],
    CAMPAIGN + "archive/": [lambda table: (gm_page(table, "archive"), "Archive the campaign")],
    CAMPAIGN + "delete/": [
        lambda table: (gm_page(table, "delete_campaign"), "Delete", {"name": "The Cinder Run"})
    ],
    CAMPAIGN + "award/<slug:type_name>/": [
        lambda table: (gm_page(table, "award", "award_points"), "Award", {"award_points.points": "1"}),
        lambda table: (table.gm.open(own_campaign(table, "fallen-empire").character), "Hold"),
    ],
    CAMPAIGN + "close-out/<id:planned_id>/": [
        lambda table: (
            gm_page(table, "close_out_planned", plan(table).pk).press("Preview", title="Ash"),
            "Record it",
        )
    ],
    CAMPAIGN + "close-out/": [
        lambda table: (gm_page(table, "close_out").press("Preview", title="Ash"), "Record it")
    ],
    CAMPAIGN + "journal/<int:number>/edit/": [
        lambda table: (journal(table).follow("Edit"), "Save", {"recap": "Ash."}),
        renumbering_a_recap,
    ],
    CAMPAIGN + "journal/<int:number>/catch-up/": [catching_up],
    CAMPAIGN + "journal/<int:number>/mend/": [
        lambda table: (journal(table).follow("Mend").press("Preview", {"party.points": "1"}), "Record it")
    ],
    CAMPAIGN + "journal/<int:number>/account/": [
        lambda table: (journal(table).follow("Add your own account"), "Save", {"text": "I ran."})
    ],
    CAMPAIGN + "journal/accounts/<id:recollection_id>/remove/": [removing_an_account],
    CAMPAIGN + "journal/earlier/": [
        lambda table: (gm_page(played_before(table), "add_earlier_game_session"), "Add it", {"title": "Ash"})
    ],
    CAMPAIGN + "past/": [lambda table: (gm_page(table, "past"), "Save", {"earlier_game_session_count": "3"})],
    CAMPAIGN + "past/log/": [lambda table: (preview_log(table, LOG), "Add 1 line")],
    CHARACTER + "log/remove/": [lambda table: (add_log(table, LOG), "Remove the lines")],
    CAMPAIGN + "journal/<int:number>/undo/": [
        lambda table: (journal(table).follow("Undo"), "Undo", {"reason": "Too soon."})
    ],
    CHARACTER + "history/<int:number>/story/": [
        lambda table: (
            applied(table).follow("History").follow("Add the story"),
            "Save",
            {"story": "Practice."},
        )
    ],
    CHARACTER + "starting-sheet/": [
        lambda table: (table.other.open(table.other.bring()).follow("Edit the sheet"), "Send to the GM"),
        lambda table: (rejected_import(table), "Send it again"),
        lambda table: (sent_from_stages(table).follow("Edit the sheet"), "Go back to the stages"),
    ],
    CHARACTER + "details/": [
        lambda table: (table.player.page("character_details"), "Save", {"notes": "Rope."})
    ],
    CHARACTER + "retire/": [lambda table: (table.player.page("character_details"), "Retire")],
    CHARACTER + "delete/": [
        lambda table: (gm_on_character(table, "delete_character"), "Delete", {"name": "Vesna"})
    ],
    CHARACTER + "level-up/": [
        lambda table: (begin_advancement(table), "+1 pip: Agility"),
        lambda table: (begin_advancement(table), "Add this talent", {"gain_talent.name": "Patron"}),
        lambda table: (complete_form(table), "Take back: Raise Dodge"),
        lambda table: (complete_form(table), "Start over"),
        lambda table: (complete_form(table), "Apply now", {"story": "Practice."}),
        lambda table: (with_talent(table), "Send to the GM", {"story": "She owes me."}),
    ],
    CHARACTER + "take/": [
        lambda table: (table.player.page("character"), "Spend 1"),
        stale_tap,
        lambda table: (own_campaign(table, "c22").page("character"), "I drew the Black Joker"),
        lambda table: (own_campaign(table, "fallen-empire").page("character").follow("Physical"), "Buy for"),
    ],
    CHARACTER + "correct/": [
        lambda table: (
            gm_on_character(table, "correct").press("Review", {"sheet.character_points": "9"}),
            "Apply the correction",
            {"story": "A typo."},
        )
    ],
    CHARACTER + "roll/<slug:type_name>/": [rolling],
    CHARACTER + "history/<int:number>/undo/": [
        lambda table: (applied(table).follow("Take it back"), "Take it back")
    ],
    CHARACTER + "history/<int:number>/pick-again/": [
        lambda table: (undone(table).page("character"), "Work on these picks again"),
        lambda table: (undone(table).page("history"), "Work on these picks again"),
    ],
    CAMPAIGN + "rolls/": [
        lambda table: (gm_page(table, "rolls"), "Roll", {"formula": "2d6", "is_secret": "on"})
    ],
    CAMPAIGN + "discord/rolls/": [lambda table: (discord(table), "Send rolls too")],
    CAMPAIGN + "counters/": [
        lambda table: (gm_page(table, "counters"), "Add to every sheet", {"name": "Luck"}),
        lambda table: (with_counter(table), "Save", {"name": "Fortune"}),
        lambda table: (with_counter(table), "Remove"),
    ],
    CAMPAIGN + "clocks/": [
        lambda table: (gm_page(table, "clocks"), "Add to the campaign", {"name": "Doom"}),
        lambda table: (party_page(table, "clocks"), "Move up: Seals"),
        lambda table: (party_page(table, "clocks"), "Remove Seals"),
    ],
    CAMPAIGN + "pages/new/": [lambda table: (gm_page(table, "new_page"), "Save", {"title": "Old Marta"})],
    CAMPAIGN + "pages/deleted/<uuid:page_key>/": [lambda table: (deleted_page(table), "Bring it back")],
    CAMPAIGN + "pages/deleted/<uuid:page_key>/erase/": [
        lambda table: (deleted_page(table), "Delete it for good")
    ],
    PAGE + "edit/": [lambda table: (write(table.gm).follow("Edit"), "Save", {"text": "She lies."})],
    PAGE + "reveal/": [
        lambda table: (write(table.gm, is_secret="on"), "Reveal the page"),
        lambda table: (write(table.gm, secret_text="She lies."), "Reveal the secret part"),
    ],
    PAGE + "hide/": [lambda table: (write(table.gm), "Make it secret")],
    PAGE + "versions/<uuid:version_key>/": [
        lambda table: (first_version(edit(write(table.gm), text="She lies.")), "Bring this version back")
    ],
    PAGE + "delete/": [lambda table: (write(table.gm).follow("Edit"), "Delete the page")],
    CAMPAIGN + "clocks/tick/": [lambda table: (party_page(table, "campaign"), "Betrayal: add")],
    CAMPAIGN + "stash/gear/": [
        lambda table: (gm_page(table, "stash").follow("Add gear"), "Add to the list", {"name": "Gold"}),
        lambda table: (party_page(table, "stash").follow("Knife"), "Hand to Vesna: Knife"),
    ],
    CAMPAIGN + "reset/": [party_reset],
    CAMPAIGN + "reset/several/": [reset_several],
    CAMPAIGN + "reset/undo/": [lambda table: (stressed(table).press("Rest"), "Undo")],
    CHARACTER + "reset/": [lambda table: (stressed(table), "Rest")],
    CHARACTER + "mark/copies/": [lambda table: (heist(table), "Add another Project", {"name": "Raft"})],
    CAMPAIGN + "screen/confirm/<id:proposal_id>/": [black_joker],
    CHARACTER + "dice/": [
        lambda table: (table.player.page("character"), "Roll Agility"),
        lambda table: (table.player.page("character"), "Roll it", {"formula": "2d6"}),
        lambda table: (table.player.page("character").press("Roll Agility"), "Spend a Character Point"),
        lambda table: (own_campaign(table, "fallen-empire").page("character").press("Roll Mental"), "Buy it"),
        lambda table: (own_campaign(table, "c22").page("character"), "Shuffle"),
        lambda table: (heist(table).press("Roll Gamble"), "XP +1"),
        lambda table: (heist(table), "Mark XP"),
    ],
    CHARACTER + "discard/": [holding_a_card],
    CHARACTER + "gear/": [
        lambda table: (
            table.player.page("character").follow("Add gear"),
            "Add to the list",
            {"name": "Rope"},
        ),
        lambda table: (with_gear(table), "Rope: one more"),
        lambda table: (with_gear(table).follow("Rope"), "Save Rope", {"note": "Frayed."}),
        lambda table: (with_gear(table).follow("Rope"), "Remove Rope"),
        lambda table: (with_gear(table).follow("Rope"), "Put in the stash: Rope"),
    ],
    CHARACTER + "notes/": [
        lambda table: (
            table.player.page("character").follow("Write notes"),
            "Save the notes",
            {"notes": "Run."},
        )
    ],
    CHARACTER + "mark/": [lambda table: (table.player.page("character"), "Fate Points: add")],
    CHARACTER + "player/": [
        lambda table: (
            gm_on_character(table, "character_details"),
            "Hand over",
            {"player": table.other.user.pk},
        ),
        crews_players,
    ],
    CHARACTER + "goal/edit/": [
        lambda table: (
            table.player.page("edit_goal").press("Show the route", {"sheet.attributes.Agility": "4D"}),
            "Keep this goal",
        ),
        lambda table: (own_campaign(table, "spend-xp").page("goal"), "Pin: "),
    ],
    CHARACTER + "goal/follow/": [
        lambda table: (goal(table), "Take the next steps"),
        lambda table: (wish(table), "Pick: "),
    ],
    CHARACTER + "goal/drop/": [
        lambda table: (goal(table), "Drop it"),
        lambda table: (wish(table), "Clear: "),
    ],
    CHARACTER + "share/": [lambda table: (table.player.page("exports"), "Make a")],
    CHARACTER + "share/revoke/": [shared],
    "queue/approve/": [two_in_queue],
    PROPOSAL + "ask/": [lambda table: (table.gm.open(proposal(table)), "Return with", {"text": "Why?"})],
    PROPOSAL + "claim/": [lambda table: (with_two_gms(table), "Claim")],
    PROPOSAL + "release/": [lambda table: (with_two_gms(table).press("Claim"), "Release")],
    PROPOSAL + "comment/": [lambda table: (table.gm.open(proposal(table)), "Comment", {"text": "Hm."})],
    PROPOSAL + "accept/": [
        lambda table: (table.player.open(counter(table, proposal(table))), "Accept the offer")
    ],
    PROPOSAL + "revise/": [
        lambda table: (
            table.player.open(proposal(table)).follow("Change it"),
            "Send to the GM",
            {"story": "No."},
        )
    ],
    PROPOSAL + "approve/": [
        lambda table: (table.gm.open(proposal(table)), "Approve", {"text": "Well earned."}),
        lambda table: (table.gm.open(proposal(table)), "Approve, and add to the library"),
    ],
    PROPOSAL + "reject/": [lambda table: (table.gm.open(proposal(table)), "Reject", {"reason": "Not yet."})],
    PROPOSAL + "withdraw/": [lambda table: (table.player.open(proposal(table)), "Withdraw")],
    PROPOSAL + "send-again/": [lambda table: (table.player.open(returned(table)), "Send my proposal again")],
    PROPOSAL + "pick-again/": [
        lambda table: (table.player.open(table.gm.reject(proposal(table))), "Work on these picks again")
    ],
}

# Routes that take a POST, but for which an ordinary site shows no form.
WITHOUT_FORM = {
    "demo/": "Only a demo has it, and it signs in as the sign-in form does.",
    "accounts/login/code/confirm/": "Signing in by code is off.",
    "accounts/reauthenticate/code/": "Signing in by code is off.",
    "accounts/reauthenticate/code/confirm/": "Signing in by code is off.",
    r"accounts/^confirm-email/(?P<key>[-:\w]+)/$": "Addresses aren't verified.",
    "accounts/password/set/": "Every account has a password.",
}
