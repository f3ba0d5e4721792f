"""A mention-ranking network with one hidden layer, in numpy."""

import io
import zipfile
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files

import numpy as np

from ...errors import SummarizerError
from .features import Analysis
from .words import Array

FORMAT_VERSION = 1
_BLOCK = 2048  # items scored at once: keeps the hidden layer in the processor's cache
_RETRAIN = "Train them again with: python -m spacy_summ.training.anaphora"


@dataclass
class Ranker:
    """Scores each pair against "no antecedent", which has a hidden layer of its own."""

    anaphor: Array
    antecedent: Array
    pair: Array
    pair_output: Array
    unlinked: Array
    unlinked_output: Array

    def probabilities(self, analysis: Analysis) -> Array:
        """For each pair, the chance that it holds its anaphor's antecedent."""
        mention_rows, pair_rows = analysis.mention_features.rows, analysis.pair_features.rows
        pairs = analysis.pairs
        sizes = analysis.mention_features.table_size, analysis.pair_features.table_size
        if sizes != (len(self.anaphor), len(self.pair)):
            raise SummarizerError(f"The anaphora weights were made for other features. {_RETRAIN}")
        if not len(pairs.anaphor):
            return np.zeros(0)
        starts = pairs.group_starts()
        group = np.arange(len(starts)).repeat(np.diff(starts, append=len(pairs.anaphor)))
        anaphor_rows = mention_rows[:, pairs.anaphor[starts]]
        as_anaphor = _embed(self.anaphor, anaphor_rows)
        as_antecedent = _embed(self.antecedent, mention_rows)
        unlinked = np.maximum(_embed(self.unlinked, anaphor_rows), 0) @ self.unlinked_output
        scores = np.empty(len(group))
        for start in range(0, len(group), _BLOCK):
            block = slice(start, start + _BLOCK)
            hidden = _embed(self.pair, pair_rows[:, block])
            hidden += as_anaphor.take(group[block], axis=0)
            hidden += as_antecedent.take(pairs.antecedent[block], axis=0)
            scores[block] = np.maximum(hidden, 0, out=hidden) @ self.pair_output
        odds = np.exp(np.minimum(scores - unlinked[group], 100))
        return odds / (1 + np.add.reduceat(odds, starts))[group]

    def arrays(self) -> dict[str, Array]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def to_bytes(self) -> bytes:
        """An .npz file without time stamps, so that equal weights give equal bytes."""
        arrays = {name: array.astype(np.float16) for name, array in self.arrays().items()}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, array in {"version": np.array(FORMAT_VERSION), **arrays}.items():
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as member:
                    np.save(member, array)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Ranker":
        try:
            with np.load(io.BytesIO(data), allow_pickle=False) as archive:
                version = int(archive["version"])
                if version == FORMAT_VERSION:
                    return cls(*(archive[field.name].astype(np.float32) for field in fields(cls)))
        except (ValueError, TypeError, KeyError, EOFError, OSError, zipfile.BadZipFile) as error:
            raise SummarizerError(f"The anaphora weights cannot be read. {_RETRAIN}") from error
        raise SummarizerError(
            f"The anaphora weights have format {version}, not {FORMAT_VERSION}. {_RETRAIN}"
        )


@cache
def shipped_ranker() -> Ranker:
    return Ranker.from_bytes((files("spacy_summ.models") / "shipped" / "anaphora.npz").read_bytes())


def _embed(table: Array, rows: Array) -> Array:
    sums = np.empty((rows.shape[1], table.shape[1]), dtype=table.dtype)
    for start in range(0, len(sums), 128):
        block = slice(start, start + 128)
        table.take(rows[:, block], axis=0).sum(axis=0, out=sums[block])
    return sums
