import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quantum_mafia.settings")

app = Celery("quantum_mafia")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.imports = ["games.tasks", "games.beat"]
