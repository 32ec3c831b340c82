from django.urls import include, path

from campaigns.handouts.views import handouts, shared

of_a_character = [
    path("handouts/", handouts.handouts, name="handouts"),
    path("history.csv", handouts.history_csv, name="history_csv"),
    path("share/", handouts.share, name="share"),
    path("share/revoke/", handouts.revoke_share, name="revoke_share"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/print/", handouts.print_party, name="print_party"),
    path("characters/<id:character_id>/", include(of_a_character)),
    path("shared/<slug:share_token>/", shared.sheet, name="shared_sheet"),
    path("shared/<slug:share_token>/portrait/", shared.portrait, name="shared_portrait"),
]
