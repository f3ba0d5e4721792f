"""Damage sample files at random: a reader gives sound blocks or a `SummarizerError`.

`python tests/fuzz_readers.py 5000` runs that many cases for each format.
"""

import io
import random
import re
import sys
import zipfile
from collections import Counter
from functools import cache

import formats
from analysis import test_tables
from readers import test_captions, test_mail_files, test_nothing_vanishes
from structure import test_mail_threads, test_transcripts

from spacy_summ import SummarizerError
from spacy_summ.readers.files import collection_of
from spacy_summ.readers.formats import Reading
from spacy_summ.readers.items import stream_items
from spacy_summ.structure import mail, transcripts

BITS = [
    *"\n\n\r\t \"'<>:;,|-*_#[](){}\\/@=.0 9\0\xa0\ufeff\u2028²٣İ😀",
    *("\n\n", "\n> ", "\nAnn: ", " 0:03\n", " --> ", "99:99:99", "wrote:", "\nFrom: a@b\n", "--\n"),
    *("<sup>", "<table>", "<td>", "<li>", "<v ", "<math>", "[^1]", "=?x?b?", "\\cell ", "1/2/3"),
]
ZIPPED = {"docx": "word/document.xml", "odt": "content.xml", "epub": "book.opf"}
ZIPPED |= {"pptx": "ppt/slides/slide2.xml", "xlsx": "xl/worksheets/sheet2.xml"}


@cache
def seeds():
    messages = [test_mail_files.message(test_mail_files.REPLY), test_mail_files.first()]
    thread = test_mail_threads.TOP + test_mail_files.REPLY + test_mail_threads.DISCLAIMER
    talks = [test_transcripts.written(layout) for layout in ("{n}: {t}\n", "{n}  {c}\n{t}\n\n")]
    table = 'id,text,date\n1,"One, ""two""\nthree.",01/25/2024\n2,Four.,01/02/2024\n'
    generated = test_nothing_vanishes.generated(3)
    found = {
        **{name: [make()] for name, make in formats.STRUCTURED.items()},
        "text": [thread, *talks, test_transcripts.written("{n}\n\n{t}\n\n")],
        "rtf": [formats.RTF, test_tables.RTF],
        "rst": [test_nothing_vanishes.restructured(generated), test_tables.RST],
        "pptx": [test_nothing_vanishes.slides(generated)],
        "xlsx": [formats.workbook(Rows=[["id", "text"], [1, "One."], [2, "=B2"]])],
        "vtt": [*map(test_captions.captions, test_captions.LAYOUTS), test_captions.youtube()],
        "mbox": [bytes(messages[0]), test_mail_files.mbox(*messages)],
        "csv": [table, table.replace(",", "\t")],
    }
    found["markdown"] += [f"# Call\n\n{talk}\n- Ann Lee: Bye." for talk in talks]
    return {k: [s.encode() if isinstance(s, str) else s for s in v] for k, v in found.items()}


def damaged(data, draw):
    for _ in range(draw.randint(1, 8)):
        at, size = draw.randrange(len(data) + 1), draw.choice([0, 0, 1, 5, 40])
        copy = data[draw.randrange(len(data) + 1) :][: draw.randrange(60)]
        data = data[:at] + draw.choice([b"", copy, draw.choice(BITS).encode()]) + data[at + size :]
    return data


def reshuffled(xml, draw):
    """Still well formed, so that it gets past the XML parser."""
    from lxml import etree

    root = etree.fromstring(xml)
    for _ in range(draw.randint(1, 6)):
        one, other = draw.choices([*root.iter()][1:] or [root], k=2)
        if draw.random() < 0.4:
            one.tag = other.tag
        elif one.attrib and draw.random() < 0.5:
            one.set(draw.choice(one.keys()), draw.choice(["", "-1", "9" * 30, "x", "²"]))
        elif one not in [other, *other.iterancestors()]:
            other.append(one)
    return etree.tostring(root)


def case(format, number):
    draw = random.Random(f"{format} {number}")
    data = draw.choice(seeds()[format])
    if format not in ZIPPED or number % 10 == 0:
        return damaged(data, draw)
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {name: archive.read(name) for name in archive.namelist()}
    return formats.zipped(parts | {ZIPPED[format]: reshuffled(parts[ZIPPED[format]], draw)})


def check(format, data):
    """The cause, if it is refused."""
    options = Reading(format)
    try:
        items = stream_items(io.BufferedReader(io.BytesIO(data)), "a", options)
        documents = collection_of(items, "a", options)["documents"]
    except SummarizerError as error:
        return re.sub(r"\d+|only .*", "N", str(error))[:70]
    for document in documents:
        text, blocks = document["text"], document.get("blocks", [])
        if format == "text":
            found = mail.turns(text, 0, len(text)) or transcripts.turns(text, 0, len(text))
            blocks = [block.to_dict() for block in found or ()]
        done = 0
        for block in blocks:
            assert 0 <= block["start"] < block["end"] <= len(text), block
            assert 0 <= block.get("mark", 0) <= block["end"] - block["start"], block
            if block["start"] < done:
                assert block["kind"] == "furniture" and block["end"] <= done, block
            else:
                assert not text[done : block["start"]].strip("> \ufeff").strip() or format == "text"
                done = block["end"]
    return None


if __name__ == "__main__":
    for format in sys.argv[2:] or seeds():
        causes = Counter()
        for number in range(int(sys.argv[1])):
            try:
                causes[check(format, case(format, number))] += 1
            except Exception as error:
                causes[f"FAULT in case {number}: {error!r}"] += 1
        print(format, *causes.most_common(), sep="\n  ")
