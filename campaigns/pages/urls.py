from django.urls import path

from campaigns.pages.views import events, home, journal, party, past, screen, settings, sheet

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/<id:campaign_id>/", party.party, name="campaign"),
    path("campaigns/<id:campaign_id>/journal/", journal.journal, name="journal"),
    path("campaigns/<id:campaign_id>/journal/<int:number>/", journal.game_session, name="game_session"),
    path(
        "campaigns/<id:campaign_id>/journal/earlier/", past.add_game_session, name="add_earlier_game_session"
    ),
    path("campaigns/<id:campaign_id>/past/", past.past, name="past"),
    path("campaigns/<id:campaign_id>/settings/", settings.settings, name="settings"),
    path("campaigns/<id:campaign_id>/screen/", screen.screen, name="screen"),
    path(
        "campaigns/<id:campaign_id>/screen/confirm/<id:proposal_id>/", screen.confirm, name="confirm_earned"
    ),
    path("pulse/events/", events.events, name="events"),
    path("characters/<id:character_id>/", sheet.sheet, name="character"),
]
