"""A parser as bytes, and the one that ships with the package."""

from functools import cache

from ...models.weights import Weights, WeightsFormat, fill_network, network_arrays
from .network import build_network
from .parser import DiscourseParser

FORMAT = WeightsFormat("discourse", 1, "Train them again, with configs/discourse.cfg.")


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
