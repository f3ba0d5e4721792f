import gzip
import io
import sys
import zipfile
import zlib

import pytest
import samples
import spacy
from commands import TEXTS, output, refusal, run
from samples import ARTICLE, MENU, PARAGRAPHS, TITLE

from spacy_summ import SummarizerError
from spacy_summ.readers.files import read_text
from spacy_summ.readers.output import replacing

FILES = samples.all_files()


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_article_and_its_summary(save, name):
    path = save(name.upper(), FILES[name])
    assert read_text(path).removeprefix("# ") == ARTICLE
    expected = output("summarize", "--words", 60, stdin=ARTICLE.encode())
    assert output("summarize", path, "--words", 60) == expected


@pytest.mark.parametrize("name", samples.text_files())
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends_change_nothing(save, name, encoding):
    for line_end in ("\n", "\r\n", "\r"):
        data = samples.text_files()[name].replace("\n", line_end).encode(encoding)
        assert read_text(save(name, data)).removeprefix("# ") == ARTICLE


@pytest.mark.parametrize("text", ["“Hi” — she said… €5", "£5", "Größe über Maß.", "São Paulo"])
def test_short_windows_1252(save, text):
    assert read_text(save("a.txt", text.encode("cp1252"))) == text


def test_windows_1252_that_shows_only_late_in_a_stream(save):
    rows = samples.table([["text"], *[["Plain words. " * 100]] * 100, ["It’s a café."]])
    result = run("summarize", "--each", "--format", "json", save("a.csv", rows.encode("cp1252")))
    assert result.records[-1]["summary"] == "It’s a café."


@pytest.mark.parametrize(
    "data",
    [
        bytes(range(256)) * 4,
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1",
        "Él está aquí, señor, en el café".encode()[:-1],
    ],
)
def test_what_is_not_text_is_named(save, data):
    path = save("a.txt", data)
    assert f"{path} is binary, or text in" in refusal("summarize", path)


@pytest.mark.parametrize("name", ["a.docx", "a.html", "a.txt.gz"])
def test_standard_input_is_recognized_by_its_content(save, name):
    assert output("summarize", stdin=FILES[name]) == output("summarize", save(name, FILES[name]))


@pytest.mark.parametrize("format", ["csv", "parquet", "jsonl", "spacy"])
def test_standard_input_in_a_named_format(format):
    found = output("summarize", "--input-format", format, stdin=FILES[f"a.{format}"])
    assert found == output("summarize", stdin=ARTICLE.encode())


def test_markdown_structure(save):
    source = "Title\n=====\n\n* one _item_\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n> Said &amp; done."
    expected = "# Title\n\n- one item\n\n| a | b |\n\n| 1 | 2 |\n\nSaid & done."
    assert read_text(save("a.md", source)) == expected


def test_a_short_page_has_no_menu_either(save):
    text = read_text(save("a.html", samples.html(["The barrier failed."])))
    assert "The barrier failed." in text and MENU not in text and "Home" not in text


def test_a_page_in_the_encoding_that_it_declares(save):
    sentence = "Вода поднялась за один час, и жители покинули свои дома."
    page = samples.html([sentence]).replace("<head>", '<head><meta charset="windows-1251">')
    assert sentence in read_text(save("a.html", page.encode("cp1251")))


def test_word_tables_lists_and_tracked_changes(save):
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    document = samples.word_document()
    document.add_paragraph("An item", style="List Bullet")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Homes", "9,000"]):
        cell.text = text
    document.add_table(1, 1).cell(0, 0).text = "A boxed sentence."
    changed = document.add_paragraph("It was ")._p
    for tag, run_text in [("del", "<w:delText>old.</w:delText>"), ("ins", "<w:t>new.</w:t>")]:
        changed.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r>{run_text}</w:r></w:{tag}>"))
    ending = ["- An item", "| Homes | 9,000 |", "A boxed sentence.", "It was new."]
    text = read_text(save("a.docx", samples.saved(document)))
    assert text.split("\n\n") == [f"# {TITLE}", *PARAGRAPHS, *ending]


def test_csv_as_a_spreadsheet_saves_it(save):
    rows = [["Export of news"], [], ["Nr", " Body ", ""], ["7", ARTICLE, ""], ["", "", ""]]
    path = save("a.csv", "sep=;\n" + samples.table(rows, delimiter=";"))
    flags = ["--text-column", "body", "--id-column", "nr", "--format", "json"]
    (record,) = run("summarize", path, *flags).records
    assert record["id"] == "7"
    assert record["summary"] + "\n" == output("summarize", stdin=ARTICLE.encode())


