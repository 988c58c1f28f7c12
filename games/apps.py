from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils import translation

from engine import words


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        words.use(translation)
        connection_created.connect(import_module("games.models.long_queries").allow_long_queries)
        import_module("games.tasks")  # so that the queue knows them by name
