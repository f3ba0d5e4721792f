"""Headless Chromium for tests of pages: `from browser import browser  # noqa: F401`."""

import shutil

import pytest


def start_chromium(width=1280, height=800):
    from selenium import webdriver

    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        pytest.skip("needs chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    for flag in (
        "--headless=new",
        "--no-sandbox",  # containers have no user namespaces
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    chromium = webdriver.Chrome(options, webdriver.ChromeService(driver))
    resize(chromium, width, height)
    return chromium


@pytest.fixture(scope="module")
def browser():
    """A Selenium driver that can reach only files and this machine."""
    with start_chromium() as chromium:
        yield chromium


def resize(chromium, width, height):
    """Set the viewport; a headless window cannot be as narrow as a phone."""
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
    chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def console_errors(chromium):
    """The errors logged since the last call."""
    return [entry["message"] for entry in chromium.get_log("browser") if entry["level"] == "SEVERE"]
