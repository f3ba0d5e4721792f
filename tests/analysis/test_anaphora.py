"""The built-in resolver, on model-written text."""

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

from spacy_summ.analysis.anaphora import resolve, store_chains, stored_chains
from spacy_summ.analysis.anaphora.expletives import find_expletives
from spacy_summ.analysis.anaphora.features import analyze
from spacy_summ.analysis.anaphora.linking import link
from spacy_summ.analysis.parsing import Parse, is_parsed_english
from spacy_summ.errors import SummarizerError

STORY = (
    "Maria Okafor founded Brightwell Inc. in 2009. The company makes pumps, and it sells them in "
    "Peru. Okafor said that she was proud of her engineers (all of whom are young). They agreed."
)


@pytest.fixture(scope="module")
def full():
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="module", params=[[], ["ner", "lemmatizer"]], ids=["full", "parse only"])
def parse(request, full):
    return lambda text: full(text, disable=request.param)


def chain_texts(doc):
    return [[" ".join(doc[a:b].text.split()) for a, b in chain] for chain in resolve(doc)]


def collection(parse, *texts, separator="\n\n"):
    doc = parse(separator.join(texts))
    start, spans = 0, []
    for text in texts:
        spans.append(doc.char_span(start, start + len(text)) if text else doc[0:0])
        start += len(text) + len(separator)
    doc.spans["documents"] = spans
    return doc


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("Mary Jones met Peter Smith. He thanked her.", ["Peter Smith", "He"]),
        ("Mary Jones met Peter Smith. He thanked her.", ["Mary Jones", "her"]),
        ("The farmers lost the harvest. They blamed the rain.", ["The farmers", "They"]),
        ("The bridge opened in May. It carries four lanes.", ["The bridge", "It"]),
        ("Anna and Paul bought a farm. They keep goats.", ["Anna and Paul", "They"]),
        ("Tomas Varga won the race. Varga trains in Kenya.", ["Tomas Varga", "Varga"]),
        ("Tomas\nVarga won the\n  race. He trains in Kenya.", ["Tomas Varga", "He"]),
        ("Acme Corp. hired Mary Jones. The company makes pumps.", ["Acme Corp.", "The company"]),
        ("Acme Corp. sued Zenith Corp. in May. Acme lost.", ["Acme Corp.", "Acme"]),
        ("Acme Corp. said it will cut jobs.", ["Acme Corp.", "it"]),
        ("Police found a red truck. The truck was empty.", ["a red truck", "The truck"]),
        ("In his first speech, Peter Smith praised the army.", ["his", "Peter Smith"]),
        ("Before she left, Natasha thanked Boris.", ["she", "Natasha"]),
        ("Pablo met Bridget at noon. She was late.", ["Bridget", "She"]),
        ("Peter Smith arrived late. John Brown greeted him.", ["Peter Smith", "him"]),
        ("Mr. Dale sold the shop. Mrs. Dale wept. She missed it.", ["Mrs. Dale", "She"]),
        (
            "The United Nations sent doctors. Later the U.N. sent vaccines.",
            ["The United Nations", "the U.N."],
        ),
    ],
)
def test_links(parse, text, chain):
    assert chain in chain_texts(parse(text))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The plan failed. It is hard to say why.", 1),
        ("The plan failed. It seems that nobody cared.", 1),
        ("The match ended.\n\nIt was raining.", 1),
        ("The noise makes it difficult to sleep.", 1),
        ("It took three years to build the dam.", 1),
        ("The plan failed. It was expensive.", 0),
        ("The box fell. It was so heavy that the floor broke.", 0),
        ("The firm grew. It wants to hire.", 0),
    ],
)
def test_pleonastic_it_is_found_and_never_linked(parse, text, count):
    doc = parse(text)
    words = Parse(doc)
    found = words.token[find_expletives(words)].tolist()
    assert [doc[index].lower_ for index in found] == ["it"] * count
    assert not any((index, index + 1) in chain for index in found for chain in resolve(doc))


def test_a_doubtful_link_is_made_across_sentences_but_not_inside_one(full):
    doc = full("Prices rose. Banks said they fell.")
    analysis = analyze(doc)
    heads = analysis.mentions.head

    def chains_if_they_may_be(token):
        pairs = analysis.pairs
        chosen = (heads[pairs.anaphor] == 5) & (heads[pairs.antecedent] == token)
        assert chosen.sum() == 1
        return link(analysis, 0.3 * chosen)

    assert chains_if_they_may_be(0) == [[(0, 1), (5, 6)]]
    assert chains_if_they_may_be(3) == []


