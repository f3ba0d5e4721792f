"""A Doc's tags and dependency parse as arrays, and the error for a Doc that has none."""

from functools import cache

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..errors import SummarizerError


def is_parsed_english(doc: Doc) -> bool:
    """Whether the shipped resolver and discourse parser can read it."""
    return doc.lang_ == "en" and doc.has_annotation("DEP") and doc.has_annotation("TAG")


def require_parse(doc: Doc, user: str, tags: str = "TAG") -> None:
    """`tags` is the attribute that `user` reads: "TAG" or "POS"."""
    for attribute, missing in (("DEP", "a parser"), (tags, "a tagger")):
        if not doc.has_annotation(attribute) and any(not token.is_space for token in doc):
            model = f"{doc.lang_}_core_{'web' if doc.lang_ in ('en', 'zh') else 'news'}_sm"
            raise SummarizerError(
                f"{user} needs {missing}. Process the text with a pipeline such as {model}: "
                f"python -m spacy download {model}"
            )


class Parse:
    """Arrays with an entry for each word: a token that is not white space. Strings are spaCy's
    hashes. Positions count words, and `token` leads back to the Doc."""

    def __init__(self, doc: Doc) -> None:
        is_space = doc.to_array("IS_SPACE") == 1
        self.token = token = np.flatnonzero(~is_space)
        self.lower, self.shape, self.tag, self.dep, self.entity = (
            doc.to_array(name)[token] for name in ("LOWER", "SHAPE", "TAG", "DEP", "ENT_TYPE")
        )
        self.is_lower = doc.to_array("IS_LOWER")[token] == 1
        self.is_punct = doc.to_array("IS_PUNCT")[token] == 1
        edges = [edge for span in doc.spans.get("documents", ()) for edge in (span.start, span.end)]
        blank_lines = [i for i in np.flatnonzero(is_space).tolist() if doc[i].text.count("\n") > 1]
        self.document = np.searchsorted(sorted(edges), token, side="right")
        self.paragraph = self.document + np.searchsorted(blank_lines, token)
        self.sentence = self.document + np.cumsum(doc.to_array("SENT_START") == 1)[token]

        # A parser may hang words on a line break. They move up to its head, or become roots.
        head = np.arange(len(doc)) + doc.to_array("HEAD").astype("int64")
        head = _follow(np.where(is_space, head, np.arange(len(doc))))[head[token]]
        self.head = token.searchsorted(np.where(is_space[head], token, head))
        # It knows nothing of documents, so cut the arcs that join two of them.
        cut = np.flatnonzero(self.document != self.document[self.head])
        self.head[cut], self.dep[cut] = cut, get_string_id("ROOT")
        self.left, self.right, self.depth = _subtrees(self.head)

    def __len__(self) -> int:
        return len(self.token)

    def tagged(self, tags: str) -> np.ndarray:
        return among(self.tag, tags)

    def attached(self, deps: str) -> np.ndarray:
        return among(self.dep, deps)

    def spelled(self, words: str) -> np.ndarray:
        return among(self.lower, words)

    def child(self, wanted: np.ndarray | str) -> np.ndarray:
        """Each word's first child for which `wanted` holds, or with one of those labels; or -1."""
        is_wanted = self.attached(wanted) if isinstance(wanted, str) else wanted
        children = np.flatnonzero(is_wanted & (self.depth > 0))
        first = np.full(len(self), len(self))
        np.minimum.at(first, self.head[children], children)
        return np.where(first < len(self), first, -1)

    def nearest_ancestor(self, wanted: np.ndarray) -> np.ndarray:
        """For each word, itself or its lowest ancestor for which `wanted` holds, else the root."""
        return _follow(np.where(wanted, np.arange(len(self)), self.head))


def among(hashes: np.ndarray, strings: str) -> np.ndarray:
    """Which hashes are those of the space-separated `strings`."""
    known = _sorted_hashes(strings)
    return known.take(known.searchsorted(hashes), mode="clip") == hashes


def at(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """`values[places]`, with zero where a place is out of range."""
    inside = (places >= 0) & (places < len(values))
    return values[np.where(inside, places, 0)] * inside.astype(values.dtype)


def shifted(values: np.ndarray, by: int) -> np.ndarray:
    """The value `by` places further on, or zero beyond the ends."""
    return at(values, np.arange(len(values)) + by)


@cache
def _sorted_hashes(strings: str) -> np.ndarray:
    return np.sort(np.array([get_string_id(string) for string in strings.split()], dtype="uint64"))


def _follow(pointers: np.ndarray) -> np.ndarray:
    """Where each path of pointers ends. Doubling is fast on deep trees, and stops on a cycle."""
    for _ in range(len(pointers).bit_length()):
        further = pointers[pointers]
        if (further == pointers).all():
            break
        pointers = further
    return pointers


def _subtrees(head: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first and the last word of each word's subtree, and its depth, also by doubling."""
    place = np.arange(len(head))
    left, right, depth = place.copy(), place.copy(), (head != place).astype(int)
    ancestor = head
    for _ in range(len(head).bit_length()):
        np.minimum.at(left, ancestor, left.copy())
        np.maximum.at(right, ancestor, right.copy())
        remaining = depth[ancestor]
        if not remaining.any():
            break
        depth += remaining
        ancestor = ancestor[ancestor]
    return left, right, depth
