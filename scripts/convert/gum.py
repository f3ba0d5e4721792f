"""Georgetown University's GUM: text, summaries and chains from OntoGUM, and RST trees."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_summ.errors import SummarizerError
from spacy_summ.readers.files import read_text
from spacy_summ.readers.formats import Reading
from spacy_summ.readers.tasks import Task

_TEXT = Reading("text")
_NON_COMMERCIAL = {"essay", "fiction", "letter", "podcast", "whow"}
_NODE = re.compile(
    r"\( (Root|Nucleus|Satellite) \((?:span \d+|leaf) \d+\)"
    r"(?: \(rel2par ([^)]*)\))?(?: \(text _!(.*)_!\))?|\)"
)


def convert(folder: Path, split: str = "train") -> Iterator[Task]:
    listing = re.search(
        rf"(?ms)^## {split}\s*$(.*?)(?=^## |\Z)", read_text(folder / "splits.md", _TEXT)
    )
    names = set(re.findall(r"GUM_\w+", listing[1])) if listing else set()
    for file in sorted((folder / "coref" / "ontogum" / "conllu").glob("*.conllu")):
        # Reddit's texts are blanked out in the repository.
        if file.stem in names and not file.stem.startswith("GUM_reddit"):
            try:
                yield _task(file, folder / "rst" / "lisp_binary" / f"{file.stem}.dis")
            except (ValueError, IndexError) as error:
                if isinstance(error, SummarizerError):
                    raise
                raise SummarizerError(f"{file.stem} in {folder} is damaged.") from error


def _task(conllu: Path, dis: Path) -> Task:
    source = read_text(conllu, _TEXT)
    meta = dict(re.findall(r"(?m)^# meta::(\w+) = (.*?)\s*$", source))
    text, tokens, sentences, chains = _annotations(source)
    leaves, tree = _tree(read_text(dis, _TEXT))
    if sum(leaves) != len(tokens):
        raise ValueError("the tree and the text have different tokens")
    edus, done = [], 0
    for size in leaves:
        edus.append([tokens[done][0], tokens[done + size - 1][1]])
        done += size
    genre = conllu.stem.split("_")[1]
    summaries = [value for key, value in meta.items() if key.startswith("summary")]
    return {
        "id": conllu.stem,
        "genre": genre,
        "licence": "CC-BY-NC-SA" if genre in _NON_COMMERCIAL else None,
        "documents": [{"id": conllu.stem, "title": meta.get("title"), "text": text}],
        "references": [re.sub(r"^\(human\d*\) ", "", s) for s in summaries if _is_human(s)],
        "sentences": sentences,
        "edus": edus,
        "tree": tree,
        "chains": chains,
    }


def _is_human(summary: str) -> bool:
    return summary.startswith("(human") or not summary.startswith("(")


def _annotations(source: str) -> tuple[str, list, list, list]:
    """The text, and the offsets of its tokens, sentences and coreference chains."""
    text, tokens, sentences = "", [], []
    chains, opened = defaultdict(list), defaultdict(list)
    for block in re.split(r"\n\s*\n", source.strip()):
        if text:
            text = text.rstrip() + ("\n\n" if "# newpar" in block else " ")
        start, joined_until, space_after_joined = len(text), 0, True
        for line in block.splitlines():
            if line.startswith("#") or "." in line.partition("\t")[0]:
                continue
            number, form, *_, misc = line.split("\t")
            if "-" in number:  # "daughter's", which the next lines split
                joined_until, space_after_joined = (
                    int(number.split("-")[1]),
                    "SpaceAfter=No" not in misc,
                )
                continue
            tokens.append((len(text), len(text) + len(form)))
            marks = re.search(r"Entity=([^|]*)", misc)
            for opens, chain, closes in re.findall(r"(\(?)(\d+)(\)?)", marks[1] if marks else ""):
                if opens:
                    opened[chain].append(tokens[-1][0])
                if closes:
                    chains[chain].append([opened[chain].pop(), tokens[-1][1]])
            is_joined = int(number) < joined_until or (
                int(number) == joined_until and not space_after_joined
            )
            text += form + ("" if is_joined or "SpaceAfter=No" in misc else " ")
        sentences.append([start, tokens[-1][1]])
    ordered = sorted(sorted(chain) for chain in chains.values() if len(chain) > 1)
    return text.rstrip(), tokens, sentences, ordered


def _tree(source: str) -> tuple[list[int], Any]:
    """The number of tokens in each EDU, and the tree over them."""
    leaves: list[int] = []
    stack: list[list] = [["", "", []]]
    for match in _NODE.finditer(source):
        if match[1]:
            stack.append([match[1][0], match[2], []])
            if match[3] is not None:
                leaves.append(len(match[3].split()))
            continue
        role, relation, children = stack.pop()
        node: Any = len(leaves) - 1
        if children:
            node = {
                "nuclearity": "".join(child[0] for child in children),
                "relation": [child[1] for child in children if child[1] != "span"][0],
                "children": [child[2] for child in children],
            }
        stack[-1][2].append((role, relation, node))
    ((_, _, [(_, _, root)]),) = stack
    return leaves, root
