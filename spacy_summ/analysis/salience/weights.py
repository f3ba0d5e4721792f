"""The salience network's weights as a file."""

import zlib
from functools import cache

from thinc.api import Model

from ...errors import SummarizerError
from ...models.weights import Precision, Weights, WeightsFormat, fill_network, network_arrays
from .network import build_network, has_vectors
from .scorers import concept_scorer, sentence_scorer

FILE_NAME = "salience.bin"
WIDTH = 16  # of the concept scorer; twice that is slower, and no better on held-out tasks
# Version 1 has another concept scorer, and 2 has no sentence scorer.
CONCEPTS_ONLY, CURRENT = 2, 3
# Of the weights that 0.1.0 and 0.2.0 shipped, which a saved pipeline may hold.
RELEASED_CHECKSUMS = (3556163488, 4089566122)


FORMAT = WeightsFormat("salience", CURRENT, "Train them again.")


def dump_weights(network: Model, precision: Precision = "exact") -> bytes:
    by_concept, by_sentence, *vectors = network.layers
    concept_version = by_concept.attrs.get("version", CONCEPTS_ONLY)
    meta = {
        "width": by_concept.attrs["width"],
        "concept_version": concept_version,
        "trained_on": list(by_sentence.attrs.get("trained_on", ())),
        # Another library's layers may hold more than arrays, so they save themselves.
        "vectors": [layer.to_bytes() for layer in vectors],
    }
    version = CURRENT if has_weights(by_sentence) else concept_version
    arrays = network_arrays(*_scorers(network))
    return FORMAT.dump(arrays, meta, precision=precision, version=version)


def load_weights(data: bytes, network: Model | None = None) -> Model:
    """Fill `network`, or a new one, with what `dump_weights` wrote."""
    filled = network or build_network(WIDTH)

    def fill(weights: Weights) -> Model:
        meta = weights.meta
        if meta["vectors"] and not has_vectors(filled):
            raise SummarizerError(
                "These salience weights need token vectors. Load the pipeline that was trained "
                "with them, and add 'summarizer' to it."
            )
        scorers = [concept_scorer(meta["width"]), sentence_scorer()]
        if meta.get("concept_version", weights.version) < CONCEPTS_ONLY:
            from ...legacy.salience import first_scorer

            scorers[0] = first_scorer(meta["width"])
        fill_network(weights.arrays, *scorers[: 2 if weights.version == CURRENT else 1])
        scorers[1].attrs["trained_on"] = tuple(meta.get("trained_on", ()))
        filled.layers[:2] = scorers
        for layer, layer_data in zip(filled.layers[2:], meta["vectors"]):
            layer.from_bytes(layer_data)
        return filled

    return FORMAT.load(data, fill)


def is_custom(network: Model | None) -> bool:
    """Whether a user trained it: its weights are none that this or an earlier release shipped."""
    if network is None:
        return False
    if has_weights(network.layers[1]):
        return bool(network.layers[1].attrs.get("trained_on"))
    attrs = network.layers[0].attrs
    if "custom" not in attrs:
        arrays = network_arrays(network.layers[0]).values()
        checksum = zlib.crc32(b"".join(array.astype("<f4").tobytes() for array in arrays))
        attrs["custom"] = checksum not in RELEASED_CHECKSUMS
    return attrs["custom"]


def has_weights(scorer: Model) -> bool:
    return all(node.has_param(name) for node in scorer.walk() for name in node.param_names)


def _scorers(network: Model) -> list[Model]:
    return network.layers[: 2 if has_weights(network.layers[1]) else 1]


def shipped_weights() -> bytes:
    return FORMAT.read()


@cache
def shipped_network() -> Model:
    return load_weights(shipped_weights())
