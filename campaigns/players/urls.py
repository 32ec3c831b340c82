from django.urls import include, path

from campaigns.players import views

urlpatterns = [
    path("welcome/<token>/", views.create_owner, name="create_owner"),
    path("accounts/time-zone/", views.change_time_zone, name="time_zone"),
    # These two take the place of allauth's own.
    path("accounts/email/", views.change_email),
    path("accounts/password/reset/", views.reset_password),
    path("accounts/", include("allauth.account.urls")),
]
