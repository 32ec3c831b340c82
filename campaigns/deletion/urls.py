from django.urls import path

from campaigns.deletion import views

urlpatterns = [
    path("accounts/export/", views.export_account, name="export_account"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("campaigns/<id:campaign_id>/archive/", views.archive, name="archive"),
    path("campaigns/<id:campaign_id>/delete/", views.delete_campaign, name="delete_campaign"),
    path(
        "campaigns/<id:campaign_id>/pages/deleted/<uuid:page_key>/erase/", views.erase_page, name="erase_page"
    ),
    path("characters/<id:character_id>/delete/", views.delete_character, name="delete_character"),
]
