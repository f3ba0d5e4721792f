"""A sentence encoder in ONNX, which gives texts that mean the same nearly the same vector."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from ..errors import SummarizerError
from ..lang.en.unrelated import UNRELATED
from ..text.arrays import TextArrays
from .hub import model_file, read_tokenizer, require_extra

# In order of preference. The quantized model ranks as well, in under half the time.
FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
MOST_TOKENS = 128
KEPT_STRINGS = 2000  # about 50 MB of a small model's token vectors


class Encoder:
    def __init__(self, name: str) -> None:
        runtime = require_extra("onnxruntime", f"The encoder {name!r}")
        model, tokenizer = model_file(name, *FILES), model_file(name, "tokenizer.json")
        if model is None or tokenizer is None:
            raise SummarizerError(
                f"The encoder {name!r} needs the files onnx/model.onnx and tokenizer.json. "
                "Name a sentence encoder in ONNX, such as 'Xenova/all-MiniLM-L6-v2'."
            )
        self._ids = read_tokenizer(tokenizer, special_tokens=True)
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1  # workers are processes, and a thread pool dies in a fork
        try:
            self._session = runtime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # the library's errors have no base of their own
            raise SummarizerError(f"Cannot load the encoder {name!r}: {error}") from None
        self._inputs = [entry.name for entry in self._session.get_inputs()]

    def __call__(self, text: str) -> np.ndarray:
        """A unit vector for the whole text."""
        return pooled(self.token_vectors(text))

    def token_vectors(self, text: str) -> np.ndarray:
        """Texts go one at a time: a quantized model scales by the whole batch, so a text's
        vectors would depend on its neighbours."""
        ids = self._ids(text)
        ids = ids if len(ids) <= MOST_TOKENS else [*ids[: MOST_TOKENS - 1], ids[-1]]
        tokens = np.array([ids or [0]], dtype="int64")
        known = {"input_ids": tokens, "attention_mask": np.ones_like(tokens)}
        inputs = {name: known.get(name, np.zeros_like(tokens)) for name in self._inputs}
        found = self._session.run(None, inputs)[0]
        return found.reshape(-1, found.shape[-1])

    @cached_property
    def floor(self) -> float:
        """The cosine of unrelated texts: about 0 in some models, and 0.7 in others."""
        vectors = np.array([self(text) for text in UNRELATED])
        return float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean())

    def likeness(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The cosines of unit vectors, scaled so that unrelated texts have about 0."""
        return (first @ second.T - self.floor) / max(1 - self.floor, 1e-6)


def pooled(tokens: np.ndarray) -> np.ndarray:
    return unit(tokens.mean(axis=0))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@cache
def load_encoder(name: str) -> Encoder:
    return Encoder(name)


def token_vectors(text: TextArrays, encoder: str, strings: Iterable[str]) -> list[np.ndarray]:
    """Those of each string. The latest are kept with `text`, for its next query."""
    known: dict[str, np.ndarray] = text.derived(("token vectors", encoder), dict)
    model, found = load_encoder(encoder), []
    for string in strings:
        own = known.pop(string, None)
        known[string] = model.token_vectors(string).astype("float16") if own is None else own
        found.append(known[string].astype("float32"))
        if len(known) > KEPT_STRINGS:
            del known[next(iter(known))]
    return found


def vectors(text: TextArrays, encoder: str, strings: Iterable[str]) -> np.ndarray:
    """A unit vector for each string. They are kept with `text`, for its next query."""
    known: dict[str, np.ndarray] = text.derived(("vectors", encoder), dict)
    by_token: dict[str, np.ndarray] = text.derived(("token vectors", encoder), dict)
    rows = []
    for string in strings:
        if string not in known:
            own = by_token.get(string)
            own = load_encoder(encoder).token_vectors(string) if own is None else own
            known[string] = pooled(own.astype("float16").astype("float32"))  # as if it were kept
        rows.append(known[string])
    return np.array(rows)


def likeness(text: TextArrays, encoder: str, sentences: Iterable[int]) -> np.ndarray:
    """For each two of `sentences`: about 0 if they are unrelated, and 1 if they are the same."""
    found = vectors(text, encoder, (text.sentences[i].text for i in sentences))
    return load_encoder(encoder).likeness(found, found) if len(found) else np.zeros((0, 0))
