from django.urls import include, path

from campaigns.campaign.views import campaigns, game_sessions, invitations, picture, seats

campaign_patterns = [
    path("journal/<int:number>/edit/", game_sessions.edit, name="edit_game_session"),
    path("rules/", campaigns.house_rules, name="house_rules"),
    path("picture/", picture.picture, name="campaign_picture"),
    path("settings/picture/", picture.change_picture, name="change_picture"),
    path("people/", seats.people, name="people"),
    path("invitations/", invitations.invite, name="invite"),
    path("invitations/<id:invitation_id>/", invitations.show, name="invitation"),
    path("invitations/<id:invitation_id>/revoke/", invitations.revoke, name="revoke"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(campaign_patterns)),
]
