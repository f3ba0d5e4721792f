"""All that a batch's output depends on, but for its input. Where the work runs is no part of it."""

import json
from argparse import Namespace
from importlib import metadata
from pathlib import Path
from typing import Any

from .. import __version__
from .arguments import PATH_FLAGS

_FIRST_RELEASE = "0.1.0"
_FIRST_RELEASE_FLAGS = {
    *("command", "input_format", "text_column", "id_column", "max_chars"),
    *("words", "sentences", "ratio", "chars", "bytes", "method", "solver", "query", "lang"),
    *("replace_pronouns", "model", "config", "config_text", "code", "overrides"),
}


def fingerprint(args: Namespace) -> str:
    return _spelled(__version__, _flags(args))


def first_release_fingerprint(args: Namespace) -> str | None:
    """What version 0.1.0 wrote for these flags, if it had them all."""
    flags = _flags(args)
    if any(flags[name] for name in flags.keys() - _FIRST_RELEASE_FLAGS):
        return None
    return _spelled(_FIRST_RELEASE, {name: flags[name] for name in _FIRST_RELEASE_FLAGS})


def _flags(args: Namespace) -> dict[str, Any]:
    return {k: v for k, v in vars(args).items() if k not in ("tasks", "out", "jobs", "ray")}


def _spelled(version: str, flags: dict[str, Any]) -> str:
    paths = [Path(flags[name]) for name in PATH_FLAGS if flags.get(name)]
    files = sorted(f for path in paths for f in (path, *path.rglob("*")) if f.is_file())
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    model = flags["model"]
    packages = ["spacy", model] if model and not Path(model).exists() else ["spacy"]
    versions = [found.version for name in packages for found in metadata.distributions(name=name)]
    return json.dumps([version, versions, flags, stamps], sort_keys=True)
