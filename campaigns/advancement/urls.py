from django.urls import path

from campaigns.advancement.views import awards, corrections, level_up, rolls, take

urlpatterns = [
    path("characters/<int:character_id>/level-up/", level_up.level_up, name="level_up"),
    path("characters/<int:character_id>/take/", take.take, name="take"),
    path("characters/<int:character_id>/roll/<slug:step_key>/", rolls.choose, name="roll"),
    path("characters/<int:character_id>/history/<int:number>/dice/", rolls.rolled, name="rolled"),
    path("characters/<int:character_id>/correct/", corrections.correct, name="correct"),
    path("campaigns/<int:campaign_id>/award/<slug:step_key>/", awards.award, name="award"),
]
