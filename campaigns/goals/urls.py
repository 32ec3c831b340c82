from django.urls import include, path

from campaigns.goals import views

goal_patterns = [
    path("", views.show, name="goal"),
    path("edit/", views.edit, name="edit_goal"),
    path("follow/", views.follow, name="follow_goal"),
    path("drop/", views.drop, name="drop_goal"),
]

urlpatterns = [path("characters/<id:character_id>/goal/", include(goal_patterns))]
