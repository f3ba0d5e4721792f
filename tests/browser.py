"""Headless browsers for tests of pages: `from browser import browser  # noqa: F401`."""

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


def start_firefox(log):
    """Firefox has no command that gives its console, so errors are read from the file `log`."""
    from selenium import webdriver

    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    if not (binary and driver):
        pytest.skip("needs firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    for name, value in {
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "devtools.console.stdout.content": True,
        "dom.ipc.processPrelaunch.enabled": False,
        "general.smoothScroll": False,
    }.items():
        options.set_preference(name, value)
    firefox = webdriver.Firefox(options, webdriver.FirefoxService(driver, log_output=str(log)))
    firefox.log, firefox.logged = log, 0
    return firefox


@pytest.fixture(scope="module")
def browser():
    """A Selenium driver that can reach only files and this machine."""
    with start_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with start_firefox(tmp_path_factory.mktemp("firefox") / "log.txt") as driver:
        yield driver


def resize(driver, width, height):
    """Set the viewport. A window cannot be as narrow as a phone, so Firefox's may stay wider."""
    if driver.name == "firefox":
        return driver.set_window_size(width, height)
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def console_errors(driver):
    """The errors logged since the last call."""
    if driver.name != "firefox":
        return [
            entry["message"] for entry in driver.get_log("browser") if entry["level"] == "SEVERE"
        ]
    lines = driver.log.read_text(errors="replace").splitlines()
    new, driver.logged = lines[driver.logged :], len(lines)
    return [line for line in new if line.startswith("JavaScript error: file:")]
