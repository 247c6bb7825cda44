"""Firefox and WebKit as tabs for `person.Person`. Playwright drives only its own builds of them."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from glob import glob

import pytest


def _program(name, package):
    if not (found := shutil.which(name)):
        why = f"{name} is not installed (Debian: apt-get install {package})"
        pytest.fail(why) if os.environ.get("PBEM_NEEDS_BROWSERS") else pytest.skip(why)
    return found


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class _Firefox:
    def __init__(self, driver):
        self._driver, self.go = driver, driver.navigate

    def run(self, function, argument=None):
        return self._driver.execute_script(f"return ({function})(arguments[0])", [argument], sandbox=None)

    def touch(self, x, y):
        mouse = self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(round(x), round(y)).click().perform()


class _WebKit:
    def __init__(self, driver):
        self._driver, self.go = driver, driver.get

    def run(self, function, argument=None):
        return self._driver.execute_script(f"return ({function})(arguments[0])", argument)

    def touch(self, x, y):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    program = _program("firefox-esr", "firefox-esr")
    driver = Marionette(bin=program, port=_free_port(), headless=True, gecko_log=str(folder / "firefox.log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=500, height=850)  # the narrowest that it allows
        yield _Firefox(driver)
    finally:
        driver.cleanup()


@contextmanager
def _screen():
    """Yield the name of an X display, which WebKitGTK cannot do without."""
    command = [_program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "800x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    program, options = _program("WebKitWebDriver", "webkit2gtk-driver"), WebKitGTKOptions()
    options.binary_location = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]  # noqa: PTH207
    options.add_argument("--automation")
    with _screen() as display:
        settings = os.environ | {"DISPLAY": display, "HOME": str(folder)}
        with WebKitGTK(options, WebKitGTKService(program, env=settings)) as driver:
            driver.set_window_size(390, 850)
            yield _WebKit(driver)
