"""The one format in which every model's weights are shipped and saved.

A file is a signature, a checksum and a msgpack map: the model's kind, the version of that kind's
features and layers, plain metadata, and named arrays. It does not depend on thinc's own format.
"""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, TypeVar
from zipfile import BadZipFile

import numpy as np
import srsly
from thinc.api import Model

from ..errors import SummarizerError

T = TypeVar("T")
Arrays = Mapping[str, np.ndarray]
Precision = Literal["exact", "float16", "int8"]

_SIGNATURE = b"spacy-summ weights 1\n"
_CHECKSUM_SIZE = 4
_DAMAGE = (ValueError, TypeError, LookupError, EOFError, OSError, zlib.error, BadZipFile)
_DIMENSIONS = {"W": ("nO", "nI"), "b": ("nO",), "E": ("nV", "nO")}


@dataclass(frozen=True, eq=False)
class Weights:
    version: int
    arrays: Arrays
    meta: Mapping[str, Any] = field(default_factory=dict)
    """Sizes, labels, vocabularies: anything that msgpack holds."""


@dataclass(frozen=True)
class WeightsFormat:
    """Writes and reads one kind of model."""

    kind: str
    version: int
    """The newest that this code reads. Raise it when the features or the layers change."""
    remedy: str
    """What to do about a damaged file, as a sentence."""

    def dump(
        self,
        arrays: Arrays,
        meta: Mapping[str, Any] | None = None,
        *,
        precision: Precision = "exact",
        version: int | None = None,
    ) -> bytes:
        """Equal weights give equal bytes. "int8" rounds each array of floats to 255 levels.
        `version` is for weights that were loaded, and still expect older features."""
        body = srsly.msgpack_dumps(
            {
                "kind": self.kind,
                "version": version or self.version,
                "meta": dict(meta or {}),
                "arrays": {name: _pack(array, precision) for name, array in arrays.items()},
            }
        )
        return _SIGNATURE + _checksum(body) + body

    def load(self, data: bytes, build: Callable[[Weights], T]) -> T:
        """What `build` makes of the weights. If they do not fit it, they count as damaged."""
        try:
            return build(self._parse(data))
        except SummarizerError:
            raise
        except _DAMAGE as error:
            raise SummarizerError(f"The {self.kind} weights are damaged. {self.remedy}") from error

    def read(self, path: str | Path | None = None) -> bytes:
        """The bytes of a weights file, or of `shipped/KIND.bin`, which comes with the package."""
        file = Path(path) if path else files(__package__) / "shipped" / f"{self.kind}.bin"
        try:
            return file.read_bytes()
        except OSError as error:
            raise SummarizerError(
                f"Cannot read the {self.kind} weights at {file}: {error.strerror}. "
                "Correct the path, or leave it out to use the shipped weights."
            ) from None

    def _parse(self, data: bytes) -> Weights:
        if not data.startswith(_SIGNATURE):
            from ..legacy.weights import read_weights

            return Weights(1, *read_weights(self.kind, data))
        start = len(_SIGNATURE) + _CHECKSUM_SIZE
        if data[len(_SIGNATURE) : start] != _checksum(data[start:]):
            raise ValueError("wrong checksum")
        saved = srsly.msgpack_loads(data[start:])
        if saved["kind"] != self.kind:
            raise SummarizerError(
                f"These are {saved['kind']} weights, not {self.kind} weights. Check the path."
            )
        if saved["version"] > self.version:
            raise SummarizerError(f"These {self.kind} weights need a newer spacy-summ. Upgrade it.")
        arrays = {name: _unpack(**packed) for name, packed in saved["arrays"].items()}
        return Weights(saved["version"], arrays, saved["meta"])


def network_arrays(*networks: Model) -> dict[str, np.ndarray]:
    """The parameters of these networks, named "0.W", "0.b", "1.W" and so on, depth first."""
    return {
        f"{i}.{name}": layer.ops.to_numpy(layer.get_param(name))
        for i, layer in enumerate(_weighted_layers(networks))
        for name in layer.param_names
    }


def fill_network(arrays: Arrays, *networks: Model) -> None:
    """Undo `network_arrays`; the networks need no `initialize`. Sizes left unset are taken from
    the arrays, and one that differs raises ValueError. Arrays of other names are ignored."""
    layers = _weighted_layers(networks)
    if any(name.startswith(f"{len(layers)}.") for name in arrays):
        raise ValueError("more layers than the network has")
    for i, layer in enumerate(layers):
        for name in layer.param_names:
            array: Any = np.array(arrays[f"{i}.{name}"], dtype="float32")
            dimensions = _DIMENSIONS.get(name, ())
            for dimension, size in zip(dimensions, array.shape):
                if len(dimensions) == array.ndim and dimension in layer.dim_names:
                    layer.set_dim(dimension, size)
            layer.set_param(name, layer.ops.xp.asarray(array))


def _weighted_layers(networks: Iterable[Model]) -> list[Model]:
    return [node for root in networks for node in root.walk(order="dfs_pre") if node.param_names]


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_SIZE, "little")


def _pack(array: np.ndarray, precision: Precision) -> dict[str, Any]:
    array, step = np.asarray(array), None
    if array.dtype.kind == "f" and precision == "float16":
        array, step = array.astype("float16"), 1.0
    elif array.dtype.kind == "f" and precision == "int8":
        step = float(np.abs(array).max(initial=0)) / 127 or 1.0
        array = np.round(array / step).astype("int8")
    return {"dtype": array.dtype.str, "shape": array.shape, "data": array.tobytes(), "step": step}


def _unpack(dtype: str, shape: list[int], data: bytes, step: float | None) -> np.ndarray:
    array = np.frombuffer(data, dtype).reshape(shape)
    return array.copy() if step is None else array.astype("float32") * np.float32(step)
