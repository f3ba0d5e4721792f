"""All that a process needs in order to summarize as a command was told to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..readers.formats import Reading


@dataclass(frozen=True)
class PipelineSource:
    model: str | None = None
    """A spaCy pipeline's name or folder."""
    config: str | None = None
    """The config's file, for messages."""
    config_text: str = ""
    """Read once, so that a worker that starts later or elsewhere gets the same."""
    code: str | None = None
    """A Python file to import first."""
    overrides: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Setup:
    """Plain data, which loads no spaCy and can go to another process."""

    source: PipelineSource = PipelineSource()
    reading: Reading = Reading()
    options: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Arguments of `Settings`. They win over a task's own, and over the pipeline's."""
    lang: str | None = None
    answers: str | None = None
    """The file that keeps a language model's answers for a later run."""
