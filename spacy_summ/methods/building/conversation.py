"""What a conversation's sentences are worth to someone who was not there."""

import numpy as np

from ...analysis.salience.batch import changes
from ...analysis.salience.cues import among, cues_of
from ...lang.en import salience as english
from ...text.arrays import TextArrays
from ...text.lexicon import DIGIT

# Set by reading summaries of meetings-train. Each is a share of what the best sentences earn.
DECISION, COMMITMENT, FIGURE = 0.2, 0.08, 0.05
BEST = 10  # sentences
TELLING = 4  # content words; a remark with fewer means little without those around it
STUMBLE = 1.5  # what a sentence of nothing but fillers and repeats would lose, as a logarithm
OPEN = 0.6  # of its worth is left to a spoken question, or a sentence that breaks off
SPOKEN = 0.002  # of the words are fillers, at least, in a record of every word


def in_conversation(
    arrays: TextArrays, worth: np.ndarray, lengths: np.ndarray
) -> np.ndarray | float:
    """Decisions, figures and who will do what gain. ROUGE would be content with many scraps that
    name the subject, so those give back some of their `worth`."""
    is_said = (arrays.speaker >= 0) & arrays.is_prose
    if not is_said.any():
        return 0.0
    words, cue = arrays.words, arrays.tokens.facts(cues_of)[arrays.words.token]

    def count(is_meant: np.ndarray) -> np.ndarray:
        return np.bincount(words.sentence[is_meant], minlength=len(arrays))

    def has(cues: frozenset[str]) -> np.ndarray:
        return count(among(cues)[cue]) > 0

    is_filler = among(english.FILLERS)[cue]
    stumbles = is_filler | ~(changes(words.term) | changes(words.sentence))
    content = count(~words.is_stop & ~stumbles & ~among(english.PADDING)[cue])
    kept = np.minimum((content + 1) / (TELLING + 1), 1)
    kept *= np.exp(-STUMBLE * count(stumbles) / np.maximum(arrays.word_count, 1))
    ends = np.array([sentence.text[-1:] for sentence in arrays.sentences])
    if is_filler.mean() > SPOKEN and (ends == ".").mean() > 0.3:
        starts_small = np.array([sentence.text[:1].islower() for sentence in arrays.sentences])
        kept *= np.where(ends == ".", 1, OPEN) * np.where(starts_small, OPEN, 1)

    has_time = has(english.DEADLINES | english.WEEKDAYS | english.MONTHS)
    has_figure = (count((words.flags & DIGIT) > 0) > 0) | has(english.AMOUNTS)
    wanted = (
        DECISION * has(english.SETTLED)
        + COMMITMENT * has(english.COMMITMENTS) * (1 + has_time)
        + FIGURE * has_figure
    ) * (ends != "?")
    best = np.sort((worth * kept / lengths)[is_said])[-BEST:].mean()
    return is_said * (worth * (kept - 1) + wanted * kept * best * lengths)
