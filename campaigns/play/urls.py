from django.urls import path

from campaigns.play import views

urlpatterns = [
    path("characters/<id:character_id>/mark/", views.mark, name="mark"),
    path("characters/<id:character_id>/texts/", views.texts, name="texts"),
]
