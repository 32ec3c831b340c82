from django.urls import include, path

from campaigns.advancement.views import awards, close_out, corrections, level_up, rolls, take, undo

character_patterns = [
    path("level-up/", level_up.level_up, name="level_up"),
    path("take/", take.take, name="take"),
    path("roll/<slug:type_name>/", rolls.choose, name="roll"),
    path("correct/", corrections.correct, name="correct"),
    path("history/<int:number>/dice/", rolls.rolled, name="rolled"),
    path("history/<int:number>/undo/", undo.entries, name="undo"),
    path("history/<int:number>/pick-again/", level_up.pick_undone_again, name="pick_undone_again"),
]

campaign_patterns = [
    path("award/<slug:type_name>/", awards.award, name="award"),
    path("close-out/", close_out.close, name="close_out"),
    path("close-out/<id:planned_id>/", close_out.close, name="close_out_planned"),
    path("journal/<int:number>/catch-up/", close_out.catch_up, name="catch_up"),
    path("journal/<int:number>/mend/", close_out.mend, name="mend_close_out"),
    path("journal/<int:number>/undo/", undo.close_out, name="undo_close_out"),
]

urlpatterns = [
    path("characters/<id:character_id>/", include(character_patterns)),
    path("campaigns/<id:campaign_id>/", include(campaign_patterns)),
    path("proposals/<id:proposal_id>/revise/", level_up.revise, name="revise"),
]
