from django.urls import path

from campaigns.pages.views import home, journal, party, settings, sheet

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/<id:campaign_id>/", party.party, name="campaign"),
    path("campaigns/<id:campaign_id>/journal/", journal.journal, name="journal"),
    path("campaigns/<id:campaign_id>/journal/<int:number>/", journal.game_session, name="game_session"),
    path("campaigns/<id:campaign_id>/settings/", settings.settings, name="settings"),
    path("characters/<id:character_id>/", sheet.sheet, name="character"),
]
