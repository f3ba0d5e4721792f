"""All that a batch's output depends on, but for its input. Where the work runs is no part of it."""

import json
from dataclasses import asdict
from functools import cached_property
from importlib import metadata
from pathlib import Path

from .. import __version__
from .setup import Setup


class Fingerprint:
    def __init__(self, setup: Setup) -> None:
        paths = map(Path, setup.paths())
        files = sorted(f for path in paths for f in (path, *path.rglob("*")) if f.is_file())
        self._stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        model = setup.source.model
        packages = ["spacy", model] if model and not Path(model).exists() else ["spacy"]
        self._versions = [d.version for name in packages for d in metadata.distributions(name=name)]
        self._fields = asdict(setup)
        del self._fields["reading"]["describe_pdf"]  # a function, and always the same
        del self._fields["answers"]
        self._fields["options"].pop("llm_url", None)
        self.current = self._spelled(__version__, self._fields)

    @cached_property
    def earlier(self) -> list[str]:
        """What earlier releases wrote for the same command."""
        from ..legacy.fingerprints import released_flags

        return [self._spelled(*pair) for pair in released_flags(self._fields).items()]

    def _spelled(self, version: str, settings: dict) -> str:
        return json.dumps([version, self._versions, settings, self._stamps], sort_keys=True)
