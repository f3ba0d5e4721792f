"""A paper's title, authors and year, from PDFs typeset in the manner of several publishers."""

import json

import pytest
from commands import output, run
from typeset import drawn

from spacy_summ import read
from spacy_summ.papers.bylines import byline, publication_year

PROSE = [
    "We present a method that finds the nests of otters from their tracks along",
    "the banks of cold rivers, and we show that it works through the whole winter.",
] * 7
TITLE = [(17, "Finding Otter Nests from"), (17, "River Tracks")]
NAMES = ["Ada van der Berg", "Li Wei"]


def paper(path, *pages, foot="", stamp="", label="Abstract", **metadata):
    """Each page is rows of a size and their texts, side by side. The last goes on with prose."""

    def draw(canvas):
        canvas.setTitle(metadata.get("title", "paper.dvi"))
        canvas.setAuthor(metadata.get("author", "typist"))
        for rows in pages:
            y = 790
            if rows is pages[-1]:
                rows = [*rows, (11, label), *((10, line) for line in PROSE)]
                canvas.setFont("Times-Roman", 7)
                canvas.drawString(70, 60, foot)
            for size, *texts in rows:
                y -= 1.25 * size
                canvas.setFont("Times-Roman", size)
                for column, text in enumerate(texts):
                    canvas.drawCentredString(595 * (column + 1) / (len(texts) + 1), y, text)
            canvas.rotate(90)
            canvas.drawString(300, -30, stamp)
            canvas.showPage()

    path.write_bytes(drawn(draw))
    return path


@pytest.mark.parametrize(
    ("pages", "options"),
    [
        # A journal's name in larger type, with the year of its volume.
        (
            [[(24, "Wetland Ecology"), (8, "Wetland Ecology 12 (2014) 1998–2010"), (20, ""), *TITLE,
              (12, "Ada van der Berg*, Li Wei†"), (9, "Tarn College")]],
            {},
        ),
        # Authors in columns, with their addresses in the same type.
        (
            [[*TITLE, (12, *NAMES), (12, "Tarn University", "Quill Research Lab"),
              (12, "Upper Tarnwick", "Port Ellery 2031")]],
            {"foot": "OTTER ’14, June 3–5, Tarnwick"},
        ),
        # Capitals, and an affiliation after each name.
        (
            [[*TITLE, (11, "ADA VAN DER BERG, Tarn College"), (11, "LI WEI, Quill Labs, Norway")]],
            {"foot": "© 2014 The Otter Society. Downloaded on 3 May 2021."},
        ),
        ([[*TITLE, (11, "Ada van der Berg, Senior Member, IEEE, and Li Wei, Fellow, IEEE")]],
         {"stamp": "arXiv:1403.1987v2 [q-bio.PE] 7 Mar 2014"}),
        # A repository's cover sheet, which names only some of the authors.
        (
            [[(20, "Finding Otter Nests from River Tracks"), (10, "Conference Paper · May 2014"),
              (10, "2 authors, including:"), (10, "Li Wei"), (8, "Tarn University")],
             [*TITLE, (12, "Ada van der Berg and Li Wei")]],
            {},
        ),
    ],
)  # fmt: skip
def test_publishers_layouts(tmp_path, pages, options):
    found = read(paper(tmp_path / "a.pdf", *pages, **options))
    assert found["title"] == "Finding Otter Nests from River Tracks"
    assert (found["authors"], found["year"]) == (NAMES, "2014") and "unsure" not in found


def test_what_the_page_does_not_say_is_marked_and_not_guessed(tmp_path):
    rows = [*TITLE, (12, "Anonymous Submission")]
    path = paper(tmp_path / "a.pdf", rows, foot="Supported by grant 2019.", author="Tom Typist")
    result = run("related-work", path, "--format", "json")
    (cited,) = json.loads(result.out)["papers"]
    assert cited["citation"] == "“Finding Otter Nests from River…” (n.d.)"
    assert (cited["authors"], cited["year"], cited["unsure"]) == ([], None, ["authors", "year"])
    assert "Check the authors and year of" in result.err
    for form in ("markdown", "latex"):
        assert "(Check: authors, year.)" in run("related-work", path, "--format", form).out
    entry = "title = {Finding otter nests from river tracks}, author = {Wei, Li}, year = 2014"
    (tmp_path / "refs.bib").write_text(f"@misc{{wei, {entry}}}")
    result = run("related-work", path, "--bib", tmp_path / "refs.bib")
    assert result.out.startswith("Wei (2014)") and not result.err


