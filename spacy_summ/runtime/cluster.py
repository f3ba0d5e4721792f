"""The work of `batch` on Ray Data."""

import logging
import os
import secrets
import site
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any
from unittest.mock import patch

from ..errors import SummarizerError
from ..readers.records import Item
from .work import BatchWorker

# Ray Data cannot pull from a stream on the driver, so the input goes to it a window at a time.
WINDOW_CHUNKS_AN_ACTOR = 1024
WINDOW_BYTES = 1 << 28


@contextmanager
def loopback_environment() -> Iterator[None]:
    """The settings under which a Ray that starts here contacts nothing beyond this machine."""
    with tempfile.TemporaryDirectory() as home:
        # Without this file Ray asks the clouds' metadata addresses, even with usage stats off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}\n")
        settings = {
            "HOME": home,
            "PYTHONUSERBASE": site.getuserbase(),  # it would move with HOME
            "RAY_AUTH_TOKEN": secrets.token_hex(),  # else Ray would keep one in HOME
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:0/",  # nothing can listen on port 0
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # no probe for our own address
        }
        if os.name == "nt":
            settings["USERPROFILE"] = home
        with patch.dict(os.environ, settings):
            yield


def check_installed() -> None:
    if not all(map(find_spec, ("ray", "pyarrow", "pandas"))):
        raise SummarizerError("--ray needs the 'ray' extra. Try: pip install 'spacy-summ[ray]'")


def map_on_ray(args: Namespace, chunks: Iterable[Sequence[Item]]) -> Iterator[bytes]:
    """The output of each chunk, in order."""
    address = os.environ.get("RAY_ADDRESS") or "local"
    # The actors of a local Ray get the real HOME back, where models keep their caches.
    home = os.environ.get("HOME") if address == "local" else None
    paths = {name: getattr(args, name) for name in ("model", "code")}
    absolute = {name: os.path.abspath(p) for name, p in paths.items() if p and os.path.exists(p)}
    args = Namespace(**vars(args) | absolute)
    with _connected(address, args.jobs) as ray:
        from ray.data.exceptions import RayDataUserCodeException

        actors = args.jobs or max(1, int(ray.cluster_resources().get("CPU", 1)))
        rest = iter(chunks)
        try:
            for first in rest:
                blocks = list(_window(chain([first], rest), actors))
                results = ray.data.from_blocks(blocks).map_batches(
                    _Actor,
                    fn_constructor_args=(args, home),
                    compute=ray.data.ActorPoolStrategy(
                        min_size=1, max_size=actors, initial_size=min(actors, len(blocks))
                    ),
                    batch_size=None,
                    batch_format="pyarrow",
                    num_cpus=1,
                )
                del blocks
                for table in results.iter_batches(batch_size=None, batch_format="pyarrow"):
                    for row in table.to_pylist():
                        if row["fault"]:
                            raise SummarizerError(row["fault"])
                        yield row["lines"]
        except (ray.exceptions.RayError, RayDataUserCodeException) as error:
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
            options = {
                "num_cpus": cpus,
                "include_dashboard": False,
                "_node_ip_address": "127.0.0.1",
            }
        os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")  # it logs to our standard error
        import ray
        import ray.data

        stack.callback(ray.shutdown)
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
        except (OSError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            raise SummarizerError(f"Cannot use Ray at {address!r}: {error}") from None
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        yield ray


def _window(chunks: Iterator[Sequence[Item]], actors: int) -> Iterator[Any]:
    import pyarrow

    size = 0
    for count, chunk in enumerate(chunks, 1):
        table = pyarrow.Table.from_pylist([{"items": [item._asdict() for item in chunk]}])
        yield table
        size += table.nbytes
        if size > WINDOW_BYTES or count == WINDOW_CHUNKS_AN_ACTOR * actors:
            return


class _Actor:
    def __init__(self, args: Namespace, home: str | None) -> None:
        if home:
            os.environ["HOME"] = home
        self.fault = ""
        try:
            self.worker = BatchWorker(args)
        except SummarizerError as error:  # raised here, Ray would bury it in a traceback
            self.fault = str(error)

    def __call__(self, table: Any) -> Any:
        import pyarrow

        chunks = ([Item(**item) for item in items] for items in table["items"].to_pylist())
        lines = [b"" if self.fault else self.worker(chunk) for chunk in chunks]
        return pyarrow.table({"lines": lines, "fault": [self.fault] * len(lines)})
