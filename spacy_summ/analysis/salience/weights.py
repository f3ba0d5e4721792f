"""The salience network's weights as a file."""

import zlib
from functools import cache

import srsly
from thinc.api import Model

from ...errors import SummarizerError
from ...models.weights import (
    Precision,
    Weights,
    WeightsFormat,
    fill_network,
    layer_arrays,
    network_arrays,
)
from .network import CURRENT, RELEASED, build_network, scorer

FILE_NAME = "salience.bin"
WIDTH = 16  # twice that is slower, and no better on held-out tasks
# Of the weights that 0.1.0 and 0.2.0 shipped, which a saved pipeline may hold.
RELEASED_CHECKSUMS = (3556163488, 4089566122)


def _migrate(data: bytes) -> Weights:
    saved = srsly.msgpack_loads(data)
    if saved["version"] != RELEASED:
        raise SummarizerError("These salience weights need a newer spacy-summ. Upgrade it.")
    meta = {"width": len(saved["layers"][1]["b"]), "vectors": saved["vectors"]}
    return Weights(RELEASED, layer_arrays(saved["layers"]), meta)


FORMAT = WeightsFormat("salience", CURRENT, "Train them again.", _migrate)


def dump_weights(network: Model, precision: Precision = "exact") -> bytes:
    own, *vectors = network.layers
    # Another library's layers may hold more than arrays, so they save themselves.
    meta = {"width": own.attrs["width"], "vectors": [layer.to_bytes() for layer in vectors]}
    return FORMAT.dump(network_arrays(own), meta, precision=precision, version=own.attrs["version"])


def load_weights(data: bytes, network: Model | None = None) -> Model:
    """Fill `network`, or a new one, with what `dump_weights` wrote."""
    filled = network or build_network(WIDTH)

    def fill(weights: Weights) -> Model:
        vectors = weights.meta["vectors"]
        if vectors and len(filled.layers) == 1:
            raise SummarizerError(
                "These salience weights need token vectors. Load the pipeline that was trained "
                "with them, and add 'summarizer' to it."
            )
        own = scorer(weights.version, weights.meta["width"])
        fill_network(weights.arrays, own)
        filled.layers[0] = own
        for layer, layer_data in zip(filled.layers[1:], vectors):
            layer.from_bytes(layer_data)
        return filled

    return FORMAT.load(data, fill)


def is_custom(network: Model | None) -> bool:
    """Whether a user trained it: its weights are none that this or an earlier release shipped."""
    if network is None:
        return False
    scorer_attrs = network.layers[0].attrs
    if "custom" not in scorer_attrs:
        shipped = {*RELEASED_CHECKSUMS, _checksum(shipped_network())}
        scorer_attrs["custom"] = _checksum(network) not in shipped
    return scorer_attrs["custom"]


def _checksum(network: Model) -> int:
    arrays = network_arrays(network.layers[0]).values()
    return zlib.crc32(b"".join(array.astype("<f4").tobytes() for array in arrays))


def has_weights(network: Model) -> bool:
    return all(
        node.has_param(name) for node in network.layers[0].walk() for name in node.param_names
    )


def shipped_weights() -> bytes:
    return FORMAT.read()


@cache
def shipped_network() -> Model:
    return load_weights(shipped_weights())
