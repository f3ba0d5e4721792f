"""Topics by latent Dirichlet allocation (Blei et al. 2003), over any grouping of sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from scipy.special import digamma

from ...errors import SummarizerError
from ...models.weights import Weights, WeightsFormat
from ...text.arrays import TextArrays
from ...text.lexicon import DIGIT
from ..vectors import Vectors

DEFAULT_TOPICS = 10
MOST_TOPICS = 1000
TOP_WORDS = 10
MOST_TERMS = 10_000
MOST_BAGS = 5_000  # more are thinned out evenly, which bounds the time of a fit
PASSAGE_WORDS = 150
FITTING_STEPS = 10
INFERENCE_STEPS = 20
SETTLED = 1e-3  # the mean change of a bag's topic counts at which its inference stops
FORMAT = WeightsFormat("topic model", 1, "Fit it again.")


@dataclass(frozen=True, eq=False)
class Bags:
    """LDA's documents: `counts` has a row for each group of sentences, a column for each term."""

    counts: csr_array
    terms: list[str]
    words: list[str]
    """The commonest spelling of each term, which is a stem."""

    @property
    def holders(self) -> np.ndarray:
        """How many bags have each term."""
        return np.bincount(self.counts.indices, minlength=len(self.terms))

    def only(self, columns: np.ndarray) -> "Bags":
        terms, words = [self.terms[i] for i in columns], [self.words[i] for i in columns]
        return Bags(self.counts[:, columns], terms, words)

    def over(self, terms: Sequence[str]) -> csr_array:
        """The counts of a model's terms. The added column is for those that no bag has."""
        padded = hstack([self.counts, csr_array((self.counts.shape[0], 1))], format="csr")
        return padded[:, _columns(self.terms, terms)]


@dataclass(frozen=True, eq=False)
class TopicModel:
    """`counts[t, w]` is how often topic t is expected to have produced term w, plus the prior.
    Topics are numbered from the largest down."""

    terms: list[str]
    words: list[str]
    counts: np.ndarray

    def __len__(self) -> int:
        return len(self.counts)

    def top_terms(self, count: int = TOP_WORDS) -> np.ndarray:
        return np.argsort(-self.counts, axis=1, kind="stable")[:, :count]

    def top_words(self, count: int = TOP_WORDS) -> list[list[str]]:
        return [[self.words[term] for term in topic] for topic in self.top_terms(count).tolist()]

    def topic_sums(self, text: TextArrays, unit: np.ndarray, count: int) -> np.ndarray:
        """For each of `count` units, the sum of p(topic | word). `unit` has an entry a word."""
        kept = _is_topical(text)
        unit, term = unit[kept], text.words.term[kept]
        given_term = (self.counts / self.counts.sum(axis=0)).T
        # The last row is for the terms that the model lacks.
        given_term = np.vstack([given_term, np.zeros(len(self))])[_columns(self.terms, text.terms)]
        sums = [np.bincount(unit, p[term], count) for p in given_term.T]
        return np.stack(sums, axis=1)

    def mixtures(self, bags: Bags) -> np.ndarray:
        """p(topic | bag), by the variational E step of Blei et al. A bag without known terms has
        all topics alike."""
        if not self.terms or not bags.counts.shape[0]:
            return np.full((bags.counts.shape[0], len(self)), 1 / len(self))
        topics, _ = _expected(bags.over(self.terms), self.counts)
        return topics / topics.sum(axis=1, keepdims=True)

    def refitted(self, bags: Bags) -> "TopicModel":
        """After one more step of fitting."""
        return replace(self, counts=_expected(bags.over(self.terms), self.counts)[1])

    def to_bytes(self) -> bytes:
        return FORMAT.dump({"counts": self.counts}, {"terms": self.terms, "words": self.words})

    @classmethod
    def from_bytes(cls, data: bytes) -> "TopicModel":
        def build(weights: Weights) -> TopicModel:
            meta = weights.meta
            return cls(list(meta["terms"]), list(meta["words"]), weights.arrays["counts"])

        return FORMAT.load(data, build)


