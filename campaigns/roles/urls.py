from django.urls import path

from campaigns.roles import views

urlpatterns = [
    path("campaigns/<id:campaign_id>/seats/<id:seat_id>/role/", views.set_role, name="change_role"),
    path("characters/<id:character_id>/player/", views.change_player, name="change_player"),
]
