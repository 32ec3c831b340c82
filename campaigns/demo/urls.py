from django.urls import path

from campaigns.demo import views

urlpatterns = [path("demo/", views.take_role, name="take_role")]
