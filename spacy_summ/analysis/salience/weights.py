"""Salience for a Doc: what a component stored on it, or what a set of weights predicts."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import srsly
from spacy.tokens import Doc
from thinc.api import Model

from ...errors import SummarizerError
from ...text.arrays import TextArrays
from ..concepts import concepts
from .network import Example, build_network, sigmoid
from .released_features import features

FORMAT_VERSION = 1
FILE_NAME = "salience.bin"
_KEY = "spacy_summ.salience"


class Salience(NamedTuple):
    concepts: np.ndarray
    """The chance that a person's summary has the concept."""
    sentences: np.ndarray
    """The share of the sentence's bigrams that it is expected to have."""


def predict(network: Model, doc: Doc, text: TextArrays) -> Salience:
    logits = network.predict([Example(doc, text, features(text))])
    return Salience(*(sigmoid(values).astype(float) for values in logits))


def salience(doc: Doc, text: TextArrays, network: Model | None = None) -> Salience:
    """By the given weights; else as a component stored it; else by the shipped weights."""
    if network is None and (stored := _stored(doc, text)):
        return stored
    model = network or shipped_network()
    return text.derived(("salience", model.id), lambda: predict(model, doc, text))


def store(doc: Doc, found: Salience) -> None:
    arrays = {name: array.astype("<f4").tobytes() for name, array in found._asdict().items()}
    doc.user_data[_KEY] = {"version": FORMAT_VERSION, **arrays}


def _stored(doc: Doc, text: TextArrays) -> Salience | None:
    entry = doc.user_data.get(_KEY)
    if entry is None or entry["version"] != FORMAT_VERSION:
        return None
    found = Salience(*(np.frombuffer(entry[n], "<f4").astype(float) for n in Salience._fields))
    is_current = (len(found.concepts), len(found.sentences)) == (len(concepts(text)), len(text))
    return found if is_current else None


def dump_weights(network: Model) -> bytes:
    """The perceptrons as plain arrays, so that the file does not depend on thinc's own format."""
    layers = [
        {name: node.ops.to_numpy(node.get_param(name)) for name in node.param_names}
        for node in _perceptron_layers(network)
    ]
    extra = [layer.to_bytes() for layer in _vector_layers(network)]
    return srsly.msgpack_dumps({"version": FORMAT_VERSION, "layers": layers, "vectors": extra})


def load_weights(data: bytes, network: Model | None = None) -> Model:
    """Fill `network`, or a new one, with what `dump_weights` wrote."""
    network = network or build_network(None)
    try:
        saved = srsly.msgpack_loads(data)
        version, vectors = int(saved["version"]), saved["vectors"]
        if version <= FORMAT_VERSION:
            for node, params in zip(_perceptron_layers(network), saved["layers"], strict=True):
                for name, size in zip(("nO", "nI"), params["W"].shape if "W" in params else ()):
                    node._dims[name] = size  # `set_dim` refuses a width other than the config's
                for name, array in params.items():
                    node.set_param(name, node.ops.asarray_f(array.copy()))
    except (ValueError, TypeError, KeyError) as error:
        raise SummarizerError("The salience weights are damaged. Train them again.") from error
    if version > FORMAT_VERSION:
        raise SummarizerError("These salience weights need a newer spacy-summ. Upgrade it.")
    if vectors and not network.has_ref("tok2vec"):
        raise SummarizerError(
            "These salience weights need token vectors. Load the pipeline that was trained with "
            "them, and add 'summarizer' to it."
        )
    for layer, layer_data in zip(_vector_layers(network), vectors):
        layer.from_bytes(layer_data)
    return network


def _perceptron_layers(network: Model) -> list[Model]:
    return [layer for name in Salience._fields for layer in network.get_ref(name).layers]


def _vector_layers(network: Model) -> list[Model]:
    return [network.get_ref(name) for name in ("tok2vec", "vectors") if network.has_ref(name)]


def shipped_weights() -> bytes:
    return (files("spacy_summ.models") / "shipped" / FILE_NAME).read_bytes()


@cache
def shipped_network() -> Model:
    return load_weights(shipped_weights())
