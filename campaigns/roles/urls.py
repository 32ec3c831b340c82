from django.urls import path

from campaigns.roles.views import account, membership, roles

urlpatterns = [
    path("accounts/", account.account, name="account"),
    path("join/<slug:token>/", membership.join, name="join"),
    path("campaigns/<id:campaign_id>/seats/<id:seat_id>/vacate/", membership.remove_seat, name="remove_seat"),
    path("campaigns/<id:campaign_id>/seats/<id:seat_id>/role/", roles.set_role, name="change_role"),
    path("characters/<id:character_id>/player/", roles.change_player, name="change_player"),
]
