from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "campaigns.site"
    # Not "site", which allauth and the admin would take for Django's own sites framework.
    label = "project"
