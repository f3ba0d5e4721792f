"""A sentence encoder in ONNX, which gives texts that mean the same nearly the same vector."""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property

import numpy as np

from ..errors import SummarizerError
from ..lang.en.unrelated import UNRELATED
from ..text.arrays import TextArrays
from .hub import model_file, read_tokenizer, require_extra

# In order of preference. The quantized model ranks as well, in under half the time.
FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
MOST_TOKENS = 128
LEAST_WIDTH = 4  # narrower output is a classifier's
KEPT_STRINGS = 2000  # about 50 MB of a small model's token vectors

_POOLINGS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "mean": lambda tokens: tokens.mean(axis=0),
    "cls": lambda tokens: tokens[0],
    "max": lambda tokens: tokens.max(axis=0),
    "lasttoken": lambda tokens: tokens[-1],
    "weightedmean": lambda tokens: np.arange(1, len(tokens) + 1) @ tokens,
}
# In ONNX's protobuf, a key and then its value's length and text.
_DATA_FILE = re.compile(rb"\n\x08location\x12([\x01-\x7f])(?=(.{1,127}))", re.DOTALL)
_ADVICE = "Name a sentence encoder in ONNX, such as 'Xenova/all-MiniLM-L6-v2'."


class Encoder:
    """It pools and prefixes as the model's files for Sentence Transformers say, if it has any."""

    def __init__(self, name: str) -> None:
        runtime = require_extra("onnxruntime", f"The encoder {name!r}")
        # The settings come first, so a cached model has all that there are, and needs no network.
        is_new = model_file(name, *FILES, fetch=False) is None
        self._poolings, self.query_prefix, self.prefix = _settings(name, fetch=is_new)
        model, tokenizer = model_file(name, *FILES), model_file(name, "tokenizer.json")
        if model is None or tokenizer is None:
            raise SummarizerError(
                f"{name!r} needs the files onnx/model.onnx and tokenizer.json. {_ADVICE}"
            )
        folder = "onnx/" if model.parent.name == "onnx" else ""
        for size, rest in set(_DATA_FILE.findall(model.read_bytes())):
            model_file(name, folder + rest[: ord(size)].decode(errors="replace"))
        self._ids = read_tokenizer(tokenizer, special_tokens=True)
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1  # workers are processes, and a thread pool dies in a fork
        try:
            self._session = runtime.InferenceSession(model, options, ["CPUExecutionProvider"])
            self._inputs = [entry.name for entry in self._session.get_inputs()]
            self._outputs = [entry.name for entry in self._session.get_outputs()]
            width = self.encode(UNRELATED[0]).shape[1]
        except Exception as error:  # the library's errors have no base of their own
            raise SummarizerError(f"Cannot load the encoder {name!r}: {error} {_ADVICE}") from None
        if "logits" in self._outputs[0] or width < LEAST_WIDTH:
            raise SummarizerError(f"{name!r} gives scores, and no sentence vector. {_ADVICE}")

    def __call__(self, text: str) -> np.ndarray:
        """A unit vector for the whole text."""
        return self.encode(self.prefix + text)[0]

    def encode(self, text: str) -> np.ndarray:
        """The unit vector of a text that has its prefix, and then the vectors of its tokens.

        Texts go one at a time: a quantized model scales by the whole batch, so a text's vectors
        would depend on its neighbours."""
        ids = self._ids(text)
        ids = ids if len(ids) <= MOST_TOKENS else [*ids[: MOST_TOKENS - 1], ids[-1]]
        row = np.array([ids or [0]], dtype="int64")
        known = {"input_ids": row, "attention_mask": np.ones_like(row)}
        known["position_ids"] = np.arange(row.size, dtype="int64")[None]
        inputs = {name: known.get(name, np.zeros_like(row)) for name in self._inputs}
        outputs = dict(zip(self._outputs, self._session.run(None, inputs)))
        first = outputs[self._outputs[0]]
        tokens = first.reshape(-1, first.shape[-1])
        whole = outputs.get("sentence_embedding", sum(pool(tokens) for pool in self._poolings))
        # A last dense layer may leave the tokens in a space of their own.
        return np.vstack([unit(whole), tokens if whole.size == tokens.shape[1] else whole])

    @cached_property
    def floor(self) -> float:
        """The cosine of unrelated texts: about 0 in some models, and 0.7 in others."""
        vectors = np.array([self(text) for text in UNRELATED])
        return float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean())

    def likeness(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The cosines of unit vectors, scaled so that unrelated texts have about 0."""
        return (first @ second.T - self.floor) / max(1 - self.floor, 1e-6)


def _settings(name: str, fetch: bool) -> tuple[list[Callable], str, str]:
    """The ways of pooling, and the prefixes of a query and of a passage."""
    files = "1_Pooling/config.json", "config_sentence_transformers.json"
    paths = [model_file(name, file, fetch=fetch) for file in files]
    try:
        pooling, general = (json.loads(path.read_bytes() if path else "{}") for path in paths)
        flags = [key.split("_")[2] for key, is_on in pooling.items() if is_on and "mode_" in key]
        modes = flags or [pooling.get("pooling_mode", "mean")]
        prompts = general.get("prompts") or {}
        default = prompts.get(general.get("default_prompt_name"), "")
        passage = prompts.get("document") or prompts.get("passage") or default
        return [_POOLINGS[mode] for mode in modes], prompts.get("query") or default, passage
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        raise SummarizerError(
            f"Cannot follow {' and '.join(files)} of the encoder {name!r}: {error!r}. {_ADVICE}"
        ) from None


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@cache
def load_encoder(name: str) -> Encoder:
    return Encoder(name)


def encoded(arrays: TextArrays, encoder: str, strings: Iterable[str]) -> list[np.ndarray]:
    """`Encoder.encode` for each. The latest are kept with `arrays`, for its next query."""
    kept: dict[str, np.ndarray] = arrays.derived(("encoded", encoder), dict)
    model, results = load_encoder(encoder), []
    for string in strings:
        kept[string] = kept.pop(string) if string in kept else model.encode(string).astype("f2")
        results.append(kept[string].astype("float32"))
        if len(kept) > KEPT_STRINGS:
            del kept[next(iter(kept))]
    return results


def vectors(arrays: TextArrays, encoder: str, strings: Iterable[str]) -> np.ndarray:
    """A unit vector for each string. They are all kept with `arrays`."""
    kept: dict[str, np.ndarray] = arrays.derived(("vectors", encoder), dict)
    prefix, strings = load_encoder(encoder).prefix, list(strings)
    for string in strings:
        if string not in kept:
            kept[string] = encoded(arrays, encoder, [prefix + string])[0][0].copy()
    return np.array([kept[string] for string in strings])


def likeness(arrays: TextArrays, encoder: str, sentences: Iterable[int]) -> np.ndarray:
    """For each two of `sentences`: about 0 if they are unrelated, and 1 if they are the same."""
    rows = vectors(arrays, encoder, (arrays.sentences[i].text for i in sentences))
    return load_encoder(encoder).likeness(rows, rows) if len(rows) else np.zeros((0, 0))
