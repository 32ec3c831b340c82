from django.urls import path

from campaigns.membership.views import joining, roles

urlpatterns = [
    path("join/<slug:token>/", joining.join, name="join"),
    path("campaigns/<id:campaign_id>/seats/<id:seat_id>/vacate/", joining.remove_seat, name="remove_seat"),
    path("campaigns/<id:campaign_id>/seats/<id:seat_id>/role/", roles.set_role, name="change_role"),
    path("characters/<id:character_id>/player/", roles.change_player, name="change_player"),
]
