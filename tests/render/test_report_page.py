"""The report's page, in headless Chromium and Firefox."""

import json

import numpy as np
import pytest
from browser import Page, both, browser, console_errors, firefox, resize  # noqa: F401
from commands import output
from selenium.webdriver import Keys
from typeset import REPORT, typeset

from spacy_summ import summarize
from spacy_summ.analysis.discourse import Discourse, Tree, store_discourse
from spacy_summ.analysis.sections import Section
from spacy_summ.analysis.topics.assignment import assigned_topics
from spacy_summ.lang.profile import blank
from spacy_summ.render.report_page import drawn_on, report_page, summary_html
from spacy_summ.reports.xml import Pages
from spacy_summ.text.arrays import text_arrays

VIEWS = ["summary", "tree", "outline", "topics", "discourse", "text"]
FILLER = "\n\n".join(f"Works number {n} made pumps for the water utilities." for n in range(150))
NESTED = f"""# Annual review

## Results

Sales of pumps rose by a tenth, and the café reopened in June.

### By region

| Region | 2024 | 2023 |
|---|---|---|
| North | 1,204 | 1,100 |
| South | | (35) |

#### Exports

Exports of pumps to the North doubled in the year.

## Works

{FILLER}
"""
YEARS = range(2024, 2016, -1)
WIDE = "\n".join(
    [f"| Item | {' | '.join(map(str, YEARS))} |", "|---" * 9 + "|"]
    + [f"| Line {n} | {' | '.join(f'{152_700 + 9 * n + y:,}' for y in YEARS)} |" for n in range(60)]
)
PARTS = f"""# Sales

The company sold 5,007 pumps. One risk is the rate of tax.

{FILLER}

# Costs

{WIDE}

# Outlook

Other companies expect 6120 orders, and see new risks in taxes and rations.
"""


class ReportPage(Page):
    def __init__(self, driver, folder):
        self.driver, self.file = driver, folder / "report.html"

    def make(self, *arguments, stdin=b""):
        self.printed = output("report", *arguments, "--html", self.file, stdin=stdin)
        self.open(self.file)

    def open(self, file, place=""):
        self.driver.get("about:blank")
        self.driver.get(file.as_uri() + place)

    @property
    def view(self):
        return self.js("document.querySelector('main > section:not([hidden])').id")

    def unfold(self, view):
        self.all(f"#tab-{view}")[0].click()
        closed = f"[...document.querySelectorAll('#{view} details:not([open]) > summary')]"
        while self.js(f"{closed}.map(s => s.click()).length"):
            pass


@pytest.fixture
def page(request, tmp_path):
    driver = request.getfixturevalue(getattr(request, "param", "browser"))
    resize(driver, 1280, 800)
    yield ReportPage(driver, tmp_path)
    assert console_errors(driver) == []


