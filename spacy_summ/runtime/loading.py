"""Pipelines from a model's name or a config, with faults named in one line."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import spacy
from spacy.language import DEFAULT_CONFIG, Language

from ..engine.settings import Settings
from ..errors import SummarizerError
from ..pipeline.summarizer import Summarizer
from .setup import PipelineSource


def load_pipeline(source: PipelineSource) -> tuple[Language | None, Settings | None]:
    """The pipeline that annotates, and the settings of the summarizer that was in it."""
    overrides = {key: _value(text) for key, text in source.overrides}
    if overrides and not (source.config or source.model):
        raise SummarizerError(f"--{next(iter(overrides))} has nothing to override. Give --config.")
    model = settings = None
    if source.code:
        with _one_line(f"Cannot import {source.code}", with_type=True):
            spacy.util.import_file("python_code", source.code)
    if source.model:
        _check_installed(source.model)
        with _one_line(f"Cannot load the pipeline {source.model}"):
            model_overrides = {} if source.config else overrides
            _check_nlp_keys(spacy.util.dot_to_dict(model_overrides))
            model = spacy.load(source.model, config=model_overrides)
        settings = _detach_summarizers(model)
    if not source.config:
        return model, settings
    with _one_line(f"Cannot use the config {source.config}"):
        configured = _assemble(source.config_text, overrides)
    if not (settings := _detach_summarizers(configured)):
        raise SummarizerError(f"{source.config} has no 'summarizer' or 'summ_selector'. Add one.")
    if not model:
        return configured, settings
    # The model's own components stand in for those of the same name in the config.
    for name in configured.pipe_names:
        if name not in model.component_names:
            model.add_pipe(name, source=configured)
    return model, settings


def _assemble(text: str, overrides: dict[str, Any]) -> Language:
    """The pipeline that `spacy assemble` would save."""
    config = spacy.util.load_config_from_str(text, overrides, interpolate=False)
    sourced = spacy.util.get_sourced_components(config.interpolate())
    for component in sourced.values():
        _check_installed(component["source"])
    _check_nlp_keys(config)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    with nlp.select_pipes(disable=[name for name in sourced if name in nlp.pipe_names]):
        nlp.initialize()
    return nlp


def _detach_summarizers(nlp: Language) -> Settings | None:
    summarizers = [(name, pipe) for name, pipe in nlp.pipeline if isinstance(pipe, Summarizer)]
    for name, _ in summarizers:
        nlp.disable_pipe(name)
    # Of a short and a long summarizer, the one that sets `doc._.summary` is meant.
    pipes = sorted((pipe for _, pipe in summarizers), key=lambda pipe: pipe.attr == "summary")
    return pipes[-1].settings if pipes else None


def _check_nlp_keys(config: dict[str, Any]) -> None:
    """spaCy names a wrong key in a component, but passes over one in [nlp]."""
    for key in sorted(config.get("nlp", {}).keys() - DEFAULT_CONFIG["nlp"].keys()):
        raise SummarizerError(f"[nlp] has no setting {key!r}. Correct it or leave it out.")


def _check_installed(name: str) -> None:
    if not (spacy.util.is_package(name) or Path(name).exists() or name.startswith("blank:")):
        raise SummarizerError(
            f"No spaCy pipeline {name!r} is installed, and it is not a folder. "
            f"Try: python -m spacy download {name}"
        )


def _value(text: str) -> Any:
    """As spaCy reads an override: JSON, or else a string."""
    with suppress(ValueError):
        return json.loads(text)
    return text


@contextmanager
def _one_line(failure: str, with_type: bool = False) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a user's code, configparser, confection and spaCy raise anything
        # A validation error ends with a dump of the whole section.
        lines = (line for line in str(error).splitlines() if not line.startswith("{"))
        cause = " ".join(" ".join(lines).split())
        cause = f"{type(error).__name__}: {cause}" if with_type or not cause else cause
        raise SummarizerError(f"{failure}: {cause}") from None
