"""Settings for `make faults ARGS=--unguarded`: the site, less its guard against doubled posts."""

from django.apps import AppConfig

from quantum_mafia.settings import *  # noqa: F403
from quantum_mafia.settings import INSTALLED_APPS


class Unguarded(AppConfig):
    name = "ops"

    def ready(self) -> None:
        from games.views.once.middleware import HARMLESS

        HARMLESS.add("post")


INSTALLED_APPS.append("ops.unguarded.Unguarded")
