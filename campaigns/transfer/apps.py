from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "campaigns.transfer"
    # The label under which its table and migrations were released.
    label = "handouts"
