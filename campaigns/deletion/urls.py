from django.urls import path

from campaigns.deletion.views import accounts, campaigns, characters

urlpatterns = [
    path("accounts/export/", accounts.export, name="export_account"),
    path("accounts/delete/", accounts.delete, name="delete_account"),
    path("campaigns/<id:campaign_id>/archive/", campaigns.archive, name="archive"),
    path("campaigns/<id:campaign_id>/delete/", campaigns.delete, name="delete_campaign"),
    path("characters/<id:character_id>/delete/", characters.delete, name="delete_character"),
]
