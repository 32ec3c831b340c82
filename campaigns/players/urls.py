from django.urls import include, path

from campaigns.players import views

urlpatterns = [
    path("welcome/<token>/", views.create_owner, name="create_owner"),
    # These two take the place of allauth's own.
    path("accounts/email/", views.change_email),
    path("accounts/password/reset/", views.reset_password),
    path("accounts/", include("allauth.account.urls")),
]
