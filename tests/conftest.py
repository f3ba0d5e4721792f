import pytest
import spacy


@pytest.fixture(scope="session")
def parser():
    """en_core_web_sm, shared by all tests: do not add components to it."""
    return spacy.load("en_core_web_sm", exclude=["lemmatizer"])


@pytest.fixture
def llm_server(monkeypatch):
    from llm_server import mock_server

    from spacy_summ.models import llm

    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    llm._server.cache_clear()  # a port may come round again
    with mock_server() as server:
        yield server
