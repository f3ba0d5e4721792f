"""sumy, set up as its own command line sets it up, for the benchmarks to compare against."""

from collections.abc import Callable, Sequence

from nltk.tokenize import word_tokenize
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

ABBREVIATIONS = """a.m adm apr aug ave brig capt co col corp dec dr e.g etc feb ft gen gov i.e inc
jan jr lt ltd maj mr mrs ms mt no nov oct p.m prof rep rev sen sep sept sgt sr st u.k u.n u.s vs"""
SUMY = {"lexrank": LexRankSummarizer, "textrank": TextRankSummarizer, "lsa": LsaSummarizer}


class OfflineTokenizer(Tokenizer):
    """sumy's tokenizer without NLTK's downloaded model: the same Punkt and Treebank code runs,
    with a list of abbreviations in place of the trained parameters."""

    def __init__(self) -> None:
        super().__init__("english")

    def _get_sentence_tokenizer(self, language: str) -> PunktSentenceTokenizer:
        parameters = PunktParameters()
        parameters.abbrev_types = set(ABBREVIATIONS.split())
        return PunktSentenceTokenizer(parameters)

    def to_words(self, sentence: str) -> tuple[str, ...]:
        # `word_tokenize` would run Punkt on each sentence again. Skipping that favours sumy.
        return tuple(filter(self._is_word, word_tokenize(sentence, preserve_line=True)))


def sumy_summarizer(method: str) -> Callable[[Sequence[str], int], str]:
    sentences = sumy_sentences(method)
    return lambda texts, words: " ".join(sentences(texts, words))


def sumy_sentences(method: str) -> Callable[[Sequence[str], int], list[str]]:
    """A function from texts and a number of words to the sentences of sumy's summary.

    sumy has no word budget, so it takes its best sentences until they reach that many words.
    They come best first, so that ROUGE's cut at the limit falls on the worst.
    """
    tokenizer = OfflineTokenizer()
    summarizer = SUMY[method](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")

    def summarize(texts: Sequence[str], words: int) -> list[str]:
        chosen: list[str] = []

        def take(ranking: Sequence) -> list:
            for entry in ranking:
                if sum(len(sentence.split()) for sentence in chosen) >= words:
                    break
                chosen.append(str(entry.sentence))
            return []

        summarizer(PlaintextParser.from_string("\n\n".join(texts), tokenizer).document, take)
        return chosen

    return summarize
