"""Every rendering of a summary shows what its text shows."""

import re
from html import unescape

import pytest
from commands import TEXTS

from spacy_summ import summarize
from spacy_summ.lang.profile import blank
from spacy_summ.render.html import page
from spacy_summ.render.report_page import report_page
from spacy_summ.render.text import cited
from spacy_summ.reports.xml import report_xml
from spacy_summ.text.written import written

LEAFLET = """# Keeping bees

## Myth

Bees sleep through the winter. They need no food until April.

## Fact

A colony eats its stores all winter, and a keeper must weigh the hive every month until the spring.
"""
QUOTED = 'The mayor was blunt. "We will not pay. The gate is theirs. Let them mend it," she said.'


def shown(html):
    """Its text, with a heading as a label."""
    return unescape(re.sub("<[^>]*>", "", html.replace("</h3>\n", ": ")))


@pytest.mark.parametrize("text", [LEAFLET, QUOTED, TEXTS[0]], ids=["leaflet", "quoted", "news"])
def test_the_pieces_are_the_text(text):
    for words in (1, 3, 6, 10, 15, 25, 1000):
        summary = summarize(text, words=words)
        assert "".join(map("".join, written(summary))) == summary.text


@pytest.mark.parametrize(
    "options, wanted",
    [
        ({"words": 14, "method": "lead"}, "Myth: Bees sleep through the winter."),
        ({"words": 8, "query": "weigh the hive"}, "…"),
    ],
)
def test_labels_and_cuts_are_in_every_rendering(options, wanted):
    doc = blank("en")(LEAFLET)
    summary = summarize(doc, **options)
    html = page(summary)
    renderings = [
        summary.text,
        cited(summary),
        shown(re.search('<p class="summary".*?</p>', html, re.S)[0]),
        shown(re.search('<div class="prose">.*?</div>', report_page(doc, summary), re.S)[0]),
    ]
    assert [wanted in rendering for rendering in renderings] == [True] * 4


def test_the_xml_has_the_context_beside_the_source_s_words():
    doc = blank("en")(LEAFLET)
    xml = report_xml(doc, summarize(doc, sentences=1, method="lead"))
    assert 'context="Myth">Bees sleep through the winter.</s>' in xml


def test_each_cited_line_has_the_label_that_neighbours_share():
    summary = summarize(LEAFLET, sentences=2, method="lead")
    assert summary.text.count("Myth") == 1
    assert [line[:6] for line in cited(summary).splitlines()] == ["Myth: "] * 2
