from django.urls import URLPattern, URLResolver, include, path

from campaigns.wiki.views import deleting, reading, secrets, versions, writing

page_patterns = [
    path("", reading.page, name="page"),
    path("picture/", reading.picture, name="page_picture"),
    path("edit/", writing.edit_page, name="edit_page"),
    path("reveal/", secrets.reveal, name="reveal_page"),
    path("hide/", secrets.hide, name="hide_page"),
    path("versions/", versions.versions, name="page_versions"),
    path("versions/<uuid:version_key>/", versions.version, name="page_version"),
    path("versions/<uuid:version_key>/picture/", versions.picture, name="page_version_picture"),
    path("delete/", deleting.delete, name="delete_page"),
]

pages_patterns: list[URLPattern | URLResolver] = [
    path("", reading.pages, name="pages"),
    path("new/", writing.new_page, name="new_page"),
    path("deleted/", deleting.deleted_pages, name="deleted_pages"),
    path("deleted/<uuid:page_key>/", deleting.deleted_page, name="deleted_page"),
    path("<uuid:page_key>/", include(page_patterns)),
]

urlpatterns = [path("campaigns/<id:campaign_id>/pages/", include(pages_patterns))]
