"""The sweeps as Celery beat runs them."""

from games.jobs.sweeps import SWEEPS
from games.queue import app

for sweep, seconds in SWEEPS.items():
    task = app.task(sweep)
    # One that has waited out its interval is dropped: the next does the same job.
    app.add_periodic_task(seconds, task.s(), expires=max(5, seconds))