@pytest.mark.parametrize(
    "name, content",
    [("a.csv", "id;body\n1;Text."), ("a.parquet", samples.parquet(id=[1], body=["Text."]))],
)
def test_a_missing_column_lists_the_others(save, name, content):
    path = save(name, content)
    assert "only 'id', 'body'. Choose one with --text-column" in refusal("summarize", path)
    assert output("summarize", path, "--text-column", "body") == "Text.\n"


@pytest.mark.parametrize("row", ["1,Unquoted, with a comma.", '1,"Never closed.\n2,More.'])
def test_broken_csv_is_not_misread(save, row):
    assert "line 2 is not valid CSV" in refusal("summarize", save("a.csv", f"id,text\n{row}\n"))


def test_a_folder_in_name_order_without_strays(save, tmp_path, caplog):
    for name in ["b.TXT", "a.md", "c/d.txt", ".hidden.txt", "~$a.docx", "photo.png"]:
        save(name, "Some text.")
    records = run("summarize", tmp_path, "--each", "--format", "json").records
    assert [r["id"] for r in records] == [str(tmp_path / n) for n in ["a.md", "b.TXT", "c/d.txt"]]
    assert "photo.png" in caplog.text


def test_a_saved_doc_keeps_its_sentences_and_span_groups(save):
    doc = spacy.blank("en")("one two three four five six seven eight")
    for token in doc:
        token.is_sent_start = token.i % 4 == 0
    doc.spans["private"] = [doc[:1]]
    config = '[nlp]\nlang="en"\npipeline=["s"]\n[components]\n[components.s]\nfactory="summarizer"'
    flags = ["--config", save("a.cfg", config), "--components.s.exclude", "private"]
    path = save("a.spacy", samples.docbin(doc))
    assert output("summarize", path, "--method", "lead", "--sentences", 1) == "one two three four\n"
    assert output("summarize", path, *flags) == "five six seven eight\n"


@pytest.mark.parametrize(
    "name, library",
    [("a.html", "trafilatura"), ("a.docx", "mammoth"), ("a.parquet", "pyarrow.parquet")],
)
def test_a_missing_library_names_the_extra(save, monkeypatch, name, library):
    monkeypatch.setitem(sys.modules, library, None)
    assert "pip install '.[files]'" in refusal("summarize", save(name, FILES[name]))


@pytest.mark.parametrize("name", FILES)
def test_the_limit_holds_in_every_format(save, name):
    path = save(name, FILES[name])
    assert "limit of 500 characters" in refusal("summarize", path, "--max-chars", 500)
    assert output("summarize", path, "--max-chars", len(ARTICLE) + len(MENU) + 4)  # with code


def test_the_limit_counts_all_files_together(save):
    paths = [save(f"{n}.txt", "Ten chars.") for n in range(3)]
    assert "--max-chars" in refusal("summarize", *paths, "--max-chars", 25)


def test_the_default_limit():
    assert "20,000,000" in refusal("summarize", stdin=b"a" * 20_000_001)


def _bombs():
    block = b"a" * (1 << 25)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("word/document.xml", block)
    # 32 GiB: the test ends only if the reader stops early.
    endless = gzip.compress(block) * 1024
    return {
        "a.txt.gz": endless,
        "a.jsonl.gz": endless,
        "a.csv.gz": endless,
        "a.docx": archive.getvalue(),
        "a.spacy": zlib.compress(block),
        "a.parquet": samples.parquet(text=[block.decode()]),
    }


def test_what_unpacks_past_the_limit_is_refused(save):
    for name, data in _bombs().items():
        path = save(name, data)
        assert "past the limit" in refusal("summarize", path, "--max-chars", 1000), name
        path.unlink()


def test_read_text_wants_one_document(save):
    with pytest.raises(SummarizerError, match="holds 3 documents"):
        read_text(save("a.parquet", samples.parquet(text=TEXTS[:3])))


def test_a_failed_write_leaves_the_old_file(save, tmp_path):
    path = save("out.txt", "old")
    with pytest.raises(RuntimeError), replacing(path) as file:
        file.write("new")
        raise RuntimeError
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_pdf_by_its_name_or_its_content(save):
    wanted = "The barrier failed early on Monday morning. Nobody was hurt by the water.\n"
    assert output("summarize", save("a.PDF", samples.pdf())) == wanted
    assert output("summarize", stdin=samples.pdf()) == wanted
