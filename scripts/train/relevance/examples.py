"""Queries on texts, with the sentences that answer them, from the task files."""

import random
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_summ.analysis.vectors import term_counts
from spacy_summ.api import collect
from spacy_summ.lang.profile import MAX_CHARS
from spacy_summ.readers.tasks import Task, read_tasks
from spacy_summ.text.arrays import TextArrays, text_arrays
from spacy_summ.text.lexicon import content_terms
from spacy_summ.text.tokenizing import tokenizing

SETS = ("passages-train", "xquad-train", "duc2006", "meetings-train", "points-train", "hops-train")
WITHOUT_TITLES = 0.4  # titles tell more among these passages than in a user's index


class Example(NamedTuple):
    set: str
    """That of its text."""
    group: int
    """Examples that would give each other away share a group, and so a fold."""
    text: TextArrays
    query: str
    target: np.ndarray | None
    """What each sentence is worth; `None` if the query was asked of another text."""
    any_will_do: bool = False
    """Whether one sentence of `target` answers as well as all of them."""
    weight: float = 1
    fold: int | None = None
    """Of its text, in the set of reworded questions."""


def read_examples(folder: Path) -> list[Example]:
    draw = random.Random(0)
    asked = [
        example
        for name in SETS
        for example in _asked(name, read_tasks(folder / f"{name}.jsonl.gz"), draw)
        if example.target is not None and example.target.any()
    ]
    short = [_keywords(example, draw) for example in asked if example.any_will_do]
    short = [example for example in short if example.query and draw.random() < 0.5]
    return [*asked, *short, *_unanswered([*asked, *short], draw)]


def _asked(name: str, tasks: Sequence[Task], draw: random.Random) -> Iterator[Example]:
    known: dict[str, TextArrays] = {}
    for number, task in enumerate(tasks):
        documents = task["documents"]
        is_passages = len(documents) > 1 and "references" not in task
        if is_passages and draw.random() < WITHOUT_TITLES:
            documents = [document["text"] for document in documents]
        key = task["id"] if is_passages else task["documents"][0]["text"]
        if key not in known:
            known[key] = text_arrays(
                collect(tokenizing(task.get("lang") or "en", MAX_CHARS), documents)
            )
        text = known[key]
        group = zlib.crc32(task["id"].rpartition(":")[2].encode())  # translations share an id
        if "answers" in task:
            yield Example(name, group, text, task["query"], _holds(text, task["answers"]), True)
        elif "evidence" in task:
            yield Example(name, group, text, task["query"], _is_among(text, task["evidence"]))
        elif "fold" in task:
            for question in task.get("questions", ()):
                target = _within(text, [span for way in question["evidence"] for span in way])
                is_one = all(len(way) == 1 for way in question["evidence"])
                query, fold = question["query"], task["fold"]
                yield Example(name, 2 * number, text, query, target, is_one, fold=fold)
        elif "questions" in task:
            for own in task["questions"]:
                yield Example(name, group, text, own["query"], _overlap(text, [own["reference"]]))
        else:
            yield Example(name, group, text, task["query"], _overlap(text, task["references"]))


def _holds(text: TextArrays, answers: Sequence[str]) -> np.ndarray:
    answers = [" ".join(answer.lower().split()) for answer in answers]
    found = [any(answer in s.text.lower() for answer in answers) for s in text.sentences]
    return np.array(found, dtype=float)


def _is_among(text: TextArrays, evidence: Sequence[str]) -> np.ndarray:
    starts = [text.source_text.find(sentence) for sentence in evidence]
    return _within(text, [(a, a + len(s)) for a, s in zip(starts, evidence) if a >= 0])


def _within(text: TextArrays, spans: Sequence[Sequence[int]]) -> np.ndarray:
    """The sentences that make up most of a span, or lie mostly inside one."""
    starts, ends = np.array([(s.start, s.end) for s in text.sentences]).T
    target = np.zeros(len(text))
    for start, end in spans:
        shared = np.minimum(ends, end) - np.maximum(starts, start)
        target[shared > np.minimum(ends - starts, end - start) / 2] = 1
    return target


def _overlap(text: TextArrays, references: Sequence[str]) -> np.ndarray:
    """Sentences with the references' rare words, above all where their neighbours have them too."""
    counts = term_counts(text).boolean()
    wanted = np.zeros(len(text.terms))
    for reference in references:
        wanted[text.terms_in(reference)] += 1
    own = counts.dot(wanted * counts.isf()) / np.sqrt(text.word_count + 10)
    if len(text.sources) == 1:
        own *= np.convolve(own, np.hanning(41))[20:-20]
    return (own / (own.max() or 1)) ** 3


def _keywords(example: Example, draw: random.Random) -> Example:
    """The question as people type it into a search box: a few of its words."""
    language, words = example.text.language, example.query.strip("¿? ").split()
    words = [word for word in words if content_terms(word, language)]
    kept = set(draw.sample(range(len(words)), min(draw.choice((1, 2, 2, 3, 4, 6)), len(words))))
    query = " ".join(word for place, word in enumerate(words) if place in kept)
    assert example.target is not None
    answering = set(example.text.words.term[example.target[example.text.words.sentence] > 0])
    is_fair = not answering.isdisjoint(example.text.terms_in(query))
    is_fair = is_fair or (example.fold is not None and len(kept) > 1)
    return example._replace(query=query if is_fair else "", weight=0.4)


def _unanswered(examples: Sequence[Example], draw: random.Random) -> Iterator[Example]:
    """Each query on some other text. Meetings are too alike to stand in for each other, and a
    text that has one of a very few words bears on them."""
    for example in examples:
        is_short = len(content_terms(example.query, example.text.language)) < 3
        for other in draw.sample(examples, 40):
            is_alike = example.set == other.set == "meetings-train" or other.text is example.text
            is_alike |= is_short and len(other.text.terms_in(example.query)) > 0
            is_kin = other.set == example.set or draw.random() < 0.2
            if other.text.language is example.text.language and is_kin and not is_alike:
                yield other._replace(query=example.query, target=None, weight=example.weight)
                break
