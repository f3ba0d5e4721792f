"""A parser as bytes, and the one that ships with the package."""

import zlib
from functools import cache
from importlib.resources import files

import numpy as np
import srsly
from thinc.api import Model

from ...errors import SummarizerError
from .network import build_network
from .parser import DiscourseParser

FILE_NAME = "discourse.bin"

_FORMAT_VERSION = 1


def untrained_parser(sizes: dict[str, int], labels: list[str]) -> DiscourseParser:
    model = build_network(**sizes)
    model.get_ref("output").set_dim("nO", 1 + len(labels))
    return DiscourseParser(model.initialize(), labels)


def dump_parser(parser: DiscourseParser, compact: bool = False) -> bytes:
    """`compact` rounds each array to 255 levels, for a quarter of the size."""
    arrays = [np.asarray(node.get_param(name)) for node, name in _parameters(parser.model)]
    steps = [float(np.abs(array).max()) / 127 or 1.0 if compact else 1.0 for array in arrays]
    if compact:
        arrays = [np.round(array / step).astype("int8") for array, step in zip(arrays, steps)]
    saved = {"sizes": parser.model.attrs["sizes"], "labels": list(parser.labels)}
    saved |= {"version": _FORMAT_VERSION, "arrays": arrays, "steps": steps}
    return zlib.compress(srsly.msgpack_dumps(saved))


def load_parser(data: bytes) -> DiscourseParser:
    try:
        saved = srsly.msgpack_loads(zlib.decompress(data))
        if saved["version"] > _FORMAT_VERSION:
            raise SummarizerError("These discourse weights need a newer spacy-summ. Upgrade it.")
        model = build_network(**saved["sizes"])
        model.get_ref("output").set_dim("nO", 1 + len(saved["labels"]))
        values = zip(_parameters(model), saved["arrays"], saved["steps"], strict=True)
        for (node, name), array, step in values:
            node.set_param(name, array.astype("float32") * np.float32(step))
    except SummarizerError:
        raise
    except (zlib.error, ValueError, TypeError, KeyError) as error:
        raise SummarizerError("The discourse weights are damaged. Train them again.") from error
    return DiscourseParser(model, list(saved["labels"]))


def shipped_weights() -> bytes:
    return (files("spacy_summ.models") / "shipped" / FILE_NAME).read_bytes()


@cache
def shipped_parser() -> DiscourseParser:
    return load_parser(shipped_weights())


def _parameters(model: Model) -> list[tuple[Model, str]]:
    return [(node, name) for node in model.walk() for name in node.param_names]
