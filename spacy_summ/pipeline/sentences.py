from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory("summ_sentences", assigns=["doc.spans"])
def make_sentences(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    return set_sentences


def set_sentences(doc: Doc) -> Doc:
    """Make `doc.spans["sentences"]`, unless an earlier component has."""
    from ..text.arrays import SENTENCES_KEY, text_arrays

    if not doc.spans.get(SENTENCES_KEY):
        doc.spans[SENTENCES_KEY] = text_arrays(doc).spans(doc)
    return doc
