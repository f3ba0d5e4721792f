"""The report's page, in headless Chromium."""

import pytest
from browser import browser, console_errors, resize  # noqa: F401
from commands import output
from selenium.webdriver import Keys
from typeset import REPORT

PDF = REPORT.with_suffix(".pdf")
VIEWS = ["summary", "tree", "topics", "discourse", "text"]


class Page:
    def __init__(self, chromium, folder):
        self.chromium, self.file = chromium, folder / "report.html"

    def make(self, *arguments, stdin=b""):
        self.printed = output("report", *arguments, "--html", self.file, stdin=stdin)
        self.chromium.get(self.file.as_uri())

    def all(self, selector):
        return self.chromium.find_elements("css selector", selector)

    def words(self, selector):
        found = f"[...document.querySelectorAll({selector!r})]"
        return self.js(f"{found}.map(e => e.textContent).join(' ')").split()

    def js(self, expression):
        return self.chromium.execute_script(f"return {expression}")

    def press(self, *keys):
        for key in keys:
            self.chromium.switch_to.active_element.send_keys(key)

    def unfold(self, view):
        self.all(f"#tab-{view}")[0].click()
        closed = f"[...document.querySelectorAll('#{view} details:not([open]) > summary')]"
        while self.js(f"{closed}.map(s => s.click()).length"):
            pass


@pytest.fixture
def page(browser, tmp_path):  # noqa: F811
    resize(browser, 1280, 800)
    yield Page(browser, tmp_path)
    assert console_errors(browser) == []


def test_every_view_leads_to_the_source_and_fits_a_phone(page):
    page.make(PDF, "--model", "en_core_web_sm")
    assert page.words("#summary a.s") == page.printed.split()
    page.all("#summary a.s")[0].click()
    assert page.all("#place")[0].text == "Source, page 2 of 12"
    resize(page.chromium, 340, 700)
    page.press(Keys.ESCAPE)
    for view in VIEWS:
        page.unfold(view)
        assert page.js("document.documentElement.scrollWidth") <= 340
        sentence = page.all(f"#{view} a.s")[20]
        sentence.click()
        assert page.all("mark")[0].is_displayed()
        assert " ".join(page.words("mark")).startswith(sentence.text.rstrip("."))
        page.all("#close")[0].click()
    assert page.all("#tree .root details .topic a.s") and page.all("#discourse .satellite .edu")
    assert page.js("performance.getEntriesByType('resource').length") == 0


def test_the_trees_hold_every_edu_once_and_in_order(page):
    page.make(PDF, "--model", "en_core_web_sm")
    page.unfold("discourse")
    drawn = page.js("[...document.querySelectorAll('.edu a')].map(a => a.hash)")
    assert drawn == [f"#at-{start}-{end}" for start, end, _ in page.js("data.discourse.edus")]


def test_the_keyboard_reaches_a_sentence_in_the_tree_and_returns(page):
    page.make(PDF)
    page.press(Keys.TAB, Keys.ARROW_RIGHT, *[Keys.TAB] * 4, Keys.ENTER, Keys.TAB)
    sentence = page.chromium.switch_to.active_element
    page.press(Keys.ENTER)
    assert page.all("#place")[0].text == "Source, page 3 of 12"
    page.press(Keys.TAB, Keys.TAB, Keys.ENTER)
    assert page.all("#place")[0].text == "Source, page 4 of 12"
    page.press(Keys.ESCAPE)
    assert page.chromium.switch_to.active_element == sentence
    page.unfold("discourse")
    assert "--model en_core_web_sm" in page.all("#discourse")[0].text


def test_markup_stays_text_and_emoji_do_not_shift_offsets(page):
    markup = "Sales rose </script><img src=x> & <!-- $name <b>fast</b> in the spring."
    page.make("-", stdin=f"# <u>😀😀</u>\n\nWe 😀 grew a lot.\n\n# Two\n\n{markup}".encode())
    page.all("#summary a.s")[-1].click()
    assert page.words("mark") == markup.split()
    for view in VIEWS:
        page.unfold(view)
    assert markup in page.all("#text")[0].text and not page.all("img, b, u")


def test_a_long_report_builds_only_what_is_opened(page):
    page.make("-", stdin="\f".join([REPORT.read_text("utf-8")] * 17).encode())
    assert "204 pages" in page.all("header")[0].text
    for view in VIEWS:
        page.all(f"#tab-{view}")[0].click()
    assert page.js("document.querySelectorAll('*').length") < 2000
    page.unfold("text")
    before = len(page.words("#text a.s"))
    page.all("#text .more")[0].click()
    assert len(page.words("#text a.s")) > before
