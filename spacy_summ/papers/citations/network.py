"""A convolution over neighbouring sentences that predicts how much each resembles a summary."""

from functools import lru_cache

from thinc.api import Dropout, Linear, Model, Relu, add, chain, expand_window, residual, zero_init

from ...checks import check_choice
from ...models.weights import Weights, WeightsFormat, fill_network, network_arrays
from .features import FEATURES

SUMMARIES = ("abstract", "community", "human")
TARGETS = ("cosine", "rouge2", "average")
WIDTH = 16
DROPOUT = 0.3
FORMAT = WeightsFormat("citations", 1, "Train them again with: python -m scripts.train.citations")


def build_network() -> Model:
    """From the sentences of one paper to a column for each kind of summary and target.

    The paper trains a network for each column. Here they share the convolution, so that the few
    papers with a community summary are enough. For the same reason the network is small, and only
    corrects a linear model: a larger one ranked worse, and differently from seed to seed.
    """
    columns = len(SUMMARIES) * len(TARGETS)
    window: Model = chain(expand_window(window_size=1), Dropout(DROPOUT), Relu(WIDTH, 3 * WIDTH))
    output = Linear(columns, WIDTH, init_W=zero_init)
    correction: Model = chain(Relu(WIDTH, FEATURES), residual(window), Dropout(DROPOUT), output)
    return add(Linear(columns, FEATURES, init_W=zero_init), correction)


def column(summary: str, target: str) -> int:
    check_choice("summary", summary, SUMMARIES)
    check_choice("target", target, TARGETS)
    return SUMMARIES.index(summary) * len(TARGETS) + TARGETS.index(target)


def network_bytes(network: Model) -> bytes:
    return FORMAT.dump(network_arrays(network))


@lru_cache(maxsize=4)
def load_network(data: bytes) -> Model:
    def build(weights: Weights) -> Model:
        network = build_network()
        fill_network(weights.arrays, network)
        return network

    return FORMAT.load(data, build)
