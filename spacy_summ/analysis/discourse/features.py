"""What the networks see of a token, of an EDU, and of a place to split a run of EDUs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..parsing import at, shifted
from .syntax import BEFORE_HEADING, PARAGRAPH, SENTENCE, Syntax

Feature = np.ndarray | tuple[np.ndarray, ...]

ROLES = 6  # the EDUs that stand for a split: the first, last and governing one of each side

_STOPS = '. ? ! : ; ... … — – -- - " ” ) ]'
_SUBJECTS = "nsubj nsubjpass csubj expl"
_VERBS = "VB VBD VBG VBN VBP VBZ MD"
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 40])


def keys(features: Iterable[Feature]) -> np.ndarray:
    """A column of 32-bit hashes for each feature. A tuple is the conjunction of its parts."""
    columns = []
    for number, feature in enumerate(features, 1):
        parts = feature if isinstance(feature, tuple) else (feature,)
        key = np.full(len(parts[0]), number, dtype="uint64") * _MULTIPLIER
        for part in parts:
            key = (key ^ (key >> np.uint64(29)) ^ part.astype("uint64")) * _MULTIPLIER
        columns.append((key >> np.uint64(32)).astype("uint32"))
    return np.stack(columns, axis=1)


def band(counts: np.ndarray) -> np.ndarray:
    """Exact for small counts, coarse for large ones. It keeps the sign."""
    return np.sign(counts) * np.searchsorted(_STEPS, np.abs(counts), "right")


def token_features(syntax: Syntax) -> np.ndarray:
    """Evidence that an EDU starts at each token: mostly the phrases that open and close there."""
    s, here = syntax, np.arange(len(syntax))
    word = {d: shifted(s.lower, d) for d in range(-2, 3)}
    tag = {d: shifted(s.tag, d) for d in range(-2, 3)}
    dep = {d: shifted(s.dep, d) for d in range(-1, 2)}
    subject, marker = s.child(_SUBJECTS), s.child("mark aux")
    clause = s.child("pcomp ccomp xcomp")
    opening = s.highest(s.left, len(s))
    last_word = np.maximum.accumulate(np.where(s.is_punct, 0, here))
    closing = at(s.highest(last_word[s.right], len(s)) + 1, shifted(last_word, -1)) - 1

    features: list[Feature] = [*word.values(), *tag.values(), *dep.values()]
    features += [s.shape, shifted(s.shape, -1), (word[-1], word[0]), (tag[-1], tag[0], tag[1])]
    features += [(word[0], tag[1]), (tag[-1], word[0]), (word[0], s.dep), (dep[-1], dep[0])]
    for phrase in (opening, closing, s.head):
        head, label, kind = at(s.head, phrase), at(s.dep, phrase), at(s.tag, phrase)
        size, leftward = band(at(s.right - s.left, phrase)), head < phrase
        has_subject = at(subject, phrase) > 0
        features += [(label, kind), (label, size), (label, leftward, has_subject)]
        features += [(label, at(s.tag, head)), (label, at(s.lower, head)), (label, word[0])]
        features += [(label, at(s.dep, head)), (label, at(s.lower, at(marker + 1, phrase) - 1))]
        features += [(label, at(s.tag, at(clause + 1, phrase) - 1)), (label, tag[-1])]
    conjunct = s.child("conj")[s.head]
    features += [
        (s.dep, at(s.tag, conjunct), at(subject, conjunct) > 0),
        (at(s.dep, opening), at(s.dep, closing)),
    ]

    opens = np.flatnonzero(s.gap >= SENTENCE)
    sentence = np.cumsum(s.gap >= SENTENCE) - 1
    start, end = opens[sentence], np.append(opens[1:], len(s))[sentence]
    verbs = np.append(0, np.cumsum(s.tagged(_VERBS)))
    before, after = verbs[here] - verbs[start], verbs[end] - verbs[here]
    features += [band(here - start), band(end - here), (before > 0, after > 0, tag[-1])]
    features += [(before > 0, after > 0, tag[0]), (s.in_heading, tag[-1])]
    return keys(features)


@dataclass(frozen=True, eq=False)
class Splits:
    """Places to split each of some runs of EDUs. A run's splits are next to each other."""

    run: np.ndarray
    split: np.ndarray
    offsets: np.ndarray
    """Where each run's splits start."""
    edus: np.ndarray
    features: np.ndarray

    def shares(self, scores: np.ndarray) -> np.ndarray:
        """The softmax of `scores` within each run."""
        odds = np.exp(scores - np.maximum.reduceat(scores, self.offsets)[self.run])
        return odds / np.add.reduceat(odds, self.offsets)[self.run]


