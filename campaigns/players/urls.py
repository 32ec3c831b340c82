from django.urls import include, path

from campaigns.players import views

urlpatterns = [
    path("welcome/<token>/", views.create_owner, name="create_owner"),
    path("accounts/", views.account, name="account"),
    path("accounts/password/reset/", views.reset_password),
    path("accounts/", include("allauth.account.urls")),
]
