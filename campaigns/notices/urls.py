from django.urls import path

from campaigns.notices import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("campaigns/<id:campaign_id>/discord/", views.discord, name="discord"),
    path("campaigns/<id:campaign_id>/discord/test/", views.send_test, name="test_discord"),
    path("campaigns/<id:campaign_id>/discord/rolls/", views.choose_rolls, name="discord_rolls"),
    path("campaigns/<id:campaign_id>/discord/disconnect/", views.disconnect, name="disconnect_discord"),
]
