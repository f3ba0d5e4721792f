import numpy as np
import spacy

from spacy_summ.models.word_vectors import (
    FORMAT,
    UNKNOWN,
    WIDTH,
    WordVectors,
    dump_vectors,
    vector_rows,
    word_vectors,
)
from spacy_summ.text.tokens import read_tokens


def test_words_of_like_meaning_are_near_and_words_of_like_spelling_are_not():
    table = word_vectors()
    resigned, quit_, residents = table[table.rows(["resigned", "quit", "residents"])]
    assert resigned @ quit_ > 0.4 > 0.1 > resigned @ residents


def test_unknown_words_and_other_languages_have_a_zero_vector():
    rows = read_tokens(spacy.blank("en")("Refunds? Xqzvtk")).facts(vector_rows)
    assert (rows != UNKNOWN).tolist() == [True, True, False]
    assert np.allclose(np.linalg.norm(word_vectors()[rows], axis=1), [1, 1, 0])
    assert (read_tokens(spacy.blank("de")("Das Gift")).facts(vector_rows) == UNKNOWN).all()


def test_half_a_byte_a_value_keeps_each_direction():
    vectors = np.random.default_rng(0).normal(size=(200, WIDTH)) * np.linspace(3, 1, WIDTH)
    words = [f"w{i}" for i in range(200)]
    table = FORMAT.load(dump_vectors(words, vectors), WordVectors)
    cosines = (table[table.rows(words)] * vectors).sum(axis=1) / np.linalg.norm(vectors, axis=1)
    assert cosines.min() > 0.97
