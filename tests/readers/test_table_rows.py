import csv
import datetime
import io
import json
import random

import formats
import pytest
import samples

from spacy_summ import SummarizerError
from spacy_summ.readers.delimited import records
from spacy_summ.readers.files import read_collection, read_document
from spacy_summ.readers.formats import Reading
from spacy_summ.readers.tasks import read_tasks

TURKISH = "Belediye, köprünün kış boyunca kapalı kalacağını açıkladı."


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def column(path, key="text", **options):
    return [row.get(key) for row in read_collection([path], Reading(**options))["documents"]]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_whatever_the_csv_module_writes_is_read_back(delimiter):
    draw = random.Random(0)
    for _ in range(300):
        cells = ["a" + "".join(draw.choices('b ",;\n', k=draw.randrange(6))) for _ in range(6)]
        rows = [cells[:3], cells[3:]]
        lines = io.StringIO(samples.table(rows, delimiter=delimiter))
        assert [record.cells for record in records(lines, delimiter, 3, 100)] == rows


def test_a_long_cell_leaves_the_csv_module_alone(save):
    limit = csv.field_size_limit()
    text = "word, " * limit
    assert column(save("a.csv", f'text\n"{text}"\n')) == [text]
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize(
    "last", ['It is 27" wide.', 'It measures 27"', "It is wide.", '"A" or "B"']
)
def test_a_quote_in_a_tsv_file_is_a_character(save, last):
    texts = ['"Slim, says the box.', "It wobbles.", last]
    rows = "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert column(save("a.tsv", f"id\ttext\n{rows}")) == texts


@pytest.mark.parametrize(
    "content, names",
    [
        ("id,kind,body\n1,photo,One.\n2,text,Two.\n3,photo,Three.\n", "'id', 'kind', 'body'"),
        ("Export\n\nkind;body\ntext;Hello\nphoto;Bye\n", "'kind', 'body'"),
        ("id;body\n1;Some photos, text, and more.\n", "'id', 'body'"),
        ("kind\nphoto\ntext\nvideo\n", "'kind'"),
    ],
)
def test_a_row_that_says_text_is_no_header(save, content, names):
    with pytest.raises(SummarizerError, match=f"no column 'text', only {names}\\."):
        column(save("a.csv", content))


@pytest.mark.parametrize("top", ["Export,,\n", "Made:,2024-03-05\n\n", "Reviews, March\n"])
def test_lines_above_the_header(save, top):
    assert column(save("a.csv", f"{top}id,text,stars\n1,Good.,5\n")) == ["Good."]


def test_json_keys_in_any_case(save):
    line = '{"ID": 7, "Text": "Good.", "Title": "T", "blocks": [{"type": "x"}], "tokens": 1}'
    (task,) = read_tasks(save("a.jsonl", line))
    (row,) = task["documents"]
    assert (task["id"], row["text"], row["title"]) == (7, "Good.", "T")
    assert row["blocks"] == [{"type": "x"}] and "tokens" not in task


def test_a_row_keeps_its_own_blocks(save):
    line = '{"text": "Rent", "blocks": [{"start": 0, "end": 4, "kind": "heading"}]}'
    assert [block.kind for block in read_document(save("a.jsonl", line)).blocks] == ["heading"]
    assert read_document(save("a.jsonl", line.replace("kind", "type"))).blocks is None


def test_an_array_named_as_json_lines_and_a_table_in_a_fence(save):
    assert column(save("a.jsonl", '[{"text": "A."},\n{"text": "B."}]')) == ["A.", "B."]
    assert column(save("a.csv", "```csv\nid,text\n1,A.\n```\n")) == ["A."]


def tables(rows):
    objects = [dict(zip(rows[0], row)) for row in rows[1:]]
    return {
        "a.csv": samples.table(rows),
        "a.jsonl": "\n".join(json.dumps(row, ensure_ascii=False) for row in objects),
        "a.parquet": samples.parquet(**{key: [row[key] for row in objects] for key in rows[0]}),
        "a.xlsx": formats.workbook(Rows=rows),
    }


def test_articles_with_highlights_are_tasks(save):
    for name, content in tables(
        [["id", "Article", "highlights"], ["a", "Long.", "Short."]]
    ).items():
        (task,) = read_tasks(save(name, content))
        assert (task["documents"][0]["text"], task["references"]) == ("Long.", ["Short."]), name


def test_a_named_column_of_summaries_with_answers_and_a_weight(save):
    path = save("a.jsonl", '{"text": "Long.", "gist": "Short.", "answers": ["a"], "weight": 2}')
    (task,) = read_tasks(path, Reading(reference_column="gist"))
    assert (task["references"], task["answers"], task["weight"]) == (["Short."], ["a"], 2)


