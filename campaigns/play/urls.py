from django.urls import path

from campaigns.play.views import counters, gear, log, marks, resets, rolls, writing

urlpatterns = [
    path("campaigns/<id:campaign_id>/rolls/", log.rolls, name="rolls"),
    path("campaigns/<id:campaign_id>/rolls/<id:roll_id>/", log.logged_roll, name="logged_roll"),
    path("campaigns/<id:campaign_id>/counters/", counters.counters, name="counters"),
    path("campaigns/<id:campaign_id>/reset/", resets.party_reset, name="party_reset"),
    path("campaigns/<id:campaign_id>/reset/several/", resets.reset_several, name="reset_several"),
    path("campaigns/<id:campaign_id>/reset/undo/", resets.undo, name="undo_reset"),
    path("characters/<id:character_id>/dice/", rolls.dice, name="dice"),
    path("characters/<id:character_id>/discard/", rolls.discard, name="discard"),
    path("characters/<id:character_id>/mark/", marks.mark, name="mark"),
    path("characters/<id:character_id>/mark/copies/", marks.copies, name="mark_copies"),
    path("characters/<id:character_id>/reset/", resets.reset, name="reset"),
    path("characters/<id:character_id>/gear/", gear.gear, name="gear"),
    path("characters/<id:character_id>/notes/", writing.notes, name="notes"),
    path("characters/<id:character_id>/texts/", writing.texts, name="texts"),
]
