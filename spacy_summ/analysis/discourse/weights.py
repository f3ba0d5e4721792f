"""A parser as bytes, and the one that ships with the package."""

import zlib
from functools import cache

import numpy as np
import srsly

from ...errors import SummarizerError
from ...models.weights import Weights, WeightsFormat, fill_network, network_arrays
from .network import build_network
from .parser import DiscourseParser

FILE_NAME = "discourse.bin"

# The arrays of a file from 0.1, in its order.
_RELEASED_ARRAYS = "0.E 1.W 1.b 2.W 2.b 3.E 5.W 5.b 6.E 7.W 7.b 4.W 4.b"


def _migrate(data: bytes) -> Weights:
    saved = srsly.msgpack_loads(zlib.decompress(data))
    if saved["version"] != 1:
        raise SummarizerError("These discourse weights need a newer spacy-summ. Upgrade it.")
    values = zip(_RELEASED_ARRAYS.split(), saved["arrays"], saved["steps"], strict=True)
    arrays = {name: array.astype("float32") * np.float32(step) for name, array, step in values}
    return Weights(1, arrays, {"sizes": saved["sizes"], "labels": saved["labels"]})


FORMAT = WeightsFormat("discourse", 1, "Train them again, with configs/discourse.cfg.", _migrate)


def untrained_parser(sizes: dict[str, int], labels: list[str]) -> DiscourseParser:
    model = build_network(**sizes)
    model.get_ref("output").set_dim("nO", 1 + len(labels))
    return DiscourseParser(model.initialize(), labels)


def dump_parser(parser: DiscourseParser, compact: bool = False) -> bytes:
    """`compact` rounds each array to 255 levels, for a quarter of the size."""
    meta = {"sizes": parser.model.attrs["sizes"], "labels": list(parser.labels)}
    return FORMAT.dump(network_arrays(parser.model), meta, precision="int8" if compact else "exact")


def load_parser(data: bytes) -> DiscourseParser:
    def build(weights: Weights) -> DiscourseParser:
        model, labels = build_network(**weights.meta["sizes"]), list(weights.meta["labels"])
        model.get_ref("output").set_dim("nO", 1 + len(labels))
        fill_network(weights.arrays, model)
        return DiscourseParser(model, labels)

    return FORMAT.load(data, build)


def shipped_weights() -> bytes:
    return FORMAT.read()


@cache
def shipped_parser() -> DiscourseParser:
    return load_parser(shipped_weights())
