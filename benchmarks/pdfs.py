"""The words of our PDF reader against those of Poppler's pdftotext, which must be installed.

python benchmarks/pdfs.py FILE.pdf ... [--show 20]
"""

import argparse
import re
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path

import spacy_summ
from spacy_summ.structure.document import PARAGRAPH

RUN = 5  # words

_AT_WRAP = re.compile(r"-[\n\f]")
_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    """Without hyphens and raised marks, on which the two differ by design."""
    text = re.sub("[⁰¹²³⁴-⁹]", " ", _AT_WRAP.sub("", text).replace("-", ""))
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def runs(found: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(found[start:] for start in range(RUN))))


def compare(path: Path, show: int) -> None:
    document = spacy_summ.read(path)
    text = document["text"]
    peer = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True)
    ours, theirs = words(text), words(peer.stdout.decode())
    extra, missing = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    paragraphs = (text[b["start"] : b["end"]] for b in document["blocks"] if b["kind"] == PARAGRAPH)
    own, known = [run for part in paragraphs for run in runs(words(part))], set(runs(theirs))
    print(
        f"{path.name}: {1 - extra.total() / len(ours):.1%} of our words are theirs, "
        f"{1 - missing.total() / len(theirs):.1%} of theirs are ours, and "
        f"{sum(run in known for run in own) / max(len(own), 1):.1%} of our runs of {RUN} are theirs"
    )
    for name, counts in (("ours", extra), ("theirs", missing)) if show else ():
        found = [f"{word} ({n})" for word, n in counts.most_common() if not word.isdigit()]
        print(f"  only {name}: {', '.join(found[:show])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--show", type=int, default=0, help="this many of the words that differ")
    args = parser.parse_args()
    for path in args.files:
        compare(path, args.show)


if __name__ == "__main__":
    main()
