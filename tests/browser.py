"""Headless browsers for tests of pages: `from browser import browser  # noqa: F401`."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

both = pytest.mark.parametrize("page", ["browser", "firefox"], indirect=True)


def start_chromium(width=1280, height=800):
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
        "browser.download.folderList": 2,
        "browser.download.dir": str(log.parent),
        "browser.download.alwaysOpenPanel": False,
    }.items():
        options.set_preference(name, value)
    firefox = webdriver.Firefox(options, webdriver.FirefoxService(driver, log_output=str(log)))
    firefox.log, firefox.logged, firefox.downloads = log, 0, log.parent
    return firefox


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """A Selenium driver that can reach only files and this machine."""
    with start_chromium() as chromium:
        chromium.downloads = tmp_path_factory.mktemp("downloads")
        behaviour = {"behavior": "allow", "downloadPath": str(chromium.downloads)}
        chromium.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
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
    return [
        line
        for line in new
        if line.startswith(("JavaScript error: file:", "JavaScript error: http:"))
    ]


class Page:
    """What tests ask of the page that a driver has open."""

    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def texts(self, selector):
        return self.js(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")

    def words(self, selector):
        return " ".join(self.texts(selector)).split()

    def js(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression):
        WebDriverWait(self.driver, 60, 0.05).until(lambda _: self.js(expression))

    def press(self, *keys):
        for key in keys:
            self.focus.send_keys(key)

    @property
    def focus(self):
        return self.driver.switch_to.active_element

    def press_anywhere(self, keys):
        """Unlike an element's `send_keys`, this does not scroll to the element first."""
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def click(self, selector):
        self.all(selector)[0].click()

    def settle(self):
        """Wait for the handlers of scrolling, which run before the next frame."""
        frames = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.driver.execute_async_script(frames)

    def is_in_view(self, selector):
        """Whether the middle of its first line is on the screen, with nothing over it."""
        script = """
            const element = document.querySelector(arguments[0]);
            const { x, y, width, height } = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        """
        return self.driver.execute_script(script, selector)
