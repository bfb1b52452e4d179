"""Browsers under WebDriver, each with a profile that outlasts it. Selenium never fetches a driver."""

import os
import shutil
from pathlib import Path

from selenium import webdriver

from tests.servers import free_port, missing

SYSTEM_PYTHON = "/usr/bin/python3"  # the one that has Debian's python3-gi


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def nowhere():
    """A proxy at which nothing listens. Loopback goes round it, so the browser reaches nothing else."""
    return "127.0.0.1", free_port()


def firefox(profile):
    options, (host, port) = webdriver.FirefoxOptions(), nowhere()
    options.binary_location = program("firefox-esr", "firefox")
    options.enable_bidi = True
    for argument in ("-headless", "-profile", str(profile)):
        options.add_argument(argument)
    preferences = {
        "network.proxy.type": 1,
        **{f"network.proxy.{scheme}": host for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": port for scheme in ("http", "ssl")},
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "dom.push.connection.enabled": False,
        # geckodriver would relax these two.
        "dom.disable_open_during_load": True,
        "browser.contentblocking.category": "standard",
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(profile):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = SYSTEM_PYTHON
    for argument in (Path(__file__).with_name("webkit.py"), profile):
        options.add_argument(str(argument))
    options.set_capability("browserName", "phone")
    quiet = os.environ | {"NO_AT_BRIDGE": "1"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver"), env=quiet))


def chromium(profile):
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = program("chromium"), True
    for argument in (
        "--headless",
        "--no-sandbox",
        f"--user-data-dir={profile}",
        "--proxy-server={}:{}".format(*nowhere()),
        "--disable-component-update",
    ):
        options.add_argument(argument)
    options.add_experimental_option("excludeSwitches", ["disable-popup-blocking"])
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def narrow(driver, width, height):
    """Only WebKit's window can itself be as narrow as a phone."""
    if not isinstance(driver, webdriver.WebKitGTK):
        size = {"width": width, "height": height}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
