"""However a text is written, its folded copy follows. test_repeated_posts.py checks this for every form."""

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F

from campaigns.campaign.folded_text import FoldingModel, FoldingQuerySet, folded_fields
from campaigns.characters.models import Character
from campaigns.membership.operations import hand_over
from tests.deletion.traces import import_copy
from tests.search.folded import wrongly_folded
from tests.search.scenes import describe, found

pytestmark = pytest.mark.postgres


def test_every_model_with_a_folded_field_keeps_it_right():
    models = [model for model in apps.get_models() if folded_fields(model)]

    assert Character in models
    for model in models:
        assert issubclass(model, FoldingModel), model
        assert isinstance(model.objects.all(), FoldingQuerySet), model


def test_every_way_of_saving_a_row_folds_its_texts(table):
    vesna = table.player.character
    vesna.name, vesna.notes = "Véra", "Unsaved"
    vesna.save(update_fields=["name"])
    assert wrongly_folded() == []

    partly_loaded = Character.objects.only("description").get()
    partly_loaded.description = "Tall"
    partly_loaded.save()
    table.campaign.characters.update(texts={"Ambition": "Fame"})
    Character.objects.bulk_create([Character(campaign_id=table.id, name="Ørn", start_json={}, sheet_json={})])

    assert wrongly_folded() == []
    assert found(table.other, "vera tall fame") == ["Véra"]
    with pytest.raises(TypeError, match="can't be folded"):
        Character.objects.update(notes=F("description"))


def test_an_import_a_hand_over_and_a_renumbering_are_followed(table):
    table.close_out(gm_notes="Pay off #1.")
    describe(table.player.character, description="Scarred in #1.", notes="Owes Oru.")

    import_copy(table.player, "Twin")
    hand_over(character=table.player.character, gm=table.gm.user, player=table.other.user)
    table.gm.open(table.url("past")).press("Save", earlier_game_session_count="40")

    assert wrongly_folded() == []
    assert found(table.gm, "#41") == ["Twin", "Vesna", "#41 The Blockade"]
    assert found(table.other, "oru") == []


def test_a_copy_that_is_out_of_date_is_noticed(table):
    connection.cursor().execute("UPDATE characters_character SET notes = 'Changed'")

    assert wrongly_folded() == [("characters.Character", table.player.character.pk, "notes")]
