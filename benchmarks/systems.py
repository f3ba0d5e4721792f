"""One system in a process of its own: tasks on standard input, results on standard output.

Each imports only what it needs, so that the peak memory is its own.
"""

import json
import resource
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

System = Callable[[Sequence[str], int], str]


def ours(model: str | None = None) -> System:
    import spacy

    from spacy_summ import collect, summarize

    if model is None:
        return lambda texts, words: summarize(texts, words=words).text
    nlp = spacy.load(model)
    return lambda texts, words: summarize(nlp(collect(nlp, texts)), words=words).text


def first_words() -> System:
    return lambda texts, words: " ".join(" ".join(texts).split()[:words])


def sumy(method: str) -> System:
    from peers import sumy_summarizer

    return sumy_summarizer(method)


def pytextrank() -> System:
    import pytextrank  # noqa: F401
    import spacy

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")

    def summarize(texts: Sequence[str], words: int) -> str:
        doc = nlp("\n\n".join(texts))
        # Best first, and more than enough: ROUGE cuts at the limit.
        return " ".join(map(str, doc._.textrank.summary(limit_sentences=words // 5)))

    return summarize


def lede() -> System:
    from lede import summarize

    # Its budget is in characters; 7 a word leaves it no shorter than the others.
    return lambda texts, words: summarize("\n\n".join(texts), max_length=7 * words).summary


def bart() -> System:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    name = "facebook/bart-large-cnn"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSeq2SeqLM.from_pretrained(name)

    def summarize(texts: Sequence[str], words: int) -> str:
        inputs = tokenizer(" ".join(texts), truncation=True, max_length=1024, return_tensors="pt")
        output = model.generate(**inputs, min_length=int(1.3 * words), max_length=2 * words)
        return tokenizer.decode(output[0], skip_special_tokens=True)

    return summarize


SYSTEMS: dict[str, Callable[[], System]] = {
    "spacy-summ": ours,
    "first words": first_words,
    "sumy LexRank": partial(sumy, "lexrank"),
    "sumy TextRank": partial(sumy, "textrank"),
    "sumy LSA": partial(sumy, "lsa"),
    "pytextrank": pytextrank,
    "lede": lede,
    "BART": bart,
}


def peak_megabytes() -> float:
    """`ru_maxrss` starts from the parent's size on Linux, so prefer the kernel's own count."""
    if sys.platform == "linux":
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if line[:5] == "VmHWM") / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main() -> None:
    name, tasks = sys.argv[1], json.load(sys.stdin)
    system = SYSTEMS[name]() if name in SYSTEMS else ours(name)
    system(["The first call loads the weights. It is not timed. " * 3], 5)
    start = time.process_time()
    summaries = [system(texts, words) for texts, words in tasks]
    seconds = (time.process_time() - start) / len(tasks)
    print(json.dumps({"summaries": summaries, "seconds": seconds, "peak": peak_megabytes()}))


if __name__ == "__main__":
    main()
