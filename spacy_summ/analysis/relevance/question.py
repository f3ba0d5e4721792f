"""A query's words, and the terms of a text that each of them matches."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import regex

from ...lang.en.queries import ASPECTS, MANNER_WORDS, REQUESTS, SPEECH, SUMMARY_WORDS, TEXT_WORDS
from ...lang.frequency import general_frequency
from ...lang.profile import Profile, phrase_words
from ...lang.questions import QUESTION_WORDS
from ...models.word_vectors import UNKNOWN, vector_rows, word_vectors
from ...text.lexicon import CAPITAL, UPPER, describer
from .index import Index, bare, word_weight

MOST_TERMS = 40  # the rarest of a longer query are kept
STOP_WEIGHT = 0.3
NEAR = 0.9  # what another form of the same word counts
IN_COMPOUND = 0.65
LEAST_LIKENESS = 0.4
GRAM = 4
SYNONYM = 0.6  # the cosine from which another word counts as a form of the same

_PART = regex.compile(r"[\p{L}\p{M}]+|\p{N}+")
_DOTTED = regex.compile(r"\p{L}(?:\.\p{L})+|\p{N}+(?:[.,]\p{N}+)*")
_NEW_SENTENCE = regex.compile(r"\p{Ll}{2}[.?!]\s+\p{Lu}")


class Question(NamedTuple):
    """Arrays have one entry for each distinct word of the query, in its order."""

    rarity: np.ndarray
    is_content: np.ndarray
    is_number: np.ndarray
    is_name: np.ndarray
    matches: dict[int, tuple[int, float]]
    """For a term of the index, the word that it is most like, and how much."""
    cosines: np.ndarray
    """A row for each word, with its cosine to each term; 0 where either has no vector."""
    weights: np.ndarray
    norm: float
    """Of the sum of its words' vectors, by `weights`."""
    speech: list[int]
    """The words that ask what was said."""
    kind: int | None
    """What its question word asks for."""
    is_topic: bool
    """Whether it names a subject at length, so that no one sentence can answer it."""


def names_no_subject(query: str, language: Profile) -> bool:
    """As "Summarize the documents" and "What is this about?" do."""
    words = set(_PART.findall(query.lower()))
    subject = words - SUMMARY_WORDS - ASPECTS - TEXT_WORDS - MANNER_WORDS - language.stop_words
    if any(len(word) > 1 and not (word.isdigit() and len(word) < 4) for word in subject):
        return False
    return bool(words & SUMMARY_WORDS or (words & ASPECTS and words & TEXT_WORDS))


def read_question(query: str, language: Profile, index: Index) -> Question:
    words = list(_words(query, language, index))
    kind, asking = _asks_for([form for form, _, _ in words], language.lang)
    is_english = language.lang == "en"
    forms: dict[str, str] = {}
    content: set[str] = set()
    for place, (form, term, flags) in enumerate(words):
        is_stop = form in language.stop_words or (is_english and form in REQUESTS)
        is_stop |= is_english and form in SPEECH and len(words) > 2
        if is_stop and flags & UPPER and form.upper() in index.number:
            term, is_stop = form.upper(), False
        elif place == asking:
            continue
        forms.setdefault(term, form)
        if not is_stop:
            content.add(term)

    is_content = np.array([term in content for term in forms], dtype=bool)
    frequency = general_frequency(list(forms.values()), language.lang)
    rarity = np.full(len(forms), 2.5) if frequency is None else -np.log10(frequency) - 2
    rarity = np.where(is_content, np.maximum(rarity, 1), np.maximum(rarity, 0.1) * STOP_WEIGHT)
    terms = list(forms)
    if len(terms) > MOST_TERMS:
        is_known = np.array([term in index.number for term in terms])
        kept = np.sort(np.lexsort((-rarity, ~is_known))[:MOST_TERMS])
        terms, rarity, is_content = [terms[i] for i in kept], rarity[kept], is_content[kept]

    spelled = [forms[term] for term in terms]
    rows = vector_rows(spelled, spelled, language.lang)
    cosines, weights, norm = np.zeros((len(rows), len(index.terms)), "f"), rarity / 4, 1.0
    if is_english:
        vectors = word_vectors()[rows]
        weights = word_weight(rows) * np.where(is_content, 1, 0.6).astype("f")
        cosines, norm = vectors @ index.vectors.T, float(np.linalg.norm(weights @ vectors)) or 1
        cosines *= np.minimum(3 * index.weight, 1)  # "the" is a little like everything

    matches: dict[int, tuple[int, float]] = {}
    for word, term in enumerate(terms):
        alike = [(index.number[term], 1.0)] if term in index.number else []
        if term in content:
            synonyms = np.flatnonzero(cosines[word] >= SYNONYM)
            alike += zip(synonyms.tolist(), (NEAR * cosines[word, synonyms]).tolist())
            alike += _spelled_alike(term, rows[word] != UNKNOWN, index)
        for other, likeness in alike:
            if likeness > matches.get(other, (0, 0))[1]:
                matches[other] = word, likeness
    speech = [word for word, term in enumerate(terms) if is_english and forms[term] in SPEECH]
    rarity[speech] = np.maximum(rarity[speech], 1.5)
    is_one_question = (kind is not None or "?" in query) and not _NEW_SENTENCE.search(query)
    is_topic = len(content) > (16 if is_one_question and query.count(",") < 3 else 6)
    is_number = np.array([term[:1].isdigit() for term in terms], dtype=bool)
    names = {term for _, term, flags in words[1:] if flags & CAPITAL}
    is_name = is_content & np.array([term in names for term in terms], dtype=bool)
    return Question(
        rarity,
        is_content,
        is_number,
        is_name,
        matches,
        cosines,
        weights,
        norm,
        speech,
        kind,
        is_topic,
    )


