"""A config's check that the `transformers` extra is installed."""

from collections.abc import Callable
from importlib.util import find_spec

from spacy.util import registry

from ..errors import missing_extra


@registry.callbacks("spacy_summ.RequireTransformers.v1")
def make_check() -> Callable[[type], type]:
    if find_spec("spacy_transformers") is None:
        raise missing_extra("This config", "transformers")
    return lambda language: language
