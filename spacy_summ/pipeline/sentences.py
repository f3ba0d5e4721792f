"""The `summ_sentences` component."""

import numpy as np
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc


@Language.factory("summ_sentences", assigns=["doc.spans"])
def make_sentences(nlp: Language, name: str) -> "SentenceFinder":
    return SentenceFinder(name)


class SentenceFinder(Pipe):
    """Sets `doc.spans["blocks"]` and `doc.spans["sentences"]`."""

    def __init__(self, name: str = "summ_sentences") -> None:
        self.name = name

    def __call__(self, doc: Doc) -> Doc:
        return set_sentences(doc)


def set_sentences(doc: Doc) -> Doc:
    """Make `doc.spans["blocks"]` and `doc.spans["sentences"]`, unless someone has."""
    from ..text.arrays import store_sentences, text_arrays

    store_sentences(doc, text_arrays(doc))
    return doc


def set_scores(doc: Doc, scores: np.ndarray, *extensions: str) -> None:
    """A value belongs to exact offsets, so set it on the pipeline's sentences as well as ours."""
    from ..text.arrays import sentence_group, text_arrays

    arrays = text_arrays(doc)
    spans = [*arrays.spans(doc), *sentence_group(doc)]
    spans += doc.sents if doc.has_annotation("SENT_START") else []
    for span in {(span.start, span.end): span for span in spans}.values():
        first = arrays.token_end.searchsorted(span.start, "right")
        overlapping = scores[first : arrays.token_start.searchsorted(span.end)]
        for extension in extensions:
            span._.set(extension, round(float(overlapping.max(initial=0)), 9))
