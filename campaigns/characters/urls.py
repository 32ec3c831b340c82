from django.urls import include, path

from campaigns.characters.views import details, history, sheets, starting

of_a_character = [
    path("", sheets.sheet, name="character"),
    path("history/", history.history, name="history"),
    path("history/<int:number>/story/", history.mend_story, name="mend_story"),
    path("starting-sheet/", starting.edit_start, name="edit_start"),
    path("details/", details.details, name="character_details"),
    path("retire/", details.retire, name="retire"),
    path("discard/", details.discard, name="discard"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/characters/new/", starting.new_character, name="new_character"),
    path(
        "campaigns/<int:campaign_id>/characters/from-paper/",
        starting.new_character,
        {"from_paper": True},
        name="paper_character",
    ),
    path("characters/<int:character_id>/", include(of_a_character)),
]