def test_every_command_knows_a_papers_authors(tmp_path):
    path = paper(tmp_path / "otters.pdf", [*TITLE, (12, *NAMES)])
    assert "van der Berg and Wei" in output("summarize", path, "--method", "related-work")


def test_metadata_counts_where_the_page_bears_it_out(tmp_path):
    rows = [(17, "OTTER NESTS"), (13, "How to Find Them"), (11, "Li Wei"), (11, "4 May 2014")]
    path = paper(tmp_path / "a.pdf", rows, title="Otter Nests: How to Find Them")
    assert "Li Wei (2014). Otter Nests: How to Find Them." in output(
        "related-work", path, "--format", "markdown"
    )


def test_authors_who_share_an_affiliation_stay_in_their_order(tmp_path):
    def draw(canvas):
        columns = {
            150: [(12, "Ada Berg"), (12, "Tom Roe")],
            400: [(12, "Li Wei"), (10, "Tarn College")],
        }
        rows = [(80, 780, 17, "Finding Otter Nests from River Tracks"), (80, 680, 11, "Abstract")]
        rows += [(x, 750 - 13 * i, *line) for x in columns for i, line in enumerate(columns[x])]
        for x, y, size, text in rows + [(80, 660 - 12 * i, 10, s) for i, s in enumerate(PROSE)]:
            canvas.setFont("Times-Roman", size)
            canvas.drawString(x, y, text)

    (tmp_path / "a.pdf").write_bytes(drawn(draw))
    assert read(tmp_path / "a.pdf")["authors"] == ["Ada Berg", "Tom Roe", "Li Wei"]


def test_a_title_that_reads_as_names_and_a_year_that_the_abstract_cites(tmp_path):
    abstract = [
        PROSE[0],
        "(2004), published in the Journal of Otters, and goes on with more",
        PROSE[1],
    ]
    rows = [(12, "Lutrine Holts with Deep Burrows"), (10, "Ada Berg"), (10, "(OTR Collaboration)")]
    rows += [(10, "Li Wei"), (10, "Abstract"), *((8, line) for line in abstract)]
    found = read(paper(tmp_path / "a.pdf", rows, label="1 Introduction"))
    assert (found["title"], found["unsure"]) == ("Lutrine Holts with Deep Burrows", ["year"])


def test_a_report_is_no_paper(tmp_path):
    rows = [(20, "Tarnwick Pumps"), (12, "Annual Review"), (12, "Ellery House, 2014")]
    assert not {"authors", "year"} & set(read(paper(tmp_path / "a.pdf", rows, label="Highlights")))


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Ada Bergᵃ,ᵇ, J.-P. O’Neil¹, and Li Wei Jr.", ["Ada Berg", "J.-P. O’Neil", "Li Wei"]),
        ("Ada Berg Tom B. Roe Li Wei", ["Ada Berg", "Tom B. Roe", "Li Wei"]),
        ("Juan Pablo Roe Díaz, Dr. Mei Ito, PhD", ["Juan Pablo Roe Díaz", "Mei Ito"]),
        ("by IAN MCROE (Tarn College)", ["Ian McRoe"]),
        ("CV Roe and LI WEI", ["CV Roe", "Li Wei"]),
        ("Department of Zoology", []),
        ("Palo Alto, California", []),
    ],
)
def test_bylines(line, names):
    assert byline(line).names == names


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Received 2 May 2011; accepted 4 June 2012"], ("2012", False)),
        (["Received 2 May 2011", "Otter Notes, Vol. 3, 2013"], ("2013", True)),
        (["Proc. of the Otter Workshop, pages 1990–2001, 2019"], ("2019", True)),
        (["ACM 0734-2071/89/0200-0001 $01.50"], ("1989", False)),
        (["An earlier version appeared in Otters 2001", "doi:10.1000/2004.12"], None),
    ],
)
def test_years(lines, expected):
    assert publication_year((line, False) for line in lines) == expected