def test_groups(save):
    rows = [
        ["Product", "text", "date"],
        ["kettle", "It leaks.", "01/02/2024"],
        ["toaster", "It burns.", "01/25/2024"],
        ["Kettle ", "It hums.", "01/03/2024"],
        ["", "It is late.", "01/04/2024"],
    ]
    for name, content in tables(rows).items():
        with pytest.warns(UserWarning, match="merged cells"):
            tasks = read_tasks(save(name, content), Reading(group_by="product"))
        assert [(t["id"], [(d["text"], d["date"]) for d in t["documents"]]) for t in tasks] == [
            ("kettle", [("It leaks.", "2024-01-02"), ("It hums.", "2024-01-03")]),
            ("toaster", [("It burns.", "2024-01-25")]),
            ("(blank)", [("It is late.", "2024-01-04")]),
        ], name
        with pytest.raises(SummarizerError, match="no column 'shop', only 'Product'.*--group-by"):
            read_tasks(save(name, content), Reading(group_by="shop"))


def test_a_merged_cell_holds_for_each_of_its_rows(save):
    import openpyxl

    book = openpyxl.Workbook()
    for row in [[], [None, "shop", "text"], [None, "North", "A."], [None, None, "B."]]:
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    (task,) = read_tasks(save("a.xlsx", samples.saved(book)), Reading(group_by="shop"))
    assert (task["id"], [row["text"] for row in task["documents"]]) == ("North", ["A.", "B."])


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850", "iso8859-15"])
def test_old_western_encodings(save, encoding):
    text = "L'été dernier, la bibliothèque a été fermée et le théâtre a coûté très cher à la ville."
    text += " Le vœu de ma sœur vaut 20 €." * (encoding != "cp850")
    with pytest.warns(UserWarning, match="is read as"):
        assert read_document(save("a.txt", text.encode(encoding))).text == text


def test_each_file_settles_its_own_dates(save):
    us = save("us.csv", "date,text\n01/02/2024,A.\n01/25/2024,B.\n")
    uk = save("uk.csv", "date,text\n01/02/2024,C.\n25/01/2024,D.\n")
    dates = [row["date"] for row in read_collection([us, uk])["documents"]]
    assert dates == ["2024-01-02", "2024-01-25", "2024-02-01", "2024-01-25"]


@pytest.mark.filterwarnings("ignore:Left out")
def test_a_workbook_as_people_keep_it(save):
    day = datetime.datetime(2024, 3, 5)
    march = [["Reviews"], [], ["ID", "Text", "Date"], [1, "Good.", day], [], [2, 404]]
    path = save(
        "a.xlsx", formats.workbook(Notes=[["Hello"]], March=march, May=[["text"], ["Bad."]])
    )
    assert column(path) == ["Good.", "404", "Bad."]
    assert column(path, "date")[0] == "2024-03-05"
    with pytest.raises(SummarizerError, match="no column 'body'"):
        column(path, text_column="body")


@pytest.mark.parametrize(
    "name, layout",
    [("a.txt", "{}"), ("a.md", "{}"), ("a.csv", 'text\n"{}"\n'), ("a.jsonl", '{{"text": "{}"}}')],
)
def test_another_encoding_is_detected_or_given(save, name, layout):
    path = save(name, layout.format(TURKISH).encode("cp1254"))
    with pytest.warns(UserWarning, match="read as cp1254"):
        assert read_document(path).text == TURKISH
    assert read_document(path, "cp1254").text == TURKISH
    assert read_document(save(name, layout.format(TURKISH)), "cp1254").text == TURKISH


def test_a_label_means_what_it_does_to_a_browser(save):
    page = '<html><head><meta charset="gb2312"></head><body><p>终点是堃山站。</p></body></html>'
    assert read_document(save("a.html", page.encode("gbk"))).text == "终点是堃山站。"


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding(name):
    with pytest.raises(SummarizerError, match=f"no encoding '{name}'"):
        Reading(encoding=name)


def test_a_table_of_empty_cells_has_no_rows(save):
    assert read_tasks(save("a.csv", ",,\n,,\n")) == []


def test_a_row_in_windows_1252_among_rows_in_utf_8(save):
    data = "text\n“Café” crème.\n".encode() + "Café.\n".encode("cp1252") + "Thé “vert”.".encode()
    assert column(save("a.csv", data)) == ["“Café” crème.", "Café.", "Thé “vert”."]


def test_parquet_as_pandas_and_spark_name_it(save, tmp_path):
    content = samples.parquet(text=["It rained."])
    for name in ("rows.parquet.gzip", "000000_0"):
        (task,) = read_tasks(save(name, content), Reading())
        assert task["documents"][0]["text"] == "It rained."
    for name in ("_SUCCESS", "_committed_17"):
        save(name, "")
    assert len(read_tasks(tmp_path)) == 2
