from django.urls import include, path

from campaigns.characters.views import details, files, history, sheets, starting

of_a_character = [
    path("", sheets.sheet, name="character"),
    path("history/", history.history, name="history"),
    path("history/<int:number>/story/", history.mend_story, name="mend_story"),
    path("history/<int:number>/", history.sheet_at_entry, name="sheet_at_entry"),
    path("at-game-session/<int:number>/", history.sheet_at_game_session, name="sheet_at_game_session"),
    path("export/", files.export_character, name="export_character"),
    path("mark/", sheets.mark, name="mark"),
    path("portrait/", details.portrait, name="portrait"),
    path("player/", details.change_player, name="change_player"),
    path("starting-sheet/", starting.edit_start, name="edit_start"),
    path("details/", details.details, name="character_details"),
    path("retire/", details.retire, name="retire"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/characters/new/", starting.new_character, name="new_character"),
    path(
        "campaigns/<id:campaign_id>/characters/from-paper/",
        starting.new_character,
        {"from_paper": True},
        name="paper_character",
    ),
    path("campaigns/<id:campaign_id>/characters/import/", files.import_character, name="import_character"),
    path("campaigns/<id:campaign_id>/export/", files.export_campaign, name="export_campaign"),
    path("characters/<id:character_id>/", include(of_a_character)),
]