@pytest.fixture(scope="module")
def nested(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nested")
    (folder / "review.md").write_text(NESTED, "utf-8")
    output("report", folder / "review.md", "--words", 40, "--html", folder / "review.html")
    return folder / "review.html"


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    file = tmp_path_factory.mktemp("parts") / "parts.html"
    doc = blank("en")(PARTS)
    file.write_text(report_page(doc, summarize(doc, method="lead", ratio=1.0)), "utf-8")
    return file


def test_every_view_leads_to_the_source_and_fits_a_phone(page, tmp_path):
    (tmp_path / "a.pdf").write_bytes(typeset("\f".join(REPORT.read_text("utf-8").split("\f")[:4])))
    page.make(tmp_path / "a.pdf", "--model", "en_core_web_sm", "--format", "json")
    chosen = json.loads(page.printed)["sentences"]
    assert page.words("#summary a.s") == " ".join(s["text"] for s in chosen).split()
    page.all("#summary a.s")[0].click()
    assert page.all("#place")[0].text == f"Source, page {chosen[0]['page']} of 4"
    resize(page.driver, 340, 700)
    page.press(Keys.ESCAPE)
    for view in VIEWS:
        page.unfold(view)
        assert page.js("document.documentElement.scrollWidth") <= 340
        sentence = page.all(f"#{view} a.s")[2]
        page.driver.execute_script("arguments[0].click()", sentence)
        assert page.all("mark")[0].is_displayed()
        assert " ".join(page.words("mark")).startswith(sentence.text.rstrip("."))
        page.all("#close")[0].click()
    assert page.all("#tree .root details .topic a.s") and page.all("#discourse .satellite .edu")
    assert "elaboration: adds detail" in page.texts("#discourse summary")
    assert page.js("performance.getEntriesByType('resource').length") == 0
    drawn = page.js("[...document.querySelectorAll('.edu a')].map(a => a.hash)")
    assert drawn == [f"#at-{start}-{end}" for start, end, _ in page.js("data.discourse.edus")]


def test_the_outline_the_tables_and_the_parts_drawn_on(page, nested):
    page.open(nested)
    parts = set(page.texts(".drawn-on a"))
    assert parts and parts <= {"Results", "By region", "Works"}
    page.unfold("outline")
    assert ("Works" in parts) == bool(page.all("#outline li:last-child .drawn"))
    assert page.texts("#outline a") == ["Annual review", "Results", "By region", "Exports", "Works"]
    assert page.texts("#outline [aria-level='3'] a") == ["Exports"]
    page.unfold("tree")
    assert page.texts("#tree .section .section .section > summary") == ["Exports"]
    page.unfold("text")
    assert page.texts("#text th") == ["Region", "2024", "2023"]
    assert page.texts("#text tr:last-child td") == ["South", "", "(35)"]
    page.all("#text td a")[0].click()
    assert page.texts("#sheet td mark") == ["North", "1,204", "1,100"]


@both
def test_search_gives_hits_by_section_and_survives_a_reload(page, nested):
    page.open(nested)
    page.all("#tab-summary")[0].send_keys("/")
    page.press("north", Keys.ENTER)
    page.driver.refresh()
    assert page.texts("#found") == ["2 hits in 2 sections."]
    paths = ["1 hitResults › By region", "1 hitResults › By region › Exports"]
    assert page.texts("#hits summary") == paths and page.texts(".hit") == ["North", "North"]
    assert page.texts("#hits th") == ["Region", "2024", "2023"]
    for query, hits in [("CAFE pumps", 1), ('"pumps rose"', 1), ("orth", 0), ("(35) [*/&", 0)]:
        page.all("#query")[0].clear()
        page.all("#query")[0].send_keys(query, Keys.ENTER)
        assert len(page.all("#hits a.s")) == hits
    page.driver.back()
    page.until("!document.getElementById('summary').hidden")


@both
def test_the_address_holds_the_place(page, nested):
    page.open(nested)
    resize(page.driver, 400, 700)
    page.all("#tab-text")[0].click()
    page.all("#text summary")[1].click()
    sentence = page.all("#text a.s")[0]
    words, own_link = sentence.text, sentence.get_property("hash")
    sentence.click()
    page.until("location.hash.includes('open-')")
    page.driver.refresh()
    assert page.view == "text" and page.texts("mark") == page.texts("[aria-current]") == [words]
    assert page.all("#source")[0].is_displayed()
    page.driver.back()
    page.until("!document.querySelector('mark')")
    assert page.view == "text" and not page.all("#source")[0].is_displayed()
    page.driver.back()
    page.until("!document.getElementById('summary').hidden")
    page.open(nested, own_link)
    assert page.texts("mark") == [words] and page.all("mark")[0].is_displayed()
    page.open(nested, "#constructor/at-9-999999/page-x/open-..%/find-%")
    assert page.view == "summary" and not page.all("mark")


@both
def test_keys_scroll_the_source_and_paging_keeps_the_mark_and_the_focus(page, nested):
    page.open(nested)
    sentence = page.all("#summary a.s")[0]
    sentence.send_keys(Keys.ENTER)
    words, top = page.texts("mark"), page.js("document.getElementById('sheet').scrollTop")
    page.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN)
    assert page.js("document.getElementById('sheet').scrollTop") > top and page.js("scrollY") == 0
    page.press(Keys.ARROW_RIGHT)
    assert page.texts("#place")[0].startswith("Source, part 2 of") and not page.all("mark")
    page.all("#previous")[0].send_keys(Keys.ENTER)
    page.press(Keys.ENTER)
    assert page.focus.get_attribute("id") == "previous" and page.texts("mark") == words
    page.press(Keys.ESCAPE)
    assert page.focus == sentence
    page.all("#tab-summary")[0].send_keys(Keys.END)
    page.press(Keys.ARROW_LEFT)
    assert "--model en_core_web_sm" in page.all("#discourse")[0].text


