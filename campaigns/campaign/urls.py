from django.urls import include, path

from campaigns.campaign.views import campaigns, people

campaign_patterns = [
    path("picture/", campaigns.picture, name="campaign_picture"),
    path("settings/picture/", campaigns.change_picture, name="change_picture"),
    path("people/", people.people, name="people"),
    path("invitations/", people.invite, name="invite"),
    path("invitations/<id:invitation_id>/", people.show_invitation, name="invitation"),
    path("invitations/<id:invitation_id>/revoke/", people.revoke, name="revoke"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(campaign_patterns)),
]
