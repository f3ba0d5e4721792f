"""The adapters for LangChain and LlamaIndex. All texts are model-written."""

import asyncio
import copy
import pickle
import sys

import pytest
from test_compress import PASSAGES, QUESTION, ROOF

from spacy_summ import integrations


def through_langchain(query, **options):
    from langchain_classic.retrievers import ContextualCompressionRetriever
    from langchain_core.documents import Document
    from langchain_core.runnables import RunnableLambda

    from spacy_summ.integrations import SummCompressor

    documents = [Document(p["text"], metadata={"start_index": 7, "n": 1}) for p in PASSAGES[:3]]
    retriever = ContextualCompressionRetriever(
        base_compressor=SummCompressor(**options),
        base_retriever=RunnableLambda(lambda _: documents),
    )
    return [(document.page_content, document.metadata) for document in retriever.invoke(query)]


def through_llama_index(query, **options):
    from llama_index.core.llms import MockLLM
    from llama_index.core.query_engine import RetrieverQueryEngine
    from llama_index.core.retrievers import BaseRetriever
    from llama_index.core.schema import NodeWithScore, TextNode

    from spacy_summ.integrations import SummPostprocessor

    class Retriever(BaseRetriever):
        def _retrieve(self, query_bundle):
            nodes = [
                TextNode(text=p["text"], metadata={"start_index": 7, "n": 1}) for p in PASSAGES
            ]
            return [NodeWithScore(node=node) for node in nodes[:3]]

    engine = RetrieverQueryEngine.from_args(
        Retriever(), llm=MockLLM(), node_postprocessors=[SummPostprocessor(**options)]
    )
    response = engine.query(query)
    assert all(node.text in str(response) for node in response.source_nodes)  # it echoes the prompt
    return [(node.text, node.metadata) for node in response.source_nodes]


@pytest.mark.parametrize("retrieve", [through_langchain, through_llama_index])
def test_both_do_the_same_inside_their_libraries(retrieve, tmp_path):
    assert retrieve(QUESTION, words=10) == [(ROOF, {"n": 1})]
    assert retrieve(" ", words=10) == [
        (p["text"], {"start_index": 7, "n": 1}) for p in PASSAGES[:3]
    ]
    assert any("Dogs" in text for text, _ in retrieve("May I bring my puppy?"))
    path = tmp_path / "tokenizer.json"
    path.write_text(
        """{"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}}"""
    )
    assert retrieve(QUESTION, tokens=10, tokenizer=path) == [(ROOF, {"n": 1})]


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


@pytest.mark.parametrize("name", integrations.__all__)
def test_the_address_of_a_language_model_is_never_saved(name):
    url = "http://127.0.0.1:0/v1"
    adapter = getattr(integrations, name)(words=10, max_chars=500, llm="mock", llm_url=url)
    for saved in (pickle.dumps(adapter), dict(adapter), adapter.model_dump_json(), adapter):
        assert "127.0.0.1" not in repr(saved)
    loaded = pickle.loads(pickle.dumps(adapter))
    assert (loaded.words, loaded.llm, loaded.llm_url) == (10, "mock", None)
    assert adapter.llm_url == copy.deepcopy(adapter).llm_url == url
    with pytest.raises(ValueError, match="llm_ur") as refusal:
        type(adapter)(llm_ur=url)
    assert "127.0.0.1" not in str(refusal.value)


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
