from django.urls import path

from campaigns.notices import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("pulse/", views.pulse, name="pulse"),
]
