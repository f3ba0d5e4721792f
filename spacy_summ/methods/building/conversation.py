"""What a conversation's scraps lose, where the sentence model cannot judge them."""

import numpy as np

from ...analysis.salience.batch import changes
from ...analysis.salience.cues import among, cues_of
from ...lang.en import salience as english
from ...text.arrays import TextArrays

# Set by reading summaries of meetings-train.
TELLING = 4  # content words; a remark with fewer means little without those around it
STUMBLE = 1.5  # what a sentence of nothing but fillers and repeats would lose, as a logarithm
OPEN = 0.6  # of its worth is left to a spoken question, or a sentence that breaks off
SPOKEN = 0.002  # of the words are fillers, at least, in a record of every word


def in_conversation(arrays: TextArrays, worth: np.ndarray) -> np.ndarray | float:
    """Concepts would be content with many scraps that name the subject, so those give back some
    of their `worth`."""
    is_said = (arrays.speaker >= 0) & arrays.is_prose
    if not is_said.any():
        return 0.0
    words, cue = arrays.words, arrays.tokens.facts(cues_of)[arrays.words.token]
    is_filler = among(english.FILLERS)[cue]
    is_stumble = is_filler | ~(changes(words.term) | changes(words.sentence))
    is_content = ~words.is_stop & ~is_stumble & ~among(english.PADDING)[cue]
    stumbles = np.bincount(words.sentence, is_stumble, len(arrays))
    kept = np.minimum((np.bincount(words.sentence, is_content, len(arrays)) + 1) / (TELLING + 1), 1)
    kept *= np.exp(-STUMBLE * stumbles / np.maximum(arrays.word_count, 1))
    has_stop = np.array([sentence.text.endswith(".") for sentence in arrays.sentences])
    if is_filler.mean() > SPOKEN and has_stop.mean() > 0.3:
        starts_small = np.array([sentence.text[:1].islower() for sentence in arrays.sentences])
        kept *= np.where(has_stop, 1, OPEN) * np.where(starts_small, OPEN, 1)
    return is_said * worth * (kept - 1)