@both
def test_the_chosen_sentence_stays_marked_and_closing_returns_to_it(page, parts):
    page.open(parts)
    assert page.js("scrollY") == 0
    named = page.all(".drawn-on a")[-1].get_dom_attribute("href")
    selector = f'#summary a.s[href="{named}"]'
    words = page.texts(selector)
    page.click(selector)
    page.driver.refresh()
    assert page.texts("a.s[aria-current]") == words
    page.click("#tab-outline")
    page.driver.back()
    page.until("!document.getElementById('summary').hidden")
    assert page.texts("a.s[aria-current]") == words
    page.js("scrollTo(0, 0)")
    page.click("#close")
    assert page.focus == page.all(selector)[0] and page.is_in_view(selector)
    page.driver.refresh()
    assert page.texts("a.s[aria-current]") == words and not page.all("mark")


@both
def test_a_search_leaves_its_view_where_it_was(page, parts):
    page.open(parts, "#text/open-0")
    page.js("scrollTo(0, 1500)")
    page.press_anywhere("/")
    page.js("(document.getElementById('query').oninput = null)")  # so that only Enter searches
    page.press_anywhere("pumps")
    assert page.js("scrollY") == 1500
    page.press_anywhere(Keys.ENTER)
    assert page.view == "search"
    page.driver.refresh()
    page.all("#query")[0].send_keys(Keys.BACKSPACE * 5)
    page.until("!document.getElementById('text').hidden")
    assert page.js("scrollY") == 1500 and page.all("#text a.s")[5].is_displayed()


@both
def test_search_finds_the_other_number_of_a_noun_and_any_grouping_of_digits(page, parts):
    page.open(parts)
    for query, hits in {
        "risks": ["risk", "risks"],
        "taxes": ["tax", "taxes"],
        "rates": ["rate"],
        "company": ["company", "companies"],
        "companies": ["company", "companies"],
        '"risks"': ["risks"],
        "5007": ["5,007"],
        "6,120": ["6120"],
        "5.007": [],
    }.items():
        page.js(f"(document.getElementById('query').value = {query!r}, search())")
        assert page.texts(".hit") == hits


def test_thousands_are_parted_as_the_report_s_language_has_it(page):
    page.make("-", "--lang", "de", stdin=b"Wir verkauften 5.007 Pumpen zu 5,007 Euro.")
    page.all("#query")[0].send_keys("5007", Keys.ENTER)
    assert page.texts(".hit") == ["5.007"]


FIGURES = """[...document.querySelectorAll('#sheet tr:has(mark) .number')].map((cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    const { left, right, top } = range.getBoundingClientRect();
    const isSeen = (x) => cell.contains(document.elementFromPoint(x, top + 5));
    const ends = [left + 2, right - 2].map(isSeen);
    return getComputedStyle(cell).color === "rgba(0, 0, 0, 0)" ? "veiled" : ends.join();
})"""


@both
def test_a_wide_table_shows_only_whole_figures_under_their_heads(page, parts):
    resize(page.driver, 360, 700)
    page.open(parts, '#search/find-"line+29"')
    page.click("#hits td a")
    page.until("document.querySelector('#sheet .scrolls')")
    for left in (0, 30, 55, 1000):
        page.js(f"(document.querySelector('#sheet .box').scrollLeft = {left})")
        page.settle()
        assert set(page.js(FIGURES)) == {"true,true", "veiled"}
        for shown in (".hint", "th", "mark"):
            assert page.is_in_view(f"#sheet {shown}")
    assert page.is_in_view("#sheet th:last-child") and not page.all("#sheet th:last-child.cut")


