"""Reads earlier weights. In spacy-summ 0.1, each kind of model had a format of its own."""

import io
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import srsly

from ..errors import SummarizerError

Contents = tuple[dict[str, np.ndarray], dict[str, Any]]

# Where each array, or each layer with weights, of the old file goes in today's network.
_DISCOURSE_ARRAYS = "0.E 1.W 1.b 2.W 2.b 3.E 5.W 5.b 6.E 7.W 7.b 4.W 4.b"
_CITATION_LAYERS = (0, 1, 3, 2)
_NEW_MENTION_ROWS, _NEW_PAIR_ROWS = 112, 106
_LATER_NAME_ROWS = (2, 3, 4, 6, 7)


def read_weights(kind: str, data: bytes) -> Contents:
    """The arrays and the metadata, as version 1 of that kind has them today."""
    return _READERS[kind](data)


def widen_anaphora(old: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Version 2 appended features, which get zeros. It also lets "he" and "she" take more of the
    later names, which these weights never saw: one more hidden unit rules those out."""
    arrays = {**old, "4.E": np.pad(old["4.E"], ((0, _NEW_MENTION_ROWS), (0, 0)))}
    for name, rows in zip(("0.E", "1.E", "2.E"), (_NEW_PAIR_ROWS, *[_NEW_MENTION_ROWS] * 2)):
        arrays[name] = np.pad(old[name], ((0, rows), (0, 1)))
    arrays["0.E"][len(old["0.E"]) + np.array(_LATER_NAME_ROWS), -1] = 100
    arrays["3.W"] = np.pad(old["3.W"], ((0, 0), (0, 1)), constant_values=-1)
    return arrays


def _checked(saved: Any) -> Any:
    if int(saved["version"]) != 1:
        raise SummarizerError("These weights need a newer spacy-summ. Upgrade it.")
    return saved


def _numbered(layers: Iterable[Mapping[str, np.ndarray]]) -> dict[str, np.ndarray]:
    weighted = enumerate(layer for layer in layers if layer)
    return {f"{i}.{name}": array for i, layer in weighted for name, array in layer.items()}


def _anaphora(data: bytes) -> Contents:
    with np.load(io.BytesIO(data), allow_pickle=False) as saved:
        _checked(saved)
        layers = [
            *({"E": saved[name]} for name in ("pair", "anaphor", "antecedent")),
            {"W": saved["pair_output"][None], "b": np.zeros(1)},
            {"E": saved["unlinked"]},
            # The score of "no antecedent" was subtracted, and is now added.
            {"W": -saved["unlinked_output"][None], "b": np.zeros(1)},
        ]
    return _numbered(layers), {}


def _citations(data: bytes) -> Contents:
    layers = [layer for layer in _checked(srsly.msgpack_loads(data))["layers"] if layer]
    return _numbered(layers[place] for place in _CITATION_LAYERS), {}


def _discourse(data: bytes) -> Contents:
    saved = _checked(srsly.msgpack_loads(zlib.decompress(data)))
    values = zip(_DISCOURSE_ARRAYS.split(), saved["arrays"], saved["steps"], strict=True)
    arrays = {name: array.astype("float32") * np.float32(step) for name, array, step in values}
    return arrays, {"sizes": saved["sizes"], "labels": saved["labels"]}


def _narrative(data: bytes) -> Contents:
    saved = _checked(srsly.msgpack_loads(data))
    layers = ({"W": W, "b": b} for network in saved["networks"] for W, b in network)
    arrays = {**_numbered(layers), "terms": saved["term_weights"]}
    return arrays, {"terms": saved["terms"], "networks": len(saved["networks"])}


def _salience(data: bytes) -> Contents:
    saved = _checked(srsly.msgpack_loads(data))
    meta = {"width": len(saved["layers"][1]["b"]), "vectors": saved["vectors"]}
    return _numbered(saved["layers"]), meta


def _topics(data: bytes) -> Contents:
    saved = _checked(srsly.msgpack_loads(data))
    return {"counts": saved["counts"]}, saved


_READERS = {
    "anaphora": _anaphora,
    "citations": _citations,
    "discourse": _discourse,
    "narrative": _narrative,
    "salience": _salience,
    "topic model": _topics,
}
