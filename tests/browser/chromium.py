import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

OFFLINE = ["--disable-background-networking", "--disable-component-update"]
NO_GRAPHICS_CARD = ["--disable-gpu", "--disable-software-rasterizer"]  # or it imitates one


@contextmanager
def chromium():
    """While it runs, this thread has an event loop, and Django's ORM refuses it."""
    # The headless shell comes first: the full browser draws its own window for every profile.
    names = [os.environ.get("CHROMIUM", "chromium-headless-shell")]
    names += ["chromium", "chromium-browser", "google-chrome"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, names)), None),
            args=[*OFFLINE, *NO_GRAPHICS_CARD],
        )
        yield browser
        browser.close()
