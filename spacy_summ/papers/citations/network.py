"""A convolution over neighbouring sentences that predicts how much each resembles a summary."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import srsly
from thinc.api import Dropout, Linear, Model, Relu, add, chain, expand_window, residual, zero_init

from ...errors import SummarizerError
from .features import FEATURES

SUMMARIES = ("abstract", "community", "human")
TARGETS = ("cosine", "rouge2", "average")
WIDTH = 16
DROPOUT = 0.3
FORMAT_VERSION = 1


def build_network() -> Model:
    """From the sentences of one paper to a column for each kind of summary and target.

    The paper trains a network for each column. Here they share the convolution, so that the few
    papers with a community summary are enough. For the same reason the network is small, and only
    corrects a linear model: a larger one ranked worse, and differently from seed to seed.
    """
    columns = len(SUMMARIES) * len(TARGETS)
    convolution: Model = chain(
        expand_window(window_size=1), Dropout(DROPOUT), Relu(WIDTH, 3 * WIDTH)
    )
    correction: Model = chain(
        Relu(WIDTH, FEATURES),
        residual(convolution),
        Dropout(DROPOUT),
        Linear(columns, WIDTH, init_W=zero_init),
    )
    return add(Linear(columns, FEATURES, init_W=zero_init), correction)


def column(summary: str, target: str) -> int:
    for name, value, known in (("summary", summary, SUMMARIES), ("target", target, TARGETS)):
        if value not in known:
            raise SummarizerError(f"Unknown {name} {value!r}. Choose from: {', '.join(known)}.")
    return SUMMARIES.index(summary) * len(TARGETS) + TARGETS.index(target)


def network_bytes(network: Model) -> bytes:
    layers = [{name: node.get_param(name) for name in node.param_names} for node in network.walk()]
    return srsly.msgpack_dumps({"version": FORMAT_VERSION, "layers": layers})


def read_weights(path: str | None) -> bytes:
    """The weights in a file, or those that come with the package."""
    file = Path(path) if path else files("spacy_summ.models") / "shipped" / "citations.msgpack"
    try:
        return file.read_bytes()
    except OSError as error:
        raise SummarizerError(f"Cannot read the weights {file}: {error.strerror}.") from None


@cache
def load_network(weights: bytes) -> Model:
    network = build_network()
    try:
        saved = srsly.msgpack_loads(weights)
        if saved["version"] == FORMAT_VERSION:
            for node, layer in zip(network.walk(), saved["layers"], strict=True):
                for name in node.param_names:
                    node.set_param(name, layer[name].copy())
            return network
    except (ValueError, TypeError, KeyError):
        pass
    raise SummarizerError(
        "The citation weights are damaged, or from another version of spacy-summ. Train them "
        "again with: python -m spacy_summ.training.citations"
    )
