from django.urls import include, path

from campaigns.curation.views import files, rows

campaign_patterns = [
    path("library/", rows.library, name="library"),
    path("library/new/", rows.new_row, name="new_library_row"),
    path("library/<id:row_id>/", rows.edit_row, name="edit_library_row"),
    path("library/<id:row_id>/delete/", rows.delete_row, name="delete_library_row"),
    path("library/write-ins/", rows.write_in_policies, name="write_in_policies"),
    path("library/import/", files.import_library, name="import_library"),
    path("library.csv", files.download, name="library_csv"),
]

urlpatterns = [path("campaigns/<id:campaign_id>/", include(campaign_patterns))]
