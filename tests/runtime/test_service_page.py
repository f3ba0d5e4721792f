"""The service's page and that of `--format html`, in headless Chromium and Firefox."""

import psutil
import pytest
from browser import Page, both, browser, console_errors, firefox, resize  # noqa: F401
from commands import TEXTS, wait_until, workers_of
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from serving import serving

import spacy_summ
from spacy_summ.render.html import page as html_page

pytest.importorskip("fastapi")

MAX_CHARS = 50_000
SPANISH = (
    "El dique cedió el lunes por la noche tras tres días de lluvia. Los vecinos del barrio bajo "
    "fueron evacuados de madrugada. Nadie resultó herido, según el ayuntamiento."
)
MEETING = """WEBVTT

00:00:05.000 --> 00:00:09.000
<v Ann Lee>The old gate leaks at every high tide.

00:01:10.000 --> 00:01:15.000
<v Bo Tran>We agreed to replace the gate in May.
"""
SENTENCES = ".summary > span"


class ServicePage(Page):
    def type_in(self, text):
        script = (
            "text.value = arguments[0]; text.dispatchEvent(new Event('input', {bubbles: true}))"
        )
        self.driver.execute_script(script, text)

    def drop(self, name, content, kind="", times=1):
        script = """
            const [name, bytes, type, times] = arguments;
            const dataTransfer = new DataTransfer();
            const parts = Array(times).fill(new Uint8Array(bytes));
            dataTransfer.items.add(new File(parts, name, {type}));
            const event = new Event("drop", {bubbles: true});
            text.dispatchEvent(Object.assign(event, {dataTransfer}));
        """
        self.driver.execute_script(script, name, list(content), kind, times)
        self.finish()

    def submit(self, button="#submit"):
        self.click(button)
        self.finish()

    def finish(self):
        self.until("document.getElementById('busy').hidden")

    def is_shown(self, selector):
        return self.all(selector)[0].is_displayed()

    @property
    def typed(self):
        return self.js("text.value")

    @property
    def error(self):
        return self.texts("#error")[0]


@pytest.fixture(scope="module")
def service():
    with serving("--words", 40, "--max-chars", MAX_CHARS) as running:
        yield running


@pytest.fixture
def page(request, service):
    driver = request.getfixturevalue(getattr(request, "param", "browser"))
    resize(driver, 1280, 800)
    driver.get("about:blank")
    driver.get(service.url)
    yield ServicePage(driver)
    assert [e for e in console_errors(driver) if "422" not in e and "413" not in e] == []


@both
def test_a_sentence_and_its_highlight_lead_to_each_other_and_markup_stays_text(page):
    markup = "😀 <img src=x onerror=document.title=1> <b>&amp;</b></textarea>"
    text = TEXTS[0].replace("barrier", markup)
    wanted = spacy_summ.summarize(text, words=90)
    assert markup in wanted.text
    resize(page.driver, 360, 560)
    page.type_in(text)
    page.all("#amount")[0].send_keys(90)
    page.submit()
    assert page.is_in_view(SENTENCES)
    assert page.texts(".summary")[0].replace(" [source]", "") == wanted.text
    assert page.texts(".source") == [text]
    assert page.texts("mark") == [text[s.start : s.end] for s in wanted.sentences]
    assert not page.all("img, b") and page.driver.title == "spacy-summ"
    assert page.js("document.documentElement.scrollWidth <= innerWidth")
    link = page.all(".summary a")[-1]
    assert "underline" in link.value_of_css_property("text-decoration-line")
    link.click()
    assert page.texts("mark:target") == [wanted.sentences[-1].text]
    page.click("mark:target")
    assert wanted.sentences[-1].text in page.texts(".summary :target")[0]
    assert page.is_in_view(":target")


@both
@pytest.mark.parametrize("is_served", [True, False], ids=["service", "file"])
def test_the_summary_is_selected_copied_and_saved_with_its_sources(page, tmp_path, is_served):
    if is_served:
        page.drop("call.vtt", MEETING.encode())
        page.submit()
    else:
        (tmp_path / "call.vtt").write_text(MEETING)
        document = {**spacy_summ.read(tmp_path / "call.vtt"), "id": "call.vtt"}
        (tmp_path / "a.html").write_text(html_page(spacy_summ.summarize(document)), "utf-8")
        page.driver.get((tmp_path / "a.html").as_uri())
    assert "Bo Tran, 1:10" in page.all("cite")[-1].text
    mouse = ActionChains(page.driver, duration=0).move_to_element(page.all(SENTENCES)[0])
    mouse.click_and_hold().move_by_offset(30, 0).move_by_offset(30, 0).release().perform()
    selected = page.js("getSelection().toString()")
    assert selected and selected in page.texts(SENTENCES)[0]

    page.click("[download]")
    file = page.driver.downloads / "summary.txt"
    wait_until(lambda: file.exists() and file.stat().st_size)
    saved = file.read_text("utf-8")
    file.unlink()
    assert saved == f"{page.texts('.summary')[0]}\n\nSource: call.vtt\n"
    page.click(".copy")
    page.until("document.querySelector('.actions span').textContent === 'Copied.'")
    page.js("document.body.append(Object.assign(document.createElement('textarea'), {id: 'p'}))")
    page.all("#p")[0].send_keys(Keys.CONTROL, "v")
    assert page.js("p.value") == saved


