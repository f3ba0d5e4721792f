"""Reading papers and BibTeX, and writing the draft in each format."""

import json
import re
import textwrap

import pytest
from commands import ROOT, output, refusal, run
from markdown_it import MarkdownIt
from reportlab.pdfgen.canvas import Canvas

from spacy_summ.papers import draft, read_papers

FOLDER = ROOT / "assets" / "papers"
FILES, BIB = sorted(FOLDER.glob("*.txt")), FOLDER / "refs.bib"
ABSTRACT = "abstract = {We propose a fast tagger for the prose of the sagas.}"


def entries(tmp_path, text, *files, **options):
    (tmp_path / "refs.bib").write_text(text, "utf-8")
    return read_papers(files, tmp_path / "refs.bib", **options)


def test_every_sentence_points_to_its_source():
    found = json.loads(output("related-work", *FILES, "--bib", BIB, "--format", "json"))
    sources = {
        paper["id"]: paper.get("text") or paper["abstract"] for paper in read_papers(FILES, BIB)
    }
    for sentence in found["sentences"]:
        assert (
            sources[sentence["document"]][sentence["start"] : sentence["end"]] == sentence["source"]
        )
    assert " ".join(s["text"] for s in found["sentences"]).split() == found["summary"].split()
    assert {s["paragraph"] for s in found["sentences"]} == {0, 1}
    assert len(found["papers"]) == 4 and found["left_out"] == []


def test_the_first_page_gives_authors_and_year_without_bibtex():
    text = output("related-work", *FILES)
    for name in ("Okafor (2019) proposes", "Lindqvist and Ferreira (2021)", "Rahman et al. (2020)"):
        assert name in text


def test_a_journals_header_is_not_the_title():
    found = draft(f"Sample Studies, 2018, 1, 105-111\n{FILES[2].read_text('utf-8')}").markdown()
    assert "Mei Tanaka (2018). Summarizing Meetings by Their Decisions." in found


def test_a_titles_last_line_is_not_an_author():
    text = FILES[2].read_text("utf-8").replace("Their Decisions\n\n", "Joint\nBinding Decisions\n")
    assert draft(text).text.startswith("Rahman et al. (2020)")


def test_a_pdf_in_two_columns(tmp_path):
    title, author, _, imprint, *body = (FOLDER / "okafor2019.txt").read_text("utf-8").split("\n\n")
    canvas = Canvas(str(tmp_path / "download.pdf"))
    for size, y, line in ((15, 790, title), (11, 765, author), (8, 745, imprint)):
        canvas.setFont("Times-Bold", size)
        canvas.drawCentredString(300, y, line)
    for x, parts in ((60, body[:4]), (310, body[4:])):
        y = 700
        for part in parts:
            canvas.setFont("Times-Bold" if len(part) < 20 else "Times-Roman", 10)
            for line in textwrap.wrap(part, 52):
                canvas.drawString(x, y, line)
                y -= 12
            y -= 10
    canvas.save()
    opening = "proposes a dependency parser that learns how wide its beam should be at each step."
    assert output("related-work", tmp_path).startswith(f"Okafor (2019) {opening}")
    latex = output("related-work", tmp_path, "--bib", BIB, "--only-files", "--format", "latex")
    assert latex.startswith(rf"\citet{{okafor-2019-pruning}} {opening}")
    assert latex.count(r"\cite") == 1


def test_unreadable_files_and_entries_are_named_and_the_rest_go_on(tmp_path):
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.4 cut short")
    (tmp_path / "refs.bib").write_text(
        "@article{broken, title = {Never closed,\n\n"
        f"@article{{good, author = {{Berg, Ada}}, year = 2001, {ABSTRACT}}}\n"
        "@misc{good, title = {Again}}\n@misc{bare, year = 1999}\n"
    )
    paths = [tmp_path / name for name in ("bad.pdf", "missing.txt", "refs.bib")]
    result = run("related-work", *paths, FILES[1])
    assert result.status == 0 and "Berg (2001) proposes" in result.out and "Okafor" in result.out
    names = ["bad.pdf", "missing.txt", "line 1: the entry 'broken'", "'good' has the key", "'bare'"]
    names.append("Check the title of good")
    assert all(name in line for name, line in zip(names, result.err.splitlines(), strict=True))


def test_bibtex_becomes_plain_text(tmp_path):
    (paper,) = entries(
        tmp_path,
        r"""@string{acl = "Proc. of ACL"}
        @InProceedings{k, TITLE = {The {BERT} of {\"U}ber--all}, booktitle = acl, date = {2020-05},
          author = {{Barnes and Noble} and Garc{\'\i}a, Jos\'e and others}, note = {Cited by: 12},
          abstract = {It is 5% off R&D at $5 or \$6, with $\alpha$ \cite{x} in \emph{all}.}}""",
    )
    assert paper["title"] == "The BERT of Über–all" and paper["venue"] == "Proc. of ACL"
    assert paper["authors"] == ["{Barnes and Noble}", "García, José", "others"]
    assert paper["abstract"] == "It is 5% off R&D at $5 or $6, with α [1] in all."
    assert paper["citation_count"] == 12
    assert "Barnes and Noble et al." in draft(paper).text and "2020" in draft(paper).text


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("k.txt", ""),
        ("a b.txt", "file = {Full Text:files/12/a b.txt:text/plain},"),
        ("2101.00001v2.txt", "eprint = {2101.00001},"),
        ("other.txt", "title = {Tagging the {S}agas: A Study},"),
    ],
)
def test_an_entry_finds_its_file(tmp_path, name, field):
    (tmp_path / name).write_text("Workshop 2001\nTAGGING THE SAGAS:\nA STUDY\n\nWe tag sagas.")
    (paper,) = entries(tmp_path, f"@misc{{k, {field} year = 2001}}", tmp_path / name)
    assert paper["key"] == "k" and paper["id"] == str(tmp_path / name)


