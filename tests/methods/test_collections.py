"""Many short texts."""

import random

import pytest

from spacy_summ import summarize

PRAISE = [
    "I love this tent.",
    "Great tent, we love it so much.",
    "Best tent I have ever owned!",
    "Absolutely perfect, five stars.",
    "Exactly what I wanted.",
]
ZIP = [
    "The zip jammed on the second night.",
    "You have to fight the zip every time.",
    "After a week the zip would not close.",
]


def reviews(count):
    draw = random.Random(0)
    texts = [" ".join(draw.sample(PRAISE, 2)) for _ in range(10 * count)]
    texts += [ZIP[i % len(ZIP)] for i in range(count)]
    draw.shuffle(texts)
    return texts


@pytest.mark.parametrize("words", [18, 60])
def test_praise_comes_once_and_the_complaint_is_kept(words):
    praise, complaint = summarize(reviews(9), words=words).sentences
    assert praise.text in PRAISE and praise.support > 80
    assert complaint.text in ZIP and complaint.support == 9


def test_a_sample_of_many_texts_still_finds_the_complaint():
    praise, complaint = summarize(reviews(200), words=25).sentences
    assert complaint.text in ZIP and complaint.support == 200


def test_how_a_reviewer_came_by_the_thing_is_no_point():
    texts = [*reviews(4), *["I bought it for a festival in June."] * 6]
    assert "festival" not in summarize(texts, words=40).text


def test_support_counts_documents_and_not_opposite_opinions():
    texts = [
        "The battery is great. The battery is great!",
        "A great battery. Postage cost four pounds.",
        "The battery is terrible.",
    ]
    support = {s.text: s.support for s in summarize(texts, ratio=1).sentences}
    assert support["The battery is great."] == support["A great battery."] == 2
    assert support["The battery is terrible."] == support["Postage cost four pounds."] == 1


def test_an_exact_count_of_sentences_holds():
    assert len(summarize(reviews(3), sentences=4).sentences) == 4


@pytest.mark.heavy
def test_the_encoder_finds_the_same_point_in_other_words():
    texts = ["I cannot log in to my account.", "Login fails with an error.", "The roof leaks."]
    plain, encoded = (
        [s.support for s in summarize(texts, ratio=1, encoder=encoder).sentences]
        for encoder in (None, "Xenova/all-MiniLM-L6-v2")
    )
    assert (plain, encoded) == ([1, 1, 1], [2, 2, 1])


def test_praise_that_says_what_for_is_counted_apart():
    reviews = ["I love it.", "Works great and is quiet.", "Really easy to clean."] * 12
    supports = {s.text: s.support for s in summarize(reviews, sentences=3).sentences}
    assert supports["Works great and is quiet."] == supports["Really easy to clean."] == 12
