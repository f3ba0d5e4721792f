"""The entity grid of Barzilay and Lapata (2008), as Wang et al. (2016) use it."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from html import escape
from typing import Any

import numpy as np

ROLES = "sox-"
SUBJECT, OBJECT, OTHER, ABSENT = range(4)
SHOWN = 24  # entities in a table
_CELL_FIELDS = ("row", "entity", "role", "detail", "is_name", "is_definite")


@dataclass(frozen=True, eq=False)
class EntityGrid:
    """A row is a sentence of prose, a column an entity. Only the cells that are not "-" are kept,
    sorted by entity and then by row."""

    entities: list[str]
    sentences: np.ndarray
    """For each row, its index in `doc.spans["sentences"]`."""
    document: np.ndarray
    row: np.ndarray
    entity: np.ndarray
    role: np.ndarray
    detail: np.ndarray
    """How many modifiers the mention has; -1 for a pronoun."""
    is_name: np.ndarray
    is_definite: np.ndarray

    def __len__(self) -> int:
        return len(self.sentences)

    def __getitem__(self, entity: str) -> str:
        """The entity's role in each sentence, such as "s-ox"."""
        cells = self.entity == self._column(entity)
        roles = np.full(len(self), ABSENT)
        roles[self.row[cells]] = self.role[cells]
        return "".join(ROLES[role] for role in roles)

    @property
    def roles(self) -> np.ndarray:
        """The whole table of "s", "o", "x" and "-", sentences by entities."""
        table = np.full((len(self), len(self.entities)), "-")
        table[self.row, self.entity] = np.array(list(ROLES))[self.role]
        return table

    def transitions(self, entity: str) -> dict[str, float]:
        """The probability of each pair of roles, such as "s-", in neighbouring sentences."""
        table = self.transition_table[self._column(entity)].tolist()
        return {a + b: p for a, row in zip(ROLES, table) for b, p in zip(ROLES, row)}

    @cached_property
    def transition_table(self) -> np.ndarray:
        """The paper's p_e(ab) = #e(a)e(b) / (n - K), for n sentences in K documents."""
        continues = np.diff(self.document, prepend=-1, append=-1) == 0
        has_previous, has_next = continues[self.row], continues[self.row + 1]
        adjacent = (np.diff(self.entity, append=-1) == 0) & (np.diff(self.row, append=-1) == 1)
        adjacent &= has_next
        following = np.where(adjacent, np.roll(self.role, -1), ABSENT)
        enters = has_previous & ~np.roll(adjacent, 1)
        counts = np.zeros((len(self.entities), 4, 4))
        np.add.at(counts, (self.entity[has_next], self.role[has_next], following[has_next]), 1)
        np.add.at(counts, (self.entity[enters], ABSENT, self.role[enters]), 1)
        counts[:, ABSENT, ABSENT] = continues.sum() - counts.sum(axis=(1, 2))
        return counts / max(continues.sum(), 1)

    def reordered(self, rows: np.ndarray) -> "EntityGrid":
        """The grid of a text made of these rows, in this order."""
        place = np.full(len(self), -1)
        place[rows] = np.arange(len(rows))
        kept = np.flatnonzero(place[self.row] >= 0)
        kept = kept[np.lexsort((place[self.row[kept]], self.entity[kept]))]
        cells = {name: getattr(self, name)[kept] for name in _CELL_FIELDS}
        cells["row"] = place[cells["row"]]
        document = np.zeros(len(rows), dtype=int)
        return replace(self, sentences=self.sentences[rows], document=document, **cells)

    def to_dict(self) -> dict[str, list]:
        return {
            field.name: np.asarray(getattr(self, field.name)).tolist() for field in fields(self)
        }

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "EntityGrid":
        arrays = {field.name: np.array(values[field.name], dtype=int) for field in fields(cls)[1:]}
        return cls(list(values["entities"]), **arrays)

    def __str__(self) -> str:
        names = self._commonest()
        width = max(map(len, names), default=0)
        return "\n".join(f"{name:{width}}  {' '.join(self[name])}" for name in names)

    def _repr_html_(self) -> str:
        names = self._commonest()
        head = "".join(f"<th>{escape(name)}</th>" for name in names)
        rows = (
            f"<tr><th>{sentence}</th>{''.join(f'<td>{role}</td>' for role in roles)}</tr>"
            for sentence, *roles in zip(self.sentences, *map(self.__getitem__, names))
        )
        caption = f"Roles of the {len(names)} commonest of {len(self.entities)} entities"
        return (
            f"<table><caption>{caption}</caption><tr><th>sentence</th>{head}</tr>"
            f"{''.join(rows)}</table>"
        )

    def _commonest(self) -> list[str]:
        order = np.argsort(-np.bincount(self.entity), kind="stable")
        return [self.entities[entity] for entity in order[:SHOWN]]

    def _column(self, entity: str) -> int:
        if entity.lower() not in self.entities:
            raise KeyError(f"No entity {entity!r}. They are listed in `entities`.")
        return self.entities.index(entity.lower())
