import numpy as np
import pytest
from thinc.api import Linear, Relu, chain

from spacy_summ import SummarizerError
from spacy_summ.models.weights import WeightsFormat, fill_network, network_arrays

FORMAT = WeightsFormat("toy", 2, "Train them again.")
INPUT = np.random.default_rng(0).normal(size=(5, 3)).astype("float32")


def perceptron(width=None):
    return chain(Relu(width), Linear(1))


def loaded(data, width=None, format=FORMAT):
    network = perceptron(width)
    format.load(data, lambda weights: fill_network(weights.arrays, network))
    return network


@pytest.fixture(scope="module")
def trained():
    return perceptron(4).initialize(X=INPUT)


@pytest.mark.parametrize("precision, error", [("exact", 0), ("float16", 0.005), ("int8", 0.05)])
def test_a_network_predicts_the_same_after_loading(trained, precision, error):
    again = loaded(FORMAT.dump(network_arrays(trained), precision=precision))
    assert np.abs(again.predict(INPUT) - trained.predict(INPUT)).max() <= error
    assert again.layers[0].get_dim("nO") == 4


def test_metadata_and_other_arrays_come_back():
    data = FORMAT.dump({"ids": np.arange(3)}, {"labels": ["a"]}, precision="int8", version=1)
    weights = FORMAT.load(data, lambda weights: weights)
    assert (weights.version, list(weights.meta["labels"])) == (1, ["a"])
    assert weights.arrays["ids"].tolist() == [0, 1, 2]


def test_any_changed_or_missing_byte_is_noticed(trained):
    data = FORMAT.dump(network_arrays(trained))
    for i in range(len(data)):
        for damaged in (data[:i], data[:i] + bytes([data[i] ^ 1]) + data[i + 1 :]):
            with pytest.raises(SummarizerError, match="toy weights are damaged. Train them"):
                FORMAT.load(damaged, lambda weights: weights)


def test_weights_that_do_not_fit_say_why(trained):
    arrays = network_arrays(trained)
    with pytest.raises(SummarizerError, match="need a newer spacy-summ"):
        loaded(FORMAT.dump(arrays, version=3))
    with pytest.raises(SummarizerError, match="These are other weights, not toy"):
        loaded(WeightsFormat("other", 1, "").dump(arrays))
    with pytest.raises(SummarizerError, match="damaged"):
        loaded(FORMAT.dump(arrays), width=5)
    with pytest.raises(SummarizerError, match="Cannot read the toy weights at missing.bin"):
        FORMAT.read("missing.bin")