def passages(text: TextArrays) -> np.ndarray:
    """Each sentence's paragraph, with long ones cut up: text from a PDF may have no breaks."""
    before = np.cumsum(text.word_count) - text.word_count
    within = before - before[np.searchsorted(text.paragraph, text.paragraph)]
    opens = np.diff(text.paragraph, prepend=-1) | np.diff(within // PASSAGE_WORDS, prepend=-1)
    return np.cumsum(opens != 0) - 1


def bags(text: TextArrays, group: np.ndarray | None = None) -> Bags:
    """A bag for each group. `group` numbers the sentences, with -1 for those to leave out;
    by default the groups are the paragraphs of prose."""
    if group is None:
        group = np.where(text.is_prose, passages(text), -1)
    words = text.words
    kept = _is_topical(text) & (group[words.sentence] >= 0)
    shape = (int(group.max(initial=-1)) + 1, len(text.terms))
    counts = Vectors.counting(group[words.sentence[kept]], words.term[kept], shape)

    string = text.tokens.string[words.token[kept]]
    strings, first, uses = np.unique(string, return_index=True, return_counts=True)
    term, spelled = words.term[kept][first], list(text.terms)
    for i in np.argsort(uses, kind="stable").tolist():
        spelled[term[i]] = text.forms[strings[i]]
    return Bags(counts.matrix(), text.terms, spelled)


def pooled(collections: Iterable[Bags]) -> Bags:
    """The bags of several texts, over all of their terms."""
    parts = list(collections)
    spelled = {term: word for part in parts[::-1] for term, word in zip(part.terms, part.words)}
    number = {term: i for i, term in enumerate(sorted(spelled))}
    blocks = [csr_array((0, len(number)))]
    for part in parts:
        counts, column = part.counts, np.array([number[term] for term in part.terms], dtype=int)
        shape = counts.shape[0], len(number)
        blocks.append(csr_array((counts.data, column[counts.indices], counts.indptr), shape))
    return Bags(vstack(blocks, format="csr"), list(number), [spelled[term] for term in number])


def check_topic_count(count: int) -> int:
    if isinstance(count, bool) or not isinstance(count, int) or not 1 <= count <= MOST_TOPICS:
        raise SummarizerError(
            f"The number of topics must be a whole number from 1 to {MOST_TOPICS}, not {count!r}."
        )
    return count


def fit_topics(bags: Bags, count: int = DEFAULT_TOPICS, seed: int = 0) -> TopicModel:
    """Fit `count` topics, or one for each bag where there are fewer bags with words.

    This is the batch variational Bayes of Hoffman et al. (2010), with scikit-learn's priors, draws
    and results. That library infers one bag at a time, which takes longer than reading the text.
    """
    check_topic_count(count)
    bags = bags.only(_vocabulary(bags))
    if not bags.terms:
        return TopicModel([], [], np.zeros((1, 0), dtype="float32"))
    rows = np.flatnonzero(bags.counts.sum(axis=1))
    rows = rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_BAGS)).round().astype(int)]
    matrix, count, random = bags.counts[rows], min(count, len(rows)), np.random.RandomState(seed)
    counts = random.gamma(100, 0.01, (count, len(bags.terms)))
    for _ in range(FITTING_STEPS):
        _, counts = _expected(matrix, counts, random.gamma(100, 0.01, (len(rows), count)))
    largest_first = np.argsort(-counts.sum(axis=1), kind="stable")
    return TopicModel(bags.terms, bags.words, counts[largest_first].astype("float32"))


def coherence(model: TopicModel, bags: Bags) -> np.ndarray:
    """For each topic, the mean normalized pointwise mutual information of pairs of its top words:
    1 if they only ever occur in the same bags, -1 if they never do."""
    holds = bags.over(model.terms).sign().tocsc()
    size = max(np.count_nonzero(bags.counts.sum(axis=1)), 1)
    scores = []
    for terms in model.top_terms():
        together = (holds[:, terms].T @ holds[:, terms]).toarray() / size
        i, j = np.triu_indices(len(terms), 1)
        joint, apart = together[i, j], together[i, i] * together[j, j]
        with np.errstate(divide="ignore", invalid="ignore"):
            npmi = np.log(joint / apart) / -np.log(joint)
        npmi = np.select([joint == 0, joint == 1], [-1, 1], npmi)
        scores.append(npmi.mean() if len(npmi) else 0.0)
    return np.array(scores)


def _expected(
    matrix: csr_array, counts: np.ndarray, guess: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The E step for all the bags of `matrix` at once, from a `guess` at their topics. It gives
    each bag's topic counts, and the model's next `counts`."""
    scaled, prior = matrix.astype(float), 1 / len(counts)
    uses, sizes = scaled.data, np.diff(scaled.indptr)
    topics = np.ones((len(sizes), len(counts))) if guess is None else guess
    given_topic = np.ascontiguousarray(_geometric_means(counts.astype(float)).T)
    of_entry, moving = given_topic[scaled.indices], np.ones(len(topics), dtype=bool)
    for step in range(INFERENCE_STEPS + 1):
        given_bag = _geometric_means(topics)
        chance = np.einsum("ij,ij->i", given_bag.repeat(sizes, axis=0), of_entry)
        scaled.data = uses / (chance + np.finfo(float).eps)
        if step == INFERENCE_STEPS or not moving.any():
            break
        updated = given_bag * (scaled @ given_topic) + prior
        change = np.abs(updated - topics).mean(axis=1)
        topics = np.where(moving[:, None], updated, topics)
        moving &= change >= SETTLED
    return topics, ((scaled.T @ given_bag) * given_topic).T + prior


def _geometric_means(dirichlets: np.ndarray) -> np.ndarray:
    return np.exp(digamma(dirichlets) - digamma(dirichlets.sum(axis=1, keepdims=True)))


def _is_topical(text: TextArrays) -> np.ndarray:
    """Words other than stop words, numbers and, in scripts with spaces, single letters."""
    words, shortest = text.words, 2 if text.language.spaced else 1
    is_long = np.array([len(term) >= shortest for term in text.terms], dtype=bool)
    return ~words.is_stop & ((words.flags & DIGIT) == 0) & is_long[words.term]


def _vocabulary(bags: Bags) -> np.ndarray:
    """The commonest terms. Given enough bags, a term in one or in most of them tells nothing."""
    holders, size = bags.holders, np.count_nonzero(bags.counts.sum(axis=1))
    telling = (holders > 1) & (holders <= size / 2)
    terms = np.flatnonzero(telling if size >= 20 and telling.any() else holders)
    return np.sort(terms[np.argsort(-holders[terms], kind="stable")[:MOST_TERMS]])


def _columns(known: Sequence[str], terms: Sequence[str]) -> np.ndarray:
    number = {term: i for i, term in enumerate(known)}
    return np.array([number.get(term, -1) for term in terms], dtype=int)
