from django.urls import include, path

from campaigns.game_editor.views import game_draft, parts, search, starters

campaign_patterns = [
    path("game/", game_draft.overview, name="game_editor"),
    path("game/review/", game_draft.review, name="review_game"),
    path("game/text/", game_draft.text, name="game_text"),
    path("game/parts/<slug:section>/", parts.part, name="game_part"),
    path("game/table/", parts.class_table, name="class_table"),
    path("game/search/", search.search, name="search_game"),
    path("game/names/", search.names, name="game_names"),
    path("game.toml", game_draft.download, name="game_file"),
]

urlpatterns = [
    path("campaigns/new/<slug:starter_slug>/", starters.starter, name="starter"),
    path("campaigns/<id:campaign_id>/", include(campaign_patterns)),
]
