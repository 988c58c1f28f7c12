"""Firefox and WebKit, as Debian ships them. Each driver can open an address and run a script.

The drivers are imported late, as only `make test-all` installs them.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.servers import free_port


def _program(name):
    return shutil.which(name) or pytest.skip(f"{name} is missing: see scripts/install-browsers")


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        bin=_program("firefox-esr"),
        port=free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        yield driver.navigate, lambda script: driver.execute_script(script, sandbox=None)
    finally:
        driver.cleanup()


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    from selenium import webdriver

    program = _program("WebKitWebDriver")
    with _display() as display:
        environment = os.environ | {"DISPLAY": display, "HOME": str(folder)}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver.get, driver.execute_script
