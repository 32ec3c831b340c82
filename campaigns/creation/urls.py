from django.urls import include, path

from campaigns.creation.views import shell

creation_patterns = [
    path("", shell.resume, name="creation"),
    path("stages/<slug:stage_key>/", shell.stage, name="creation_stage"),
    path("review/", shell.review, name="creation_review"),
]

urlpatterns = [path("characters/<id:character_id>/create/", include(creation_patterns))]
