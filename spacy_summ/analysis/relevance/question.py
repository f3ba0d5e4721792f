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


class _Word(NamedTuple):
    form: str
    term: str
    is_content: bool
    is_name: bool


class Question:
    """Arrays have an entry for each distinct word of the query, in its order."""

    def __init__(self, query: str, language: Profile, index: Index) -> None:
        lang, described = language.lang, list(_words(query, language, index))
        self.kind, asking = _asks_for([form for form, _, _ in described], lang)
        words = _distinct(described, asking, language, index)
        is_single = not _NEW_SENTENCE.search(query) and query.count(",") < 3
        most = 16 if is_single and (self.kind is not None or "?" in query) else 6
        self.is_topic = sum(word.is_content for word in words) > most
        """Whether it names a subject at length, so that no one sentence can answer it."""
        rarity = _rarity(words, lang)
        is_unknown = np.array([word.term not in index.number for word in words])
        kept = np.sort(np.lexsort((-rarity, is_unknown))[:MOST_TERMS])
        words, self.rarity = [words[i] for i in kept], rarity[kept]
        self.is_content = np.array([word.is_content for word in words], dtype=bool)
        self.is_name = np.array([word.is_name for word in words], dtype=bool) & self.is_content
        self.is_number = np.array([word.term[:1].isdigit() for word in words], dtype=bool)

        forms = [word.form for word in words]
        rows = vector_rows(forms, forms, lang)
        self.cosines = np.zeros((len(words), len(index.number)), "float32")
        """A row for each word, with its cosine to each term; 0 where either has no vector."""
        self.weights, self.norm = self.rarity / 4, 1.0
        if lang == "en":
            vectors = word_vectors()[rows]
            self.weights = word_weight(rows) * np.where(self.is_content, 1, 0.6).astype("float32")
            self.norm = float(np.linalg.norm(self.weights @ vectors)) or 1
            # "The" is a little like everything.
            self.cosines = vectors @ index.vectors.T * np.minimum(3 * index.weight, 1)
        self.likeness = np.zeros(self.cosines.shape)
        """In the same shape, how far each term counts as a form of each word."""
        for i, word in enumerate(words):
            if word.is_content:
                synonyms = NEAR * self.cosines[i] * (self.cosines[i] >= SYNONYM)
                self.likeness[i] = np.maximum(synonyms, _spelled_alike(word.term, rows[i], index))
            if word.term in index.number:
                self.likeness[i, index.number[word.term]] = 1
        self.speech = [i for i, form in enumerate(forms) if lang == "en" and form in SPEECH]
        """The words that ask what was said."""
        self.rarity[self.speech] = np.maximum(self.rarity[self.speech], 1.5)


def names_no_subject(query: str, language: Profile) -> bool:
    """As "Summarize the documents" and "What is this about?" do."""
    words = set(_PART.findall(query.lower()))
    subject = words - SUMMARY_WORDS - ASPECTS - TEXT_WORDS - MANNER_WORDS - language.stop_words
    if any(len(word) > 1 and not (word.isdigit() and len(word) < 4) for word in subject):
        return False
    return bool(words & SUMMARY_WORDS or (words & ASPECTS and words & TEXT_WORDS))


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


def _distinct(
    described: list[tuple[str, str, int]], asking: int | None, language: Profile, index: Index
) -> list[_Word]:
    """The first use of each term, but for the question word at `asking`."""
    names = {term for _, term, flags in described[1:] if flags & CAPITAL}
    words: dict[str, _Word] = {}
    for place, (form, term, flags) in enumerate(described):
        is_request = form in REQUESTS or (form in SPEECH and len(described) > 2)
        is_stop = form in language.stop_words or (language.lang == "en" and is_request)
        if is_stop and flags & UPPER and form.upper() in index.number:
            term, is_stop = form.upper(), False
        elif place == asking:
            continue
        if term not in words or not (is_stop or words[term].is_content):
            words[term] = _Word(form, term, not is_stop, term in names)
    return list(words.values())


def _rarity(words: list[_Word], lang: str) -> np.ndarray:
    frequency = general_frequency([word.form for word in words], lang)
    rarity = np.full(len(words), 2.5) if frequency is None else -np.log10(frequency) - 2
    is_content = [word.is_content for word in words]
    return np.where(is_content, np.maximum(rarity, 1), np.maximum(rarity, 0.1) * STOP_WEIGHT)


def _asks_for(forms: list[str], lang: str) -> tuple[int | None, int | None]:
    """The kind of the first question word, and its place."""
    known = QUESTION_WORDS.get(lang, {})
    for place, form in enumerate(forms):
        for phrase in (" ".join(forms[place : place + 2]), form):
            if phrase in known:
                return known[phrase], place
    return None, None


def _spelled_alike(term: str, vector_row: int, index: Index) -> np.ndarray:
    """Up to 1 for each term that is another form or a compound. Between two words that have
    vectors, these decide: "residents" is no form of "resigned"."""
    plain, likeness = bare(term), np.zeros(len(index.number))
    grams, is_short = _grams(plain), len(plain) < GRAM or plain.isdigit()
    parts = [f"\n{plain}\n"] if is_short else {plain[:GRAM], plain[-GRAM:]}
    for i, other in (line for part in parts for line in _lines_with(part, index.bare_terms)):
        if other == plain:  # it differs in accents or dots
            likeness[i] = LEAST_LIKENESS if term in index.number else 1
        elif UNKNOWN in (vector_row, index.vector_row[i]):
            shared = len(grams & _grams(other))
            likeness[i] = NEAR * (shared / len(grams) + shared / len(_grams(other))) / 2
            shorter, longer = sorted((plain, other), key=len)
            if len(shorter) > GRAM and (longer.startswith(shorter) or longer.endswith(shorter)):
                likeness[i] = max(likeness[i], IN_COMPOUND)
    return likeness * (likeness >= LEAST_LIKENESS)


def _grams(term: str) -> set[str]:
    term = "<" + term
    return {term[i : i + GRAM] for i in range(len(term) - GRAM + 1)}


def _lines_with(part: str, lines: str) -> Iterator[tuple[int, str]]:
    """The number and the text of each line that has `part`."""
    number, end = 0, 0
    while (place := lines.find(part, end)) >= 0:
        start = lines.rfind("\n", 0, place + 1)
        number += lines.count("\n", end, start)
        end = lines.find("\n", place + 1)
        yield number, lines[start + 1 : end]
        number += 1