class Units:
    """EDUs, given by the places in `syntax` at which they start."""

    def __init__(self, syntax: Syntax, starts: np.ndarray) -> None:
        self.syntax, self.starts = syntax, starts
        self.ends = np.append(starts[1:], len(syntax))
        self.gap = np.append(syntax.gap[starts], syntax.gap[0])
        self.owner = np.repeat(np.arange(len(starts)), self.ends - starts)
        self.top = syntax.highest(self.owner, len(starts))
        self.parent = self.owner[syntax.head[self.top]]
        self.subject = syntax.child(_SUBJECTS)[self.top]
        self._earlier, self._later = self._repeats()
        self.echo = np.arange(len(starts))
        """The nearest earlier EDU that has a word of this one; itself if there is none."""
        nearest = np.argsort(self._earlier, kind="stable")
        self.echo[self._later[nearest]] = self._earlier[nearest]
        self.twin = np.arange(len(starts))
        """Likewise, the nearest that opens with the same word."""
        alike = np.argsort(syntax.lower[starts], kind="stable")
        follows = np.diff(syntax.lower[starts][alike]) == 0
        self.twin[alike[1:][follows]] = alike[:-1][follows]
        self._breaks = [np.cumsum(self.gap >= gap) for gap in (SENTENCE, PARAGRAPH, BEFORE_HEADING)]
        self._may_open_sentence = (self.gap[:-1] >= SENTENCE) | syntax.spelled(_STOPS)[starts - 1]
        self._may_open_sentence |= np.isin(starts, syntax.left[syntax.depth == 0])

    def __len__(self) -> int:
        return len(self.starts)

    def features(self) -> np.ndarray:
        s, first, last, top = self.syntax, self.starts, self.ends - 1, self.top
        here, label = np.arange(len(self)), s.dep[top]
        inside = [np.where(first + d <= last, first + d, -1) for d in range(3)]
        word, tag = [at(s.lower, i) for i in inside], [at(s.tag, i) for i in inside]
        features: list[Feature] = [*word, *tag, (word[0], word[1]), (tag[0], tag[1])]
        features += [s.shape[first], s.lower[last], at(s.tag, last - 1), band(last - first)]
        features += [s.lower[top], s.tag[top], label, (label, s.tag[top]), (label, word[0])]
        features += [(label, band(self.parent - here)), (label, s.tag[s.head[top]])]
        features += [at(s.lower, self.subject), at(s.tag, self.subject)]
        features += [at(s.lower, at(s.left + 1, self.subject) - 1), at(s.dep, first)]
        features += [at(s.lower, s.child(c)[top]) for c in ("aux auxpass", "advmod", "cc")]
        features += [s.child(c)[top] >= 0 for c in ("ccomp", "neg", "dobj", "acomp", "attr")]
        features += [self.gap[:-1], self.gap[1:], s.in_heading[first], np.minimum(here, 3)]
        for tags in ("PRP PRP$", "CD", "NNP", "`` ''", "JJ", _VERBS):
            features.append(np.minimum(np.add.reduceat(s.tagged(tags) * 1, first), 2))
        return keys(features + self._cohesion())

    def _repeats(self) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of EDUs that hold one use of a term and the next."""
        content = np.flatnonzero(self.syntax.term >= 0)
        content = content[np.argsort(self.syntax.term[content], kind="stable")]
        edu = self.owner[content]
        is_repeat = (np.diff(self.syntax.term[content]) == 0) & (np.diff(edu) > 0)
        return edu[:-1][is_repeat], edu[1:][is_repeat]

    def _cohesion(self) -> list[Feature]:
        """How many words tie each EDU, and the text after its start, to the text before."""
        earlier, later = self._earlier, self._later
        features: list[Feature] = []
        for reach in (3, 10):
            near = later - earlier <= reach
            leaving = np.bincount(earlier[near], minlength=len(self))
            arriving = np.bincount(later[near], minlength=len(self))
            crossing = np.cumsum(leaving - arriving) - (leaving - arriving)
            features += [np.minimum(arriving, 3), band(crossing)]
        return features

    def splits(
        self,
        starts: np.ndarray,
        ends: np.ndarray,
        known: np.ndarray | None = None,
        rivals: bool = True,
    ) -> Splits:
        """Each run's `known` split, and its `rivals`: all the places in a run within one
        sentence, and in a longer run those where a sentence may start."""
        counts = ends - starts - 1
        run = np.repeat(np.arange(len(starts)), counts)
        k = starts[run] + 1 + np.arange(len(run)) - (np.cumsum(counts) - counts)[run]
        left = self._governors(k - 1, run)
        right = self._governors(k[::-1], -run[::-1])[::-1]
        in_one_sentence = self._breaks[0][starts] == self._breaks[0][ends - 1]
        kept = rivals & (in_one_sentence[run] | self._may_open_sentence[k])
        if known is not None:
            kept |= k == known[run]
        run, k, left, right = run[kept], k[kept], left[kept], right[kept]
        i, j = starts[run], ends[run]
        edus = np.stack([i, k - 1, k, j - 1, left, right], axis=1)
        offsets = np.searchsorted(run, np.arange(len(starts)))
        return Splits(run, k, offsets, edus, self._split_features(i, k, j, left, right))

    def _split_features(
        self, i: np.ndarray, k: np.ndarray, j: np.ndarray, left: np.ndarray, right: np.ndarray
    ) -> np.ndarray:
        """The run from `i` to `j` is split at `k`; `left` and `right` govern its two sides."""
        s = self.syntax
        # The strongest break inside each side, and the number of breaks of each strength.
        on_left = [breaks[k - 1] - breaks[i] for breaks in self._breaks]
        on_right = [breaks[j - 1] - breaks[k] for breaks in self._breaks]
        in_left, in_right = np.sign(on_left).sum(axis=0), np.sign(on_right).sum(axis=0)
        before, between, after = (np.minimum(self.gap[x], BEFORE_HEADING) for x in (i, k, j))

        def side(target: np.ndarray, edu: np.ndarray) -> np.ndarray:
            """Where an EDU's target is: before the run, on either side, after it, or nowhere."""
            other = target[edu]
            return np.where(other == edu, 4, 1 * (other >= i) + (other >= k) + (other >= j))

        sides = side(self.parent, left), side(self.parent, right)
        a, b = self.top[left], self.top[right]
        sizes = band(k - i), band(j - k)
        one_sentence = (in_left + in_right + between) == 0
        features: list[Feature] = [*sizes, before, between, after, in_left, in_right]
        features += [band(count) for count in on_left + on_right]
        features += [(between, in_left, in_right), (before, between, after), (before, in_left)]
        features += [(after, in_right), (between, sizes[0]), (between, sizes[1])]
        features += [(*sides, one_sentence), (sides[0], s.dep[a]), (sides[1], s.dep[b])]
        features += [(one_sentence, s.dep[a], s.dep[b]), (between > 0, s.tag[a], s.tag[b])]
        features += [band(left - i), band(right - k), s.head[a] == b, s.head[b] == a]
        features += [(s.in_heading[a], s.in_heading[b], in_left), s.lower[a] == s.lower[b]]
        opens, subjects = self.starts, [at(s.lower, self.subject[edu]) for edu in (left, right)]
        features += [
            (s.lower[opens[i]] == s.lower[opens[k]], s.tag[opens[i]] == s.tag[opens[k]]),
            (s.lower[self.ends[k - 1] - 1], s.lower[self.ends[j - 1] - 1]),
            (subjects[0] == subjects[1], subjects[1] > 0),
            band(opens[k] - opens[i]),
            band((self.ends[j - 1] - opens[k]) // 4),
        ]
        features += [side(self.parent, k), side(self.parent, k - 1)]
        # Lists branch to the right, and a heading or a question governs what follows it.
        level = np.maximum(between, np.maximum(in_left, in_right))
        features += [(level, between, band(on_left[n]), np.minimum(on_right[n], 2)) for n in (0, 1)]
        features += [(level, s.in_heading[opens[i]], in_left), (level, s.lower[opens[k]])]
        features += [(level, in_left, s.lower[self.ends[k - 1] - 1]), (level, self.gap[k + 1] > 0)]
        features += [(level, side(self.echo, edu)) for edu in (k, right)]
        features += [(level, side(self.twin, k), self.twin[k] == i)]
        return keys(features)

    def _governors(self, edus: np.ndarray, run: np.ndarray) -> np.ndarray:
        """Of the EDUs so far in each run, the earliest whose head is nearest a root."""
        rank = np.minimum(self.syntax.depth[self.top[edus]], 99) * len(self) + edus
        # Each run lies below the one before, so that the running minimum starts afresh.
        return np.minimum.accumulate(rank - run * 100 * len(self)) % len(self)
