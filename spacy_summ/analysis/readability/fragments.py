"""Tell a sentence from a caption, a label or a scrap of speech. When in doubt, it is a sentence."""

from collections.abc import Collection

from ...lang.en import verbs
from ...lang.en.conversation import NEVER_LAST
from ...structure.sentences import ends_sentence
from ...text.arrays import TextArrays

USUAL = 0.8  # of a text's sentences; then one that differs is suspect
SAMPLE = 40  # sentences

_SURE = verbs.AUXILIARIES | verbs.CONTRACTED | verbs.IRREGULAR_PAST


def is_sure_verb(form: str) -> bool:
    return form in _SURE or (form.endswith("ed") and len(form) > 3)


def may_have_verb(words: list[str], stop_words: Collection[str]) -> bool:
    """`words` are an English sentence's `plain_words`."""
    for before, word, after in zip(["", *words], words, [*words[1:], ""]):
        if is_sure_verb(word) or (word == "s" and before in verbs.SUBJECTS):
            return True
        if before in verbs.NEVER_BEFORE or word.endswith("ing"):
            continue
        plain = {word, word.removesuffix("s"), word.removesuffix("es"), word.replace("ies", "y")}
        if any(form in verbs.COMMON or form[2:].endswith(verbs.ENDINGS) for form in plain):
            return True
        if word not in stop_words and word.isalpha():
            # As in "they absorb", "absorb the light" and "leaves absorb".
            follows_plural = before.endswith("s") and len(before) > 3 and before not in stop_words
            if before in verbs.SUBJECTS or after in verbs.OBJECTS or follows_plural:
                return True
    return False


def breaks_off(sentence: str) -> bool:
    """Whether it stops inside brackets, or at a word such as "of"."""
    if "(" in sentence and f" {sentence}".count(" (") > sentence.count(")"):
        return True
    return sentence.rpartition(" ")[2] in NEVER_LAST


def is_irregular(sentence: str) -> bool:
    """Whether it lacks its capital or its stop."""
    return not ends_sentence(sentence) or sentence.split(" ", 1)[0].islower()


def is_regular_text(text: TextArrays, document: int) -> bool:
    """Whether a document has capitals and stops, as chat and automatic captions have not."""
    first, last = text.document.searchsorted((document, document + 1)).tolist()
    step = max((last - first) // SAMPLE, 1)
    sample = [text.sentences[i].text for i in range(first, last, step) if text.is_prose[i]]
    return len(sample) - sum(map(is_irregular, sample)) >= USUAL * len(sample)
