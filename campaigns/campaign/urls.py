from django.urls import include, path

from campaigns.campaign.views import campaigns, invitations, journal, seats, settings

in_a_campaign = [
    path("", campaigns.party, name="campaign"),
    path("journal/", journal.journal, name="journal"),
    path("journal/<int:number>/", journal.game_session, name="game_session"),
    path("journal/<int:number>/edit/", journal.edit, name="edit_game_session"),
    path("rules/", settings.house_rules, name="house_rules"),
    path("settings/", settings.settings, name="settings"),
    path("people/", seats.people, name="people"),
    path("seats/<id:seat_id>/role/", seats.change_role, name="change_role"),
    path("seats/<id:seat_id>/vacate/", seats.vacate, name="vacate"),
    path("invitations/", invitations.invite, name="invite"),
    path("invitations/<id:invitation_id>/", invitations.show, name="invitation"),
    path("invitations/<id:invitation_id>/revoke/", invitations.revoke, name="revoke"),
]

urlpatterns = [
    path("campaigns/new/", campaigns.start, name="start_campaign"),
    path("campaigns/<id:campaign_id>/", include(in_a_campaign)),
    path("join/<slug:token>/", invitations.join, name="join"),
]