@both
def test_a_meeting_offers_its_decisions_and_tasks(page):
    assert not page.is_shown("#meeting") and "Question" in page.texts("label:has(#query)")[0]
    page.drop("call.vtt", MEETING.encode())
    assert page.texts("#meeting button") == ["What was decided?", "What are the action items?"]
    page.submit("#meeting button")
    assert page.js("query.value") == "What was decided?" and not page.is_shown("#stale")
    assert "We agreed to replace the gate in May." in page.texts(".summary")[0]
    page.type_in(TEXTS[0])
    assert not page.is_shown("#meeting")


@both
def test_no_file_costs_what_was_typed(page):
    page.type_in("My own notes.")
    for file, advice in [
        (("empty.txt", b" "), "empty.txt has no text"),
        (("scan.png", b"\x89PNG", "image/png"), "is a picture"),
        (("rows.csv", b"text\n" + b"a\n" * 10_001), "more than 10,000 rows"),
        (("long.txt", b"Rain. " * 10, "", 1000), "up to 50,000 characters. Split it"),
        (("huge.pdf", b"0" * 100, "", 10_000), "huge.pdf is too large"),
    ]:
        page.drop(*file)
        assert advice in page.error and "--" not in page.error and page.typed == "My own notes."
    page.drop("a.txt", b"The first file.")
    page.drop("b.txt", b"The second file.")
    page.type_in("The second file, edited.")
    page.click("#undo")
    assert page.typed == "My own notes."
    page.click("#undo")
    assert page.typed == "The second file, edited."


@both
def test_a_table_is_still_its_rows_after_back(page):
    rows = "id;text\r\n7;Le café is shut.\r\n7;The road is open.\r\n".encode("cp1252")
    page.type_in("My own notes.")
    page.drop("rows.csv", rows)
    Select(page.all("#unit")[0]).select_by_value("sentences")
    page.submit()
    page.click(".summary a")
    page.driver.get("about:blank")
    page.driver.back()
    page.driver.refresh()  # as when the browser has not kept the page itself
    assert page.texts("#opened") == ["rows.csv (2 documents)"] and page.is_shown("#undo")
    assert page.js("unit.value") == "sentences"
    page.submit()
    assert page.texts("mark") == ["Le café is shut.", "The road is open."]
    assert page.texts("cite")[1].startswith("[Document 7 (2); in 1 of 2 documents")
    page.type_in("Something else.")
    assert "plain text" in page.texts("#opened")[0]


@both
def test_the_page_asks_for_an_encoding_and_lists_the_columns(page):
    text = "Belediye, köprünün kış boyunca kapalı kalacağını açıkladı. Çalışmalar başlıyor."
    page.drop("rows.csv", f"id;town;body\n7;Bursa;{text}\n".encode("cp1254"))
    assert not page.is_shown("#field")
    assert page.error.endswith("'body'. Choose the text column below.")
    columns = Select(page.all("#columns")[0])
    assert [option.text for option in columns.options[1:]] == ["id", "town", "body"]
    for column, wanted in [("town", "Bursa"), ("body", text)]:
        columns.select_by_value(column)
        page.finish()
        assert page.typed == wanted
    assert page.texts("#notes p")[0].endswith("cp1254. If it is not, give the encoding below.")
    page.all("#encoding")[0].send_keys("cp1252")
    page.submit("#again")
    assert page.typed == text.encode("cp1254").decode("cp1252")


def test_the_page_explains_itself(page):
    assert ".docx" in page.js("text.placeholder")
    page.type_in(" \n ")
    page.submit()
    assert "no text" in page.error

    page.type_in(SPANISH)
    Select(page.all("#unit")[0]).select_by_value("sentences")
    page.all("#amount")[0].send_keys(1)
    page.submit()
    language = Select(page.all("#lang")[0])
    assert language.first_selected_option.text == "auto: Spanish" and not page.is_shown("#stale")

    language.select_by_value("en")
    assert page.is_shown("#stale")
    page.type_in(TEXTS[0])
    page.all("#amount")[0].clear()
    page.all("#query")[0].send_keys("zebras")
    page.submit()
    assert "Nothing in the text matched" in page.texts(".note")[0] and not page.is_shown("#stale")

    page.type_in("a " * MAX_CHARS)
    page.submit()
    assert "50,000 characters" in page.error and not page.is_shown("#result")


def test_a_request_shows_progress_and_can_be_cancelled(page, service):
    page.type_in(TEXTS[0])
    workers = workers_of(service.process)
    for worker in workers:
        worker.suspend()
    try:
        page.click("#submit")
        assert page.is_shown("#busy")
        page.submit("#cancel")
    finally:
        for worker in filter(psutil.Process.is_running, workers):
            worker.resume()
    assert page.texts("#notes") == ["Cancelled."] and not page.is_shown("#result")


def test_the_api_s_page_needs_no_other_host(page, service):
    page.driver.get(f"{service.url}/docs")
    page.until("document.body.innerText.includes('/summarize')")
