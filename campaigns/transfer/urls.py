from django.urls import include, path

from campaigns.transfer.views import exports, files, library, logs, share_links

character_patterns = [
    path("export/", files.export_character, name="export_character"),
    # The Share tab keeps the address that it was released with.
    path("handouts/", exports.exports, name="exports"),
    path("history.csv", exports.history_csv, name="history_csv"),
    path("log/remove/", logs.remove_log, name="remove_log"),
    path("share/", exports.share, name="share"),
    path("share/revoke/", exports.revoke_share, name="revoke_share"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/characters/import/", files.import_character, name="import_character"),
    path("campaigns/<id:campaign_id>/past/log/", logs.import_log, name="import_log"),
    path("campaigns/<id:campaign_id>/library/import/", library.import_library, name="import_library"),
    path("campaigns/<id:campaign_id>/library.csv", library.download, name="library_csv"),
    path("campaigns/<id:campaign_id>/export/", files.export_campaign, name="export_campaign"),
    path("campaigns/<id:campaign_id>/print/", exports.print_party, name="print_party"),
    path("characters/<id:character_id>/", include(character_patterns)),
    path("shared/<slug:share_token>/", share_links.sheet, name="share_link"),
    path("shared/<slug:share_token>/credits/", share_links.game_credits, name="share_link_credits"),
    path("shared/<slug:share_token>/portrait/", share_links.portrait, name="share_link_portrait"),
]