def _words(query: str, language: Profile, index: Index) -> Iterator[tuple[str, str, int]]:
    """Tokenizers differ on "COVID-19" and "l'eau": a word stays whole if the text has it so."""
    describe = describer(language.lang)
    for chunk in query.split() if language.spaced else phrase_words(query, language):
        whole = describe(chunk)
        form, term, _ = whole
        if form.isalpha() or term in index.number or _DOTTED.fullmatch(form):
            yield whole
        else:
            yield from (describe(part) for part in _PART.findall(chunk) if len(part) > 1)


def _asks_for(forms: list[str], lang: str) -> tuple[int | None, int | None]:
    """The kind of the first question word, and its place."""
    known = QUESTION_WORDS.get(lang, {})
    for place, form in enumerate(forms):
        for phrase in (" ".join(forms[place : place + 2]), form):
            if phrase in known:
                return known[phrase], place
    return None, None


def _spelled_alike(term: str, has_vector: bool, index: Index) -> Iterator[tuple[int, float]]:
    """Other forms and compounds, each with a likeness of up to 1. Between two words that have
    vectors, these decide: "residents" is no form of "resigned"."""
    plain = bare(term)
    is_short = len(plain) < GRAM or plain.isdigit()
    own = _grams(plain)
    for part in [f"\n{plain}\n"] if is_short else sorted({plain[:GRAM], plain[-GRAM:]}):
        for number, other in _holders(part, index.bare_terms):
            if other == plain:  # it differs in accents or dots
                yield number, LEAST_LIKENESS if term in index.number else 1
                continue
            if has_vector and index.vector_row[number] != UNKNOWN:
                continue
            theirs = _grams(other)
            shared = len(own & theirs)
            likeness = NEAR * (shared / len(own) + shared / len(theirs)) / 2
            shorter, longer = sorted((plain, other), key=len)
            if len(shorter) > GRAM and (longer.startswith(shorter) or longer.endswith(shorter)):
                likeness = max(likeness, IN_COMPOUND)
            if likeness >= LEAST_LIKENESS:
                yield number, likeness


def _grams(term: str) -> set[str]:
    term = "<" + term
    return {term[i : i + GRAM] for i in range(len(term) - GRAM + 1)}


def _holders(part: str, lines: str) -> Iterator[tuple[int, str]]:
    """The number and the text of each line that has `part`."""
    number, end = 0, 0
    while (found := lines.find(part, end)) >= 0:
        start = lines.rfind("\n", 0, found + 1)
        number += lines.count("\n", end, start)
        end = lines.find("\n", found + 1)
        yield number, lines[start + 1 : end]
        number += 1
