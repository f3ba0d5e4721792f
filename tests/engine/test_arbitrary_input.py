"""Seeded property tests: any input gets a result or a clear error."""

import faulthandler
import gzip
import io
import os
import random
import zipfile
import zlib

import pytest
import samples
from commands import TEXTS

from spacy_summ import SummarizerError
from spacy_summ.engine.registry import METHODS
from spacy_summ.readers.files import read_collection
from spacy_summ.runtime.setup import PipelineSource, Setup
from spacy_summ.runtime.summarizer import TaskSummarizer
from spacy_summ.selection.budget import Budget

CASES = int(os.environ.get("SPACY_SUMM_CASES", 30))
FILES = samples.all_files() | {"a.pdf": samples.pdf()}
WORDS = TEXTS[0].split()
ODDITIES = [
    *("\n", "\n\n", "\r\n", "\t", "\f", "\0", "\u2028", "\u200b", "\ufeff", "\ud83d", "\u202e"),
    *(". ", "? ", "...", '"', "“", "(", ")", "# ", "- ", " | ", "1. ", "[1]", "(Lee, 2020)", "-\n"),
    *(
        "He ",
        "It ",
        "But ",
        "U.S.",
        "😀",
        "e\u0301",
        "ß",
        "İ",
        "ﬁ",
        "²",
        "中文。",
        "مرحبا",
        "\\",
        "<b>",
    ),
    *("ABSTRACT\n", "Chairman's statement\n", "References\n", "a" * 300, "9" * 50),
]


@pytest.fixture(autouse=True)
def no_hang():
    faulthandler.dump_traceback_later(20 * CASES, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()


def arbitrary_text(rng):
    makers = [
        lambda: rng.choice(WORDS) + " ",
        lambda: rng.choice(ODDITIES),
        lambda: chr(rng.randrange(rng.choice([0x80, 0x3000, 0x110000]))),
    ]
    weights = [rng.random() ** 3 for _ in makers]
    return "".join(
        make() for make in rng.choices(makers, weights, k=rng.choice([0, 1, 5, 40, 300]))
    )


@pytest.fixture(scope="module", params=[None, "en_core_web_sm"], ids=["blank", "parsed"])
def summarizer(request):
    if request.param:
        pytest.importorskip("en_core_web_sm")
    return TaskSummarizer(Setup(PipelineSource(request.param)))


@pytest.mark.filterwarnings("ignore::spacy_summ.papers.related_work.PapersLeftOut")
@pytest.mark.parametrize("method", METHODS)
def test_any_unicode_for_every_method(summarizer, method):
    for seed in range(CASES // 3 if summarizer.nlp else CASES):
        rng = random.Random(f"{method} {seed}")
        texts = [arbitrary_text(rng) for _ in range(rng.choice([1, 1, 3]))]
        budget = Budget(
            rng.choice(["words", "chars", "bytes", "sentences"]), rng.choice([4, 9, 60])
        )
        query = rng.choice([None, arbitrary_text(rng)])
        settings = summarizer.settings.updated(
            method=method, query=query, **{budget.unit: budget.amount}
        )
        try:
            summary = summarizer.summarize({"documents": texts}, settings)
        except SummarizerError as error:
            needs_a_parse = not summarizer.nlp and "spacy download" in str(error)
            needs_papers = method == "related-work" and "Give their full text" in str(error)
            assert needs_a_parse or needs_papers, (seed, error)
            continue
        size = len(summary.sentences) if budget.unit == "sentences" else budget.size(summary.text)
        assert size <= budget.amount, seed
        assert (
            summary.text
            or method == "evidence"
            or not any(char.isalnum() for text in texts for char in text)
        ), seed
        for sentence in summary.sentences:
            assert 0 <= sentence.start < sentence.end <= len(texts[sentence.document]), seed


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 3, 30])):
        at = rng.randrange(len(data) + 1)
        insert = rng.choice([rng.randbytes(1), rng.choice(ODDITIES).encode("utf-8", "replace")])
        data[at : at + rng.choice([0, len(insert), len(insert), 50])] = insert
    return bytes(data)


def damaged_inside(name, data, rng):
    """Damage under the compression, where no checksum catches it."""
    if name.endswith(".gz"):
        return gzip.compress(damaged(gzip.decompress(data), rng))
    if name.endswith(".spacy"):
        return zlib.compress(damaged(zlib.decompress(data), rng))
    if not name.endswith(".docx"):
        return damaged(data, rng)
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w") as new:
        for part in old.namelist():
            content = old.read(part)
            new.writestr(part, damaged(content, rng) if part == "word/document.xml" else content)
    return result.getvalue()


@pytest.mark.parametrize("name", FILES)
def test_any_bytes_for_every_reader(tmp_path, name):
    path, whole, read = tmp_path / name, FILES[name], 0
    for seed in range(CASES):
        rng = random.Random(f"{name} {seed}")
        for data in (
            rng.randbytes(rng.choice([0, 1, 3, 100, 5000])),
            arbitrary_text(rng).encode(rng.choice(["utf-8", "utf-16", "cp1252"]), "replace"),
            whole[: rng.randrange(len(whole))] if seed else whole,
            damaged(whole, rng),
            damaged_inside(name, whole, rng),
        ):
            path.write_bytes(data)
            try:
                read += len(read_collection([path])["documents"])
            except SummarizerError as error:
                assert name in str(error) and "\n" not in str(error), (seed, error)
    assert read
