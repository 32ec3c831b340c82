from django.urls import include, path

from campaigns.characters.views import details, history, item_notes

character_patterns = [
    path("history/", history.history, name="history"),
    path("history/<int:number>/story/", history.edit_story, name="edit_story"),
    path("history/<int:number>/", history.sheet_at_entry, name="sheet_at_entry"),
    path("at-game-session/<int:number>/", history.sheet_at_game_session, name="sheet_at_game_session"),
    path("portrait/", details.portrait, name="portrait"),
    path("details/", details.details, name="character_details"),
    path("descriptions/", item_notes.descriptions, name="descriptions"),
    path("own-lines/", item_notes.own_lines, name="own_lines"),
    path("retire/", details.retire, name="retire"),
]

urlpatterns = [path("characters/<id:character_id>/", include(character_patterns))]
