from django.urls import include, path

from campaigns.goals import views

of_a_goal = [
    path("", views.show, name="goal"),
    path("edit/", views.edit, name="edit_goal"),
    path("follow/", views.follow, name="follow_goal"),
    path("drop/", views.drop, name="drop_goal"),
]

urlpatterns = [path("characters/<id:character_id>/goal/", include(of_a_goal))]