def test_chains_are_ordered_and_the_doc_is_untouched(parse):
    doc = parse(STORY)
    before = doc.to_bytes()
    chains = resolve(doc)
    assert len(chains) >= 3
    assert chains == sorted(sorted(chain) for chain in chains)
    assert all(len(chain) > 1 for chain in chains)
    mentions = [mention for chain in chains for mention in chain]
    assert len(mentions) == len(set(mentions))
    assert doc.to_bytes() == before


def test_only_names_link_across_documents(parse):
    doc = collection(
        parse,
        "Tomas Varga joined Acme Corp. and met the President. He bought a truck.",
        "",
        "He was tired. The company closed. The truck broke. The President praised Tomas Varga.",
    )
    boundary = doc.spans["documents"][2].start
    crossing = [chain for chain in resolve(doc) if chain[0][0] < boundary <= chain[-1][0]]
    assert [[doc[a:b].text for a, b in chain] for chain in crossing] == [
        ["Tomas Varga", "He", "Tomas Varga"]
    ]


def test_people_who_share_a_surname_stay_apart_across_documents(parse):
    doc = collection(parse, "Ivo Varga sang. Varga bowed.", "Lena Varga ran. Varga won.")
    assert chain_texts(doc) == [["Ivo Varga", "Varga"], ["Lena Varga", "Varga"]]


def test_no_mention_runs_across_documents(parse):
    doc = collection(parse, "Rain hit Lima", "Peru sent aid to Lima. It helped.", separator=" ")
    boundary = doc.spans["documents"][1].start
    assert ["Lima", "Lima"] in chain_texts(doc)
    assert not any(a < boundary < b for chain in resolve(doc) for a, b in chain)


def test_subtrees_agree_with_spacy(full):
    doc = full(STORY)
    words = Parse(doc)
    assert words.left.tolist() == [token.left_edge.i for token in doc]
    assert words.right.tolist() == [token.right_edge.i for token in doc]
    assert words.depth.tolist() == [len(list(token.ancestors)) for token in doc]


def test_candidates_do_not_grow_with_the_text(full):
    doc = full(STORY)
    short, long = (analyze(Doc.from_docs([doc] * copies)).pairs for copies in (20, 200))
    assert np.bincount(long.anaphor).max() == np.bincount(short.anaphor).max()


@pytest.mark.parametrize("text", ["", " ", "\n\n", "He", "it", "...", "Go!", "\nParis\n"])
def test_text_with_nothing_to_link(parse, text):
    doc = parse(text)
    assert resolve(doc) == []


def test_errors_name_what_is_missing(full):
    for doc, missing in [
        (spacy.blank("en")("He left."), "parser"),
        (full("He left.", disable=["tagger", "attribute_ruler", "lemmatizer"]), "tagger"),
        (spacy.blank("de")("Er ging."), "'de'"),
    ]:
        assert not is_parsed_english(doc)
        with pytest.raises(SummarizerError, match=f"^.*{missing}.*spacy download en_core_web_sm$"):
            resolve(doc)
    assert is_parsed_english(full("He left."))


def test_stored_chains_lapse_when_tokens_are_merged(full):
    doc = full("Tomas Varga said he won.")
    assert stored_chains(doc) is None
    store_chains(doc, [[(0, 2), (3, 4)]])
    assert stored_chains(doc) == [[(0, 2), (3, 4)]]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert stored_chains(doc) is None


def test_any_tree_gives_well_formed_chains(full):
    random = np.random.default_rng(0)
    source = list(full(f"{STORY}\n\nIt said “Mr. Li and I of the\nU.N. know it's so”."))
    linked = 0
    for size in random.integers(1, 40, 300).tolist():
        tokens = [source[index] for index in random.integers(len(source), size=size)]
        heads = [0] * size
        order = random.permutation(size).tolist()
        for placed, token in enumerate(order):
            heads[token] = order[random.integers(placed)] if placed else token
        doc = Doc(
            full.vocab,
            words=[token.text for token in tokens],
            tags=[token.tag_ for token in tokens],
            heads=heads,
            deps=[source[index].dep_ for index in random.integers(len(source), size=size)],
        )
        cut = size // 2
        doc.spans["documents"] = [doc[:cut], doc[cut:]]
        mentions = [mention for chain in resolve(doc) for mention in chain]
        assert len(mentions) == len(set(mentions))
        assert all(0 <= a < b <= cut or cut <= a < b <= size for a, b in mentions)
        linked += len(mentions)
    assert linked > 100
