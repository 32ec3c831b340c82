from django.urls import include, path

from campaigns.characters.views import descriptions, details, history, own_lines

character_patterns = [
    path("history/", history.history, name="history"),
    path("history/<int:number>/story/", history.edit_story, name="edit_story"),
    path("history/<int:number>/", history.sheet_at_entry, name="sheet_at_entry"),
    path("at-game-session/<int:number>/", history.sheet_at_game_session, name="sheet_at_game_session"),
    path("portrait/", details.portrait, name="portrait"),
    path("details/", details.details, name="character_details"),
    path("descriptions/", descriptions.descriptions, name="descriptions"),
    path("own-lines/", own_lines.own_lines, name="own_lines"),
    path("retire/", details.retire, name="retire"),
]

urlpatterns = [path("characters/<id:character_id>/", include(character_patterns))]
