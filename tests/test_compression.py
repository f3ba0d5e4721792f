"""`compress`, `evidence` and the integrations. All texts are model-written."""

import asyncio
import copy
import sys

import pytest

from spacy_summ import SummarizerError, compress, summarize

QUESTION = "Who pays for repairs to the roof?"
ROOF = "The landlord pays for repairs to the roof."
PASSAGES = [
    {
        "id": "parking",
        "title": "Parking",
        "text": "Each flat has one parking space. Visitors may use the street after six.",
    },
    {
        "id": "repairs",
        "title": "Upkeep",
        "text": f"The building dates from 1930 and has twelve flats on four floors. {ROOF}",
        "date": "last spring",
        "tags": ["lease"],
    },
    {"id": "pets", "title": "Pets", "text": "Cats are welcome. Dogs need written consent."},
    {"id": "repairs", "text": "The tenant pays for repairs to the roof of the shed."},
]


def test_it_keeps_what_bears_on_the_question_with_its_metadata():
    given = copy.deepcopy(PASSAGES)
    kept = compress(given, QUESTION, words=20)
    assert kept == [{**PASSAGES[1], "text": ROOF}, PASSAGES[3]]
    assert given == PASSAGES


@pytest.mark.parametrize("budget", [{}, {"words": 500}, {"ratio": 1}, {"sentences": 9}])
def test_spare_room_stays_empty(budget):
    assert [p["id"] for p in compress(PASSAGES, QUESTION, **budget)] == ["repairs", "repairs"]


@pytest.mark.parametrize("passages", [PASSAGES, [], [""], ["  ", {"text": "..."}]])
def test_it_returns_nothing_when_nothing_answers(passages):
    assert compress(passages, "Which opera did Verdi write last?", words=300) == []


def test_evidence_says_whether_it_matched():
    passages = [passage["text"] for passage in PASSAGES]
    missed = summarize(passages, method="evidence", query="zeppelins")
    assert (missed.text, missed.sentences, missed.matched) == ("", [], False)
    assert summarize(passages, method="evidence", query=QUESTION).matched is True
    assert (
        summarize(passages, method="evidence", words=20).text == summarize(passages, words=20).text
    )


def test_strings_come_back_as_strings_in_their_order():
    passages = [
        "Otters eat clams. Rain fell. Otters also eat crabs.",
        "Taxes rose.",
        "Otters eat fish",
    ]
    first, last = compress(passages, "What do otters eat?")
    assert first.startswith("Otters eat clams.") and first.endswith("eat crabs.")
    assert last == passages[2]


@pytest.mark.parametrize(
    ("unit", "size"),
    [("words", lambda text: len(text.split())), ("chars", len), ("tokens", lambda t: len(t) // 3)],
)
def test_the_budget_is_for_all_passages_together(unit, size):
    options = {"tokenizer": size} if unit == "tokens" else {}
    for amount in range(4, 110, 7):
        kept = compress(PASSAGES, QUESTION, **{unit: amount}, **options)
        assert sum(size(passage["text"]) for passage in kept) <= amount
    assert len(kept) == 2


def test_speakers_are_named_and_stale_blocks_dropped():
    text = "Ana: The roof leaks above the stairs.\nBen: Lunch is at noon."
    blocks = [
        {"start": 0, "end": 37, "kind": "turn", "speaker": "Ana", "mark": 5},
        {"start": 38, "end": 60, "kind": "turn", "speaker": "Ben", "mark": 5},
    ]
    kept = compress([{"text": text, "blocks": blocks}], "Where does the roof leak?", words=8)
    assert kept == [{"text": "Ana: The roof leaks above the stairs."}]
    slack = [{"type": "section"}]
    assert compress([{"text": ROOF, "blocks": slack}], QUESTION)[0]["blocks"] == slack


@pytest.mark.parametrize(
    ("passages", "query", "message"),
    [
        (PASSAGES, " ", "needs a question"),
        (PASSAGES, None, "needs a question"),
        ([{}], "a", "text"),
    ],
)
def test_bad_input(passages, query, message):
    with pytest.raises(SummarizerError, match=message):
        compress(passages, query)


def test_a_table_is_refused_and_its_column_is_read():
    table = pytest.importorskip("pandas").DataFrame({"text": [None, ROOF], "roof": [0, 1]})
    with pytest.raises(SummarizerError, match="Give a column"):
        compress(table, QUESTION)
    assert compress(table["text"], QUESTION) == [ROOF]


def test_langchain():
    from langchain_core.documents import BaseDocumentCompressor, Document

    from spacy_summ.integrations import SummCompressor

    documents = [
        Document(p["text"], id=str(i), metadata={"title": p.get("title"), "page": i})
        for i, p in enumerate(PASSAGES[:3])
    ]
    compressor = SummCompressor(words=10)
    assert isinstance(compressor, BaseDocumentCompressor)
    expected = [Document(ROOF, id="1", metadata={"title": "Upkeep", "page": 1})]
    assert compressor.compress_documents(documents, QUESTION) == expected
    assert asyncio.run(compressor.acompress_documents(documents, QUESTION)) == expected
    assert documents[1].page_content == PASSAGES[1]["text"]
    assert compressor.compress_documents(documents, "zeppelins") == []
    with pytest.raises(ValueError, match="word"):
        SummCompressor(word=10)


def test_llama_index():
    from llama_index.core.schema import ImageNode, NodeWithScore, TextNode

    from spacy_summ.integrations import SummPostprocessor

    nodes = [
        NodeWithScore(node=TextNode(text=p["text"], id_=p["id"], metadata={"n": i}), score=i / 4)
        for i, p in enumerate(PASSAGES[:3])
    ]
    nodes.append(NodeWithScore(node=ImageNode(image_path="roof.png")))
    postprocessor = SummPostprocessor(words=10)
    kept, image = postprocessor.postprocess_nodes(nodes, query_str=QUESTION)
    assert (kept.text, kept.id_, kept.metadata, kept.score) == (ROOF, "repairs", {"n": 1}, 0.25)
    assert image is nodes[3] and nodes[1].text == PASSAGES[1]["text"]
    assert postprocessor.postprocess_nodes(nodes) == nodes
    assert SummPostprocessor.from_dict(postprocessor.to_dict()).words == 10


@pytest.mark.parametrize(
    ("module", "library", "extra"),
    [("langchain", "langchain_core", "langchain"), ("llama_index", "llama_index", "llamaindex")],
)
def test_a_missing_library_is_named(monkeypatch, module, library, extra):
    for name in [library, *(name for name in sys.modules if name.startswith(f"{library}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delitem(sys.modules, f"spacy_summ.integrations.{module}", raising=False)
    with pytest.raises(ImportError, match=rf"\.\[{extra}\]"):
        __import__(f"spacy_summ.integrations.{module}")