def test_a_title_inside_a_sentence_is_no_match(tmp_path):
    assert len(entries(tmp_path, "@misc{k, title = {Beam search}}", FILES[1])) == 2


def test_text_stays_text_in_latex_and_markdown():
    signs = r"50% of #tags & a_b ~ x^2 {c} *d* <em>each</em> in α"
    paper = {
        "key": "a b}%",
        "authors": ["A O'Neil & Co_"],
        "year": 2001,
        "title": "<b>T</b> [x](y)",
    }
    found = draft({**paper, "text": f"We propose to check the spelling of {signs} for all users."})
    body = found.latex().partition("\n")[0]
    assert body.startswith(r"\citet{a-b-} proposes") and body.isascii() and r"50\%" in body
    assert not re.search(r"(?<!\\)[%#&_~^]|(?<!{)[<>]", body)
    html = MarkdownIt().render(found.markdown())
    assert set(re.findall(r"<(\w+)", html)) == {"p", "h2", "ul", "li"} and "*d*" in html


def test_a_citation_in_brackets_becomes_citep():
    paper = {"id": "k", "cite_as": "Berg, 2001", "text": "Otters dive for clams in rivers all day."}
    assert draft(paper).latex().startswith(r"Otters dive for clams in rivers all day \citep{k}.")


def test_markdown_lists_the_references_outside_the_budget(tmp_path):
    path = tmp_path / "draft.md"
    output("related-work", *FILES, BIB, "--words", 90, "--format", "markdown", "--output", path)
    body, _, listed = path.read_text("utf-8").partition("## References")
    assert 60 < len(body.split()) <= 90 and listed.count("\n- ") == 4
    assert "Müller, Felix (2022). Checking the Faithfulness of Meeting Summaries. Sample" in listed


def test_a_task_file_keeps_its_settings_and_a_small_budget_is_warned_of(tmp_path):
    task = {"id": "t", "documents": read_papers(FILES), "words": 20}
    (tmp_path / "task.jsonl").write_text(json.dumps(task))
    result = run("related-work", tmp_path / "task.jsonl", "--scorer", "jaccard")
    assert len(result.out.split()) <= 20 and result.err.count("\n") == 1
    assert result.err.startswith("spacy-summ: Raise the budget") and "Rahman" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no paper"),
        ([BIB, "--method", "lead"], "needs the method"),
        ([BIB, "--scorer", "best"], "Unknown scorer"),
        ([BIB, "--top", 3], "--rewriter"),
    ],
)
def test_refusals(arguments, message):
    assert message in refusal("related-work", *arguments)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (
            r"$\{$TensorFlow$\}$: for $\{$Large-Scale$\}$ $\{$GPUs$\}$",
            "TensorFlow: for Large-Scale GPUs",
        ),
        (r"On \{{GPU}\} and {\textbraceleft}CPU{\textbraceright} time", "On GPU and CPU time"),
        (r"The \$$\backslash$lambda\$-calculus of G$\backslash$'eant", "The λ-calculus of Géant"),
        (r"Sets in $\{0, 1\}$ for \$5 or \$6", "Sets in {0, 1} for $5 or $6"),
        (r"$$\backslash$ell\_1 $-norm, $ k $-means and CO $ \_2 $", "ℓ_1-norm, k-means and CO_2"),
        (r"From $5 or 10% to $6 in O (n\^{} 2)", "From $5 or 10% to $6 in O (n^2)"),
        (
            r"\texttt{word2vec} in \LaTeX\ is \mbox{small} \textless{} 5",
            "word2vec in LaTeX is small < 5",
        ),
        (r"Search $\backslash$\& rescue", "Search & rescue"),
        (r"R\&amp;D in <i>E. coli</i> &lt; 5", "R&D in E. coli < 5"),
    ],
)
def test_the_escapes_of_exported_bibtex_do_not_reach_the_text(tmp_path, written, plain):
    (paper,) = entries(tmp_path, f"@misc{{k, title = {{{written}}}, booktitle = {{{written}}}}}")
    assert paper["title"] == paper["venue"] == plain


def test_bibtex_joins_strings_and_inherits_from_the_proceedings(tmp_path):
    (paper,) = entries(
        tmp_path,
        """@string{PROC = "Proceedings of "}
        @inproceedings{wei, title = "C# for {"}all{"} " # {otters}, crossref = {o14}}
        @proceedings{O14, title = {Otters}, booktitle = proc # "Otters", year = 2014}""",
    )
    assert paper["title"] == 'C# for "all" otters'
    assert (paper["venue"], paper["year"]) == ("Proceedings of Otters", "2014")


def test_the_output_may_not_be_an_input(tmp_path):
    (tmp_path / "refs.bib").write_bytes(BIB.read_bytes())
    for inputs in ([tmp_path / "refs.bib"], [FILES[0], "--bib", tmp_path / "refs.bib"]):
        assert "refs.bib" in refusal("related-work", *inputs, "--output", tmp_path / "refs.bib")
    assert (tmp_path / "refs.bib").read_bytes() == BIB.read_bytes()
