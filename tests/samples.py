"""One model-written article, saved in every format that the readers take."""

import csv
import gzip
import io
import json
from html import escape

from commands import TEXTS

TITLE, *PARAGRAPHS = TEXTS[0].strip().split("\n\n")
PARAGRAPHS[0] = PARAGRAPHS[0].replace("A flood barrier", "A “naïve” €5 café barrier")
ARTICLE = "\n\n".join([TITLE, *PARAGRAPHS])
MENU = "Subscribe today and read every story about the flood barrier in Port Ellery."


def markdown():
    body = "\n\n".join(PARAGRAPHS).replace("Port Ellery", "[Port Ellery](https://example.org/a.b)")
    body = body.replace("barrier", "**barrier**").replace("Monday", "`Monday`")
    return f"---\ntitle: {MENU}\n---\n# {TITLE}\n\n![{MENU}](a.png)\n\n{body}\n\n```\n{MENU}\n```\n"


def html(paragraphs=PARAGRAPHS):
    body = "".join(f"<p>{escape(paragraph)}</p>\n" for paragraph in paragraphs)
    return f"""<!DOCTYPE html><html><head><title>News</title><script>var a = "{MENU}";</script>
</head><body><nav><p>{MENU}</p><a href="/">Home</a></nav>
<article><h1>{TITLE}</h1>{body.replace("barrier", "<b>barrier</b>")}</article>
<aside><p>{MENU}</p></aside><footer><p>{MENU}</p></footer></body></html>"""


def word_document():
    import docx

    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = MENU
    document.add_heading(TITLE)
    for paragraph in PARAGRAPHS:
        document.add_paragraph(paragraph)
    return document


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def table(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, lineterminator="\n", **dialect).writerows(rows)
    return file.getvalue()


def parquet(**columns):
    import pyarrow.parquet

    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), file, compression="zstd")
    return file.getvalue()


def docbin(*docs):
    from spacy.tokens import DocBin

    return DocBin(docs=docs, store_user_data=True).to_bytes()


def text_files():
    task = {"id": "a", "documents": [{"text": ARTICLE}]}
    return {
        "a.txt": ARTICLE,
        "a.md": markdown(),
        "a.html": html(),
        "a.jsonl": json.dumps(task, ensure_ascii=False) + "\n",
        "rows.ndjson": json.dumps({"text": ARTICLE}, ensure_ascii=False),
        "a.json": json.dumps([task], ensure_ascii=False, indent=2),
        "a.csv": table([["id", "text"], ["a", ARTICLE]]),
        "a.tsv": table([["id", "text"], ["a", ARTICLE]], delimiter="\t"),
    }


def all_files():
    import spacy

    files = {name: text.encode() for name, text in text_files().items()}
    return files | {
        "a.txt.gz": gzip.compress(files["a.txt"], mtime=0),
        "a.jsonl.gz": gzip.compress(files["a.jsonl"], mtime=0),
        "a.docx": saved(word_document()),
        "a.parquet": parquet(text=[ARTICLE]),
        "a.spacy": docbin(spacy.blank("en")(ARTICLE)),
    }


def pdf(lines=("The barrier failed early on Monday morning.", "Nobody was hurt by the water.")):
    """The least that PDF readers accept: they rebuild the missing cross-reference table."""
    shown = " ".join(f"({line}) '" for line in lines)
    stream = f"BT /F 12 Tf 14 TL 72 720 Td {shown} ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n".encode()
