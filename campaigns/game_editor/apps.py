from django.apps import AppConfig


class GameEditorConfig(AppConfig):
    name = "campaigns.game_editor"
    label = "editor"
