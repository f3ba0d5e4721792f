"""The coreferee resolver against coreferee itself, with a model trained on model-written text."""

import pytest
import spacy
from thinc.api import Adam, fix_random_seed

import spacy_summ.pipeline.anaphora  # noqa: F401
from spacy_summ.errors import SummarizerError

pytestmark = pytest.mark.heavy

CONFIG = {"resolver": {"@misc": "spacy_summ.CorefereeResolver.v1"}}
TRAINING = [
    ("Susan", "she", "Susan met Emma at the station, and she was glad."),
    ("Robert", "his", "Robert called David about his new car."),
    ("farmers", "They", "The farmers sold the goats. They needed money."),
]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("summ_anaphora", config=CONFIG)
    return nlp


@pytest.fixture(scope="module")
def annotate(nlp):
    from coreferee import tendencies
    from coreferee.annotation import Annotator
    from coreferee.manager import CorefereeBroker
    from coreferee.rules import RulesAnalyzerFactory
    from coreferee.training.loaders import LitBankANNLoader

    fix_random_seed(0)
    CorefereeBroker.set_extensions()
    rules = RulesAnalyzerFactory.get_rules_analyzer(nlp)
    docs = []
    for *chain, text in TRAINING:
        docs.append(nlp(text, disable=["summ_anaphora"]))
        brat = [f"T1 chain-1 {text.index(word)} {text.index(word) + len(word)}" for word in chain]
        LitBankANNLoader.load_file(docs[-1], brat, rules)
    table = tendencies.generate_feature_table(docs, nlp)
    analyzer = tendencies.TendenciesAnalyzer(rules, nlp, table)
    batch = [
        tendencies.DocumentPairInfo.from_doc(doc, analyzer, tendencies.ENSEMBLE_SIZE, is_train=True)
        for doc in docs
    ]
    truths = [truth for info in batch for truth in info.training_outputs]
    model = tendencies.create_thinc_model()
    model.initialize(X=batch, Y=truths)
    optimizer = Adam(0.001)
    for _ in range(3):
        guesses, backprop = model.begin_update(batch)
        backprop([guess - truth for guess, truth in zip(guesses, truths)])
        model.finish_update(optimizer)
    annotator = Annotator(nlp, nlp, table, model)
    return lambda text: annotator.annotate(nlp(text, disable=["summ_anaphora"]))


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        ("Mary\nJones smiled. She loved her job.", [["Mary\nJones", "She", "her"]]),
        ("The old bridge collapsed. It was rotten.", [["The old bridge", "It"]]),
        ("The king and the old queen left. They slept.", [["The king and the old queen", "They"]]),
        ("Rain fell.", []),
    ],
)
def test_heads_are_widened_to_mentions(nlp, annotate, text, chains):
    doc = nlp.get_pipe("summ_anaphora")(annotate(text))
    assert [[span.text for span in chain] for chain in doc._.anaphora_chains] == chains


def test_error_names_the_missing_component(nlp):
    with pytest.raises(SummarizerError, match=r"add_pipe\('coreferee'\)"):
        nlp("Mary smiled. She was glad.")
