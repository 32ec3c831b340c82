from django.apps import AppConfig


class ServerConfig(AppConfig):
    name = "campaigns.server"
    label = "levelbook"
