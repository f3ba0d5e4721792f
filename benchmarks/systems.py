"""One system in a process of its own: texts on standard input, results on standard output.

Each imports only what it needs, so that the peak memory is its own.
"""

import json
import resource
import sys
import time
from collections.abc import Callable
from functools import cache

System = Callable[[str, int, str], list[str]]
"""From a text, a number of words and our weights for that text, to sentences, best first."""


def ours() -> System:
    from spacy_summ import summarize
    from spacy_summ.engine.routes import Coverage

    method = cache(lambda weights: Coverage(path=weights))

    def sentences(text: str, words: int, weights: str) -> list[str]:
        summary = summarize(text, words=words, method=method(weights))
        return [text[sentence.start : sentence.end] for sentence in summary.sentences]

    return sentences


def first_words() -> System:
    return lambda text, words, _: [" ".join(text.split()[:words])]


def sumy() -> System:
    from peers import sumy_sentences

    sentences = sumy_sentences("lexrank")
    return lambda text, words, _: sentences([text], words)


def pytextrank() -> System:
    import pytextrank  # noqa: F401
    import spacy

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")
    return lambda text, words, _: list(
        map(str, nlp(text)._.textrank.summary(limit_sentences=words // 5))
    )


SYSTEMS: dict[str, Callable[[], System]] = {
    "spacy-summ": ours,
    "first words": first_words,
    "sumy LexRank": sumy,
    "pytextrank": pytextrank,
}


def peak_megabytes() -> float:
    """`ru_maxrss` starts from the parent's size on Linux, so prefer the kernel's own count."""
    if sys.platform == "linux":
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if line[:5] == "VmHWM") / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main() -> None:
    system, words, tasks = SYSTEMS[sys.argv[1]](), int(sys.argv[2]), json.load(sys.stdin)
    for weights in {weights for _, weights in tasks}:
        system("The first call loads the weights. It is not timed. " * 3, 5, weights)
    start = time.process_time()
    summaries = [system(text, words, weights) for text, weights in tasks]
    seconds = (time.process_time() - start) / len(tasks)
    print(json.dumps({"summaries": summaries, "seconds": seconds, "peak": peak_megabytes()}))


if __name__ == "__main__":
    main()
