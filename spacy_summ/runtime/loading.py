"""Pipelines from a model's name or a config, with faults named in one line."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
from spacy.language import DEFAULT_CONFIG, Language

from ..errors import SummarizerError

Overrides = Iterable[tuple[str, str]]


def load_model(name: str, overrides: Overrides) -> Language:
    try:
        _check_nlp_keys(spacy.util.dot_to_dict(_values(overrides)))
        return spacy.load(name, config=_values(overrides))
    except Exception as error:  # a folder may hold anything
        if f"[E050] Can't find model '{name}'" in str(error):
            raise _not_installed(name) from None
        raise SummarizerError(f"Cannot load the pipeline {name}: {_cause(error)}") from None


def load_config(name: str, text: str, overrides: Overrides) -> Language:
    """The pipeline that `spacy assemble` would save."""
    try:
        config = spacy.util.load_config_from_str(text, _values(overrides), interpolate=False)
        sourced = spacy.util.get_sourced_components(config.interpolate())
        for source in (component["source"] for component in sourced.values()):
            if not (spacy.util.is_package(source) or Path(source).exists() or ":" in source):
                raise _not_installed(source)
        _check_nlp_keys(config)
        nlp = spacy.util.load_model_from_config(config, auto_fill=True)
        with nlp.select_pipes(disable=[name for name in sourced if name in nlp.pipe_names]):
            nlp.initialize()
        return nlp
    except Exception as error:  # configparser, confection and spaCy each have their own
        raise SummarizerError(f"Cannot use the config {name}: {_cause(error)}") from None


def load_code(path: str) -> None:
    try:
        spacy.util.import_file("python_code", path)
    except Exception as error:
        raise SummarizerError(f"Cannot import {path}: {type(error).__name__}: {error}") from None


def _check_nlp_keys(config: dict[str, Any]) -> None:
    """spaCy names a wrong key in a component, but passes over one in [nlp]."""
    for key in sorted(config.get("nlp", {}).keys() - DEFAULT_CONFIG["nlp"].keys()):
        raise SummarizerError(f"[nlp] has no setting {key!r}. Correct it or leave it out.")


def _values(overrides: Overrides) -> dict[str, Any]:
    """As spaCy reads them: JSON, or else a string."""
    values = {}
    for key, text in overrides:
        try:
            values[key] = json.loads(text)
        except ValueError:
            values[key] = text
    return values


def _cause(error: Exception) -> str:
    # A validation error ends with a dump of the whole section.
    lines = (line for line in str(error).splitlines() if not line.startswith("{"))
    return " ".join(" ".join(lines).split()) or type(error).__name__


def _not_installed(name: str) -> SummarizerError:
    return SummarizerError(
        f"No spaCy pipeline {name!r} is installed, and it is not a folder. "
        f"Try: python -m spacy download {name}"
    )
