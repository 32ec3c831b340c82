"""A table that has been played at, and a search of the whole database for what is left of it."""

from uuid import uuid4

from django.apps import apps

from campaigns.advancement.undo import undo
from campaigns.approvals import negotiation
from campaigns.characters.portraits import set_portrait
from campaigns.notices.models import Webhook
from campaigns.transfer.exporting import character_file, to_json_text
from campaigns.transfer.importing import import_character
from campaigns.transfer.sharing import share
from tests.api.script import Script
from tests.steps import step, talent_advancement


def play(table):
    """Leave a row in nearly every table. Returns the player's proposal, which still waits."""
    Webhook.objects.create(campaign=table.campaign, url="https://discord.com/api/webhooks/1/unsent")
    player, gm = table.player, table.gm
    table.close_out()
    award = gm.award(player.character, step("award_points", points=2))
    undo(undos={player.character: [award.number]}, author=gm.user, reason="A slip.", idempotency_key=uuid4())
    set_portrait(character=player.character, actor=player.user, webp=b"RIFF")
    share(character=player.character, actor=player.user)
    assert Script.of(gm).award(player.character, step("award_points", points=1)).status == 200
    assert Script.of(player).submit(player.character, *talent_advancement(), story="Luck.").status == 200
    proposal = player.character.proposals.get(status="waiting")
    negotiation.comment(proposal=proposal, author=player.user, text="Please?")
    negotiation.comment(proposal=proposal, author=gm.user, text="Let me think.")
    return proposal


def import_copy(person, name):
    """Their character comes in again from its own file, and is accepted."""
    data = to_json_text(character_file(person.character)).encode()
    campaign = person.table.campaign
    proposal = import_character(
        campaign=campaign, actor=person.user, data=data, idempotency_key=uuid4(), name=name
    )
    return person.table.gm.approve(proposal).character


def _all_rows():
    """Everything stored, apart from sign-ins."""
    models = [
        each for each in apps.get_models(include_auto_created=True) if each._meta.app_label != "sessions"
    ]
    return {model._meta.label: list(model.objects.order_by("pk").values()) for model in models}


def rows():
    """Without the rate limits' counts, which count even a refused request and belong to no campaign."""
    return {label: stored for label, stored in _all_rows().items() if label != "common.RateLimitCount"}


def tables_with(text):
    return {label for label, stored in _all_rows().items() if text in str(stored)}