@both
def test_the_source_goes_to_a_page(page, parts):
    page.open(parts)
    page.all("#number")[0].send_keys("9", Keys.ARROW_LEFT, "9", Keys.ENTER)
    assert page.texts("#place")[0].startswith("Source, part 1 of")
    page.all("#number")[0].clear()
    page.all("#number")[0].send_keys("3", Keys.ENTER)
    page.driver.refresh()
    assert page.texts("#place")[0].startswith("Source, part 3 of")


@pytest.fixture(scope="module")
def deep(tmp_path_factory):
    """A thousand units, each one level below the last, under every kind of relation."""
    doc = blank("en")("Pumps sold well. " * 1000)
    kinds = [("NS", "elaboration"), ("NN", "joint"), ("NS", "causal"), ("SN", "context")]
    tree = Tree.of((i, i + 1, 1000, *kinds[i % 4]) for i in range(999))
    text = text_arrays(doc)
    store_discourse(doc, Discourse(text.token_start, text.token_end, tree))
    file = tmp_path_factory.mktemp("deep") / "deep.html"
    file.write_text(report_page(doc, summarize(doc)), "utf-8")
    return file


@both
def test_a_tree_of_a_thousand_units_is_drawn_whole(page, deep):
    page.open(deep, "#discourse/open-0")
    tops = page.js("[...document.querySelectorAll('.edu a')].map(a => a.offsetTop)")
    assert len(tops) == 1000 and (np.diff(tops) > 0).all()
    page.all(".edu a")[-1].click()
    assert page.texts("mark") == ["Pumps sold well."]


def test_markup_stays_text_and_emoji_do_not_shift_offsets(page):
    markup = "Sales rose </script><img src=x> & <!-- $name <b>fast</b> in the spring."
    table = "| <b>a</b> | 1 |\n| <img src=x> | 2 |"
    text = f"# <u>😀😀</u>\n\nWe 😀 grew a lot.\n\n{table}\n\n# Two\n\n{markup}"
    page.make("-", stdin=text.encode())
    page.all("#summary a.s")[-1].click()
    assert page.words("mark") == markup.split()
    for view in VIEWS:
        page.unfold(view)
    assert markup in page.all("#text")[0].text
    page.all("#query")[0].send_keys("<", Keys.ENTER)
    assert page.all(".hit") and not page.all("img, b, u")


def test_a_long_report_builds_only_what_is_opened(page):
    page.make("-", "--words", 30, stdin=f"# Works\n\n{FILLER}\n\n{FILLER}\n\n{FILLER}".encode())
    for view in VIEWS:
        page.all(f"#tab-{view}")[0].click()
    assert page.js("document.querySelectorAll('a.s').length") < 20
    page.unfold("text")
    before = len(page.words("#text a.s"))
    page.all("#text .more")[0].click()
    more = len(page.words("#text a.s"))
    page.driver.refresh()
    assert len(page.words("#text a.s")) == more > before


def test_a_paragraph_has_one_heading_and_the_page_names_the_parts_drawn_on():
    levels = {"Part II": 1, "Review": 2, "Sales": 3, "Accounts": 2}
    found = [
        Section("", title, 10 * i, 10 * i + 10, levels[title]) for i, title in enumerate(levels)
    ]
    pages = Pages("\f".join(["123456789"] * 4), "report")
    paragraphs = [[(31, 35, "A row."), (21, 25, "Its cause.")], [(26, 28, "More.")]]
    html = summary_html(paragraphs, ["Revenue", "Sales"], pages)
    assert [line for line in html if "<h3>" in line] == [
        "<h3>Revenue <span>pages 3–4</span></h3>",
        "<h3>Sales <span>page 3</span></h3>",
    ]
    assert ">Review</a> (page 3); " in drawn_on(paragraphs, found, pages)


def test_topics_are_named_by_words_that_name_something():
    lines = [
        "Tarn Inc. has sold non-toxic paint, including semi-gloss paint, and it has painted ships."
    ] * 9
    (names,) = assigned_topics(blank("en")(" ".join(lines))).words
    assert names[0] == "paint" and not {"non", "inc", "including", "semi", "sold"} & set(names)
