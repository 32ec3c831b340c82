from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "campaigns.players"
    # The heading on the admin site.
    verbose_name = "Accounts"
