"""The floor: a signed-in view that returns one word. It comes first, so no URL is found sooner."""

from django.http import HttpResponse
from django.urls import path

from campaigns.site import urls

urlpatterns = [path("floor/", lambda request: HttpResponse("floor")), *urls.urlpatterns]
