"""The sweeps as Celery beat runs them."""

from games.sweeps import SWEEPS
from quantum_mafia.celery import app

for sweep, seconds in SWEEPS.items():
    # One that has waited out its interval is dropped: the next does the same job.
    app.add_periodic_task(seconds, app.task(sweep).s(), expires=max(5, seconds))
