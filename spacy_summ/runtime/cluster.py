"""Workers as Ray actors."""

import logging
import os
import secrets
import site
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from ..errors import SummarizerError
from .setup import Setup
from .workers import Reply, Work, spread

RETRIES = 3


@contextmanager
def loopback_environment() -> Iterator[None]:
    """The settings under which a Ray that starts here contacts nothing beyond this machine."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # Without this file Ray asks the clouds' metadata addresses, even with usage stats off.
        Path(home, "ray_bootstrap_config.yaml").write_bytes(b"{}\n")
        settings = {
            "HOME": home,
            "PYTHONUSERBASE": site.getuserbase(),  # it would move with HOME
            "RAY_AUTH_TOKEN": secrets.token_hex(),  # else Ray would keep one in HOME
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:0/",  # nothing can listen on port 0
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # its address is loopback, with no probe
        }
        if os.name == "nt":
            settings["USERPROFILE"] = home
        before = {name: os.environ.get(name) for name in settings}
        _set_variables(settings)
        try:
            yield
        finally:
            _set_variables(before)


def spread_on_ray(
    work: Work, setup: Setup, processes: int | None, jobs: Iterable[Any], in_order: bool
) -> Iterator[Any]:
    address = os.environ.get("RAY_ADDRESS") or "local"
    # The actors of a local Ray get the real home back, where models keep their caches.
    home = {n: os.environ.get(n) for n in ("HOME", "USERPROFILE") if address == "local"}
    with _connected(address, processes) as ray:
        actor = ray.remote(num_cpus=1, max_restarts=-1, max_task_retries=RETRIES)(_Actor)

        def start() -> _RayWorker:
            return _RayWorker(actor.remote(work, setup, os.getcwd(), home))

        most = processes or max(1, int(ray.cluster_resources().get("CPU", 1)))
        try:
            yield from spread(start, most, jobs, in_order)
        except ray.exceptions.RayError as error:
            raise SummarizerError(
                f"Ray failed: {str(error).strip()[-300:]} Check that every node has this version "
                "of spacy-summ, and run the same command to resume."
            ) from None


@contextmanager
def _connected(address: str, cpus: int | None) -> Iterator[Any]:
    with ExitStack() as stack:
        options: dict[str, Any] = {}
        if address == "local":
            stack.enter_context(loopback_environment())  # before the import, which reads it
            options = {"num_cpus": cpus, "include_dashboard": False}
        os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # it logs to our standard error
        import ray

        stack.callback(ray.shutdown)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
        except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            raise SummarizerError(f"Cannot use Ray at {address!r}: {error}") from None
        yield ray


def _set_variables(values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


class _RayWorker:
    def __init__(self, actor: Any) -> None:
        self._actor = actor
        self.loaded: Future[Reply] = actor.loaded.remote().future()
        self.ended: Future[Reply] = Future()  # never: Ray starts it again, with its job

    def submit(self, job: Any) -> Future[Reply]:
        return self._actor.do.remote(job).future()

    def stop(self) -> None:
        import ray

        ray.kill(self._actor)


class _Actor:
    def __init__(
        self, work: Work, setup: Setup, folder: str, home: Mapping[str, str | None]
    ) -> None:
        _set_variables(home)
        with suppress(OSError):  # only relative paths need the driver's folder
            os.chdir(folder)
        self._loaded = Reply.of(work, setup)

    def loaded(self) -> Reply:
        return self._loaded._replace(value=None)

    def do(self, job: Any) -> Reply:
        return self.loaded() if self._loaded.error else Reply.of(self._loaded.value, job)
