"""Examples from GAP, which marks one pronoun of a text, and which of two names it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import srsly
from spacy.tokens import Doc

from spacy_summ.analysis.anaphora.features import Analysis, analyze
from spacy_summ.analysis.anaphora.ranker import Batch, shares
from spacy_summ.errors import SummarizerError
from spacy_summ.lang.en.anaphora import Pronoun

_TEXTS = 25
_LONGEST_PATH = 6
_WEIGHT = 2  # of a marked pronoun, against one of the many that the other sets have


@dataclass
class GapExample:
    """The marked pronoun may reach its name through other pronouns, whose antecedents are not
    marked. So the loss is over all paths of links that end at a mention of the right name."""

    batch: Batch
    anaphor: np.ndarray
    antecedent: np.ndarray
    is_marked: np.ndarray
    """For each mention, as is `is_right`."""
    is_right: np.ndarray

    def gradient(self, scores: np.ndarray) -> np.ndarray:
        """For each score, of minus the log of the chance of any such path."""
        size, anaphor, antecedent = len(self.is_right), self.anaphor, self.antecedent
        chances = shares(scores[:, 0], anaphor)
        reaches = self.is_right.astype(float)
        for _ in range(_LONGEST_PATH):
            reaches = self.is_right + np.bincount(anaphor, chances * reaches[antecedent], size)
        taken = chances * reaches[antecedent] / np.maximum(reaches, 1e-300)[anaphor]
        visits = starts = self.is_marked * (reaches > 0).astype(float)
        for _ in range(_LONGEST_PATH):
            visits = starts + np.bincount(antecedent, visits[anaphor] * taken, size)
        return (_WEIGHT * visits[anaphor] * (chances - taken)).astype("float32")[:, None]


def read_gap(path: Path) -> list[dict]:
    """Cases of `text`, the `pronoun`'s offsets, and `candidates` with `span` and `coreferent`."""
    try:
        return list((srsly.read_gzip_jsonl if path.suffix == ".gz" else srsly.read_jsonl)(path))
    except (OSError, EOFError, ValueError) as error:
        raise SummarizerError(f"Cannot read {path}. Give GAP's cases as JSON Lines.") from error


def gap_examples(docs: Sequence[Doc], cases: Sequence[dict]) -> list[GapExample]:
    """Each is made of several texts, as these are short."""
    starts = range(0, len(cases), _TEXTS)
    return [_example(docs[i : i + _TEXTS], cases[i : i + _TEXTS]) for i in starts]


def _example(docs: Sequence[Doc], cases: Sequence[dict]) -> GapExample:
    doc = Doc.from_docs(list(docs))
    assert doc is not None
    bounds = np.cumsum([0, *map(len, docs)]).tolist()
    doc.spans["documents"] = [doc[start:end] for start, end in zip(bounds, bounds[1:])]
    analysis = analyze(doc)
    assert analysis is not None
    mentions, pairs = analysis.mentions, analysis.pairs
    offset = np.array([token.idx for token in doc])[analysis.parse.token]
    is_marked, is_right = np.zeros((2, len(mentions)), dtype=bool)
    for text, case in zip(doc.spans["documents"], cases):
        place = offset - text.start_char
        is_marked |= place[mentions.head] == case["pronoun"][0]
        is_noun = (mentions.pronoun == 0) & ~mentions.coordinated
        is_noun &= (place[mentions.head] >= 0) & (place[mentions.head] < len(case["text"]))
        bearers = [
            is_noun & _bearers(analysis, (place >= start) & (place < end))
            for start, end in (name["span"] for name in case["candidates"])
        ]
        right = [each for each, name in zip(bearers, case["candidates"]) if name["coreferent"]]
        # Where neither name is right, any other may be.
        is_right |= right[0] if right else is_noun & mentions.named & ~np.any(bearers, axis=0)
    kept = np.isin(mentions.pronoun[pairs.anaphor], (Pronoun.HE, Pronoun.SHE))
    batch = Batch.of(analysis, kept)
    return GapExample(batch, pairs.anaphor[kept], pairs.antecedent[kept], is_marked, is_right)


def _bearers(analysis: Analysis, in_name: np.ndarray) -> np.ndarray:
    """The mentions of a name: itself, its repeats, and its longer and shorter forms."""
    mentions, lower = analysis.mentions, analysis.parse.lower
    is_itself = (in_name[mentions.head] | in_name[mentions.core]) & ~mentions.coordinated
    ends = np.isin(lower[[mentions.name_first, mentions.core]], lower[in_name])
    is_form = ends.any(axis=0) if in_name.sum() == 1 else ends.all(axis=0)
    return is_itself | (mentions.named & is_form)
