"""Helpers that fill a campaign with data, and search the whole database for what is left of it."""

from uuid import uuid4

from django.apps import apps

from campaigns.advancement.undo import undo
from campaigns.approvals import negotiation
from campaigns.campaign.operations import set_picture
from campaigns.characters.operations import edit_details
from campaigns.common.pictures import to_webp
from campaigns.notices.models import Webhook
from campaigns.play.gear import add_gear
from campaigns.play.typed_rolls import roll_formula
from campaigns.transfer.exporting import character_file, to_json_text
from campaigns.transfer.importing import import_character
from campaigns.transfer.sharing import share
from campaigns.wiki.operations import add_page, edit_page
from tests.api.script import Script
from tests.party.heist import fill_party_things
from tests.past.scenes import add_log
from tests.schedule.evenings import fill_schedule
from tests.server import ROOT
from tests.steps import step, talent_advancement

PORTRAIT = ROOT / "tests" / "inputs" / "tall-portrait.png"


def play(table):
    """Put a row in nearly every database table. Return the player's waiting proposal."""
    Webhook.objects.create(
        campaign=table.campaign, url="https://discord.com/api/webhooks/1/unsent", posts_rolls=True
    )
    player, gm = table.player, table.gm
    table.stock_library()
    table.close_out(party__points="2").follow("Mend").press("Preview", {"party.points": "1"}).press(
        "Record it"
    )
    player.open(table.url("write_recollection", 1)).press("Save", text="I kept watch.")
    add_log(table, f"Character,Points,What for\n{player.character},4,The marsh")
    award = gm.award(player.character, step("award_points", points=2))
    undo(undos={player.character: [award.number]}, author=gm.user, reason="A typo.", idempotency_key=uuid4())
    edit_details(
        character=player.character, actor=player.user, edits={}, portrait=to_webp(PORTRAIT.read_bytes())
    )
    set_picture(campaign=table.campaign, gm=gm.user, webp=to_webp(PORTRAIT.read_bytes()))
    add_gear(character=player.character, actor=player.user, name="Rope")
    fill_party_things(table)
    page = add_page(
        campaign=table.campaign, author=player.user, title="The Marsh", text="Wet.", picture=b"RIFF"
    )
    edit_page(page=page, actor=gm.user, edits={}, picture=b"RIFF, redrawn", seen_picture=page.picture_version)
    fill_schedule(table)
    player.roll("Agility")
    roll_formula(campaign=table.campaign, actor=player.user, formula="2d6")
    share(character=player.character, actor=player.user)
    assert Script.of(gm).award(player.character, step("award_points", points=1)).status == 200
    assert Script.of(player).submit(player.character, *talent_advancement(), story="Luck.").status == 200
    proposal = player.character.proposals.get(status="waiting")
    negotiation.comment(proposal=proposal, author=player.user, text="Please?")
    negotiation.comment(proposal=proposal, author=gm.user, text="Let me think.")
    return proposal


def import_copy(person, name):
    """Export the person's character, import it under `name`, and return the accepted copy."""
    data = to_json_text(character_file(person.character)).encode()
    campaign = person.table.campaign
    proposal = import_character(
        campaign=campaign, actor=person.user, data=data, idempotency_key=uuid4(), name=name
    )
    return person.table.gm.approve(proposal).character


def _all_rows():
    """Return every model's rows, apart from Django's sessions."""
    models = [
        each for each in apps.get_models(include_auto_created=True) if each._meta.app_label != "sessions"
    ]
    return {model._meta.label: list(model.objects.order_by("pk").values()) for model in models}


def rows():
    """Return every model's rows but rate limit counts and receipts, which even a refused request changes."""
    return {label: stored for label, stored in _all_rows().items() if not label.startswith("common.")}


def tables_with(text):
    return {label for label, stored in _all_rows().items() if text in str(stored)}
