"""Write a paper's citation sentence with a sequence-to-sequence model."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spacy.lang.en.lex_attrs import like_num
from spacy.util import registry

from ...errors import SummarizerError
from ...lang.words import word_set
from ...models.pretrained import load_pretrained

PROMPT = "cite: "
SUBJECT = "The authors"
"""The model learns to open with this. The rules then put in the citation, with its agreement."""
MOST_INPUT_TOKENS = 160
MOST_OUTPUT_TOKENS = 56

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_AMOUNTS = word_set("dozen dozens hundreds thousands millions billions half twice")

Rewriter = Callable[[Sequence[str]], str]
"""From a paper's best sentences to one sentence about it. It may have `top`, how many it reads."""


@registry.misc("spacy_summ.Seq2Seq.v1")
def make_seq2seq(model: str, top: int = 1) -> Rewriter:
    """`model` is a folder from `scripts.train.rewriting`, or the name of such a model."""
    if top < 1:
        raise SummarizerError(f"top must be at least 1, not {top!r}. The paper uses 1, 3 and 6.")
    load_pretrained(model, "AutoModelForSeq2SeqLM")
    return Seq2Seq(model, top)


@dataclass(frozen=True)
class Seq2Seq:
    model: str
    top: int = 1

    def __call__(self, sentences: Sequence[str]) -> str:
        tokenizer, model = load_pretrained(self.model, "AutoModelForSeq2SeqLM")
        source = PROMPT + " ".join(sentences)
        inputs = tokenizer(
            source, truncation=True, max_length=MOST_INPUT_TOKENS, return_tensors="pt"
        )
        output = model.generate(
            **inputs, max_new_tokens=MOST_OUTPUT_TOKENS, no_repeat_ngram_size=3, do_sample=False
        )
        return tokenizer.decode(output[0], skip_special_tokens=True).strip()


def is_faithful(written: str, source: str) -> bool:
    """Whether every name and number in `written` is also in `source`."""
    known = {word.casefold() for word in _WORD.findall(source)} | {"the", "we", "this"}
    return all(
        word.casefold() in known
        for word in _WORD.findall(written)
        if not word.islower() or like_num(word) or word in _AMOUNTS
    )
