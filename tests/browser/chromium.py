import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    """While it runs, this thread has an event loop, and Django's ORM refuses it."""
    # The headless shell comes first: the full browser draws its own window for every profile.
    names = [os.environ.get("CHROMIUM", "chromium-headless-shell")]
    names += ["chromium", "chromium-browser", "google-chrome"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, names)), None),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        yield browser
        browser.close()
