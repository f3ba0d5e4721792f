"""Pronouns whose referent the reader of a summary has not met, by gold chains."""

from collections.abc import Iterable, Sequence

from ..analysis.readability.skeleton import PRONOUNS, words_of
from ..text.summary import Sentence


def dangling_pronouns(
    source: str, chains: Iterable[Sequence[Sequence[int]]], sentences: Sequence[Sentence]
) -> list[tuple[int, int]]:
    """The offsets of each third-person pronoun that is the summary's first mention of its chain.

    `chains` hold character offsets into `source`, the one document that `sentences` come from.
    """
    found = []
    for chain in chains:
        mentions = [
            (place, start, end)
            for place, sentence in enumerate(sentences)
            for start, end in chain
            if start < sentence.end and end > sentence.start
        ]
        if not mentions:
            continue
        place, start, end = min(mentions)
        sentence = sentences[place]
        before = " ".join(source[sentence.start : end].split())
        if source[start:end].lower() in PRONOUNS and _still_there(before, sentence.text):
            found.append((start, end))
    return sorted(found)


def _still_there(up_to_pronoun: str, final_text: str) -> bool:
    """False if the pronoun gave way to a name: the final text then has too few of them."""

    def count(text: str) -> int:
        return words_of(text).count(pronoun)

    pronoun = words_of(up_to_pronoun)[-1]
    return count(final_text) >= count(up_to_pronoun)
