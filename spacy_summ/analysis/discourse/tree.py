"""A binary discourse tree, kept flat so that no length of text overflows a stack."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...errors import SummarizerError

NUCLEARITIES = ("NS", "SN", "NN")

Nested = int | dict[str, Any]


class Node(NamedTuple):
    """A relation between the EDUs from `start` up to `split` and those from there up to `end`."""

    start: int
    split: int
    end: int
    nuclearity: str
    relation: str

    @property
    def label(self) -> str:
        return f"{self.nuclearity}:{self.relation}"


@dataclass(frozen=True)
class Tree:
    nodes: tuple[Node, ...]
    """Parents before children, left before right. There is one EDU more than there are nodes."""

    @classmethod
    def of(cls, nodes: Iterable[Iterable[Any]]) -> "Tree":
        return cls(tuple(sorted(map(Node._make, nodes), key=lambda n: (n.start, -n.end))))

    @classmethod
    def from_nested(cls, nested: Any) -> "Tree":
        nodes, seen = [], 0
        starts: list[int] = []
        pending: list[tuple[Any, bool]] = [(nested, False)]
        while pending:
            item, is_read = pending.pop()
            if is_read:
                split = starts.pop()
                nodes.append((starts[-1], split, seen, item["nuclearity"], item["relation"]))
            elif _is_node(item):
                left, right = item["children"]
                pending += [(item, True), (right, False), (left, False)]
            elif item == seen:
                starts.append(seen)
                seen += 1
            else:
                raise SummarizerError(
                    f"At EDU {seen}, a tree must have that number or an object with a 'nuclearity' "
                    "(NS, SN or NN), a 'relation' and two 'children'."
                )
        return cls.of(nodes)

    def __len__(self) -> int:
        return len(self.nodes) + 1

    def nested(self) -> Nested:
        """An EDU's index, or {nuclearity, relation, children}."""
        built: dict[tuple[int, int], Nested] = {}
        for start, split, end, nuclearity, relation in reversed(self.nodes):
            children = [built.pop((start, split), start), built.pop((split, end), split)]
            built[start, end] = {
                "nuclearity": nuclearity,
                "relation": relation,
                "children": children,
            }
        return built.get((0, len(self)), 0)

    @cached_property
    def split_depth(self) -> np.ndarray:
        """For each EDU, the depth of the node that parts it from the one before, or -1."""
        depth = np.full(len(self), -1)
        open_ends: list[int] = []
        for node in self.nodes:
            while open_ends and open_ends[-1] <= node.start:
                open_ends.pop()
            depth[node.split] = len(open_ends)
            open_ends.append(node.end)
        return depth

    @cached_property
    def is_first_child(self) -> np.ndarray:
        return np.append(self.split_depth[1:], -1) >= self.split_depth

    @cached_property
    def depth(self) -> np.ndarray:
        """How many nodes are above each EDU."""
        return np.maximum(self.split_depth, np.append(self.split_depth[1:], -1)) + 1

    @cached_property
    def is_nucleus(self) -> np.ndarray:
        """Each EDU's role in its own relation."""
        is_nucleus = np.ones(len(self), dtype=bool)
        for node in self.nodes:
            if node.nuclearity == "SN" and node.split - node.start == 1:
                is_nucleus[node.start] = False
            if node.nuclearity == "NS" and node.end - node.split == 1:
                is_nucleus[node.split] = False
        return is_nucleus


def _is_node(item: Any) -> bool:
    return (
        isinstance(item, dict)
        and item.get("nuclearity") in NUCLEARITIES
        and isinstance(item.get("relation"), str)
        and isinstance(item.get("children"), list | tuple)
        and len(item["children"]) == 2
    )
