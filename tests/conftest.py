import pytest
import spacy


@pytest.fixture(scope="session")
def parser():
    """en_core_web_sm, shared by all tests: do not add components to it."""
    return spacy.load("en_core_web_sm", exclude=["lemmatizer"])
