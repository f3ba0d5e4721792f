"""A worker in a process of its own.

Not a `ProcessPoolExecutor`: that cannot end one job, and fails them all when one process dies.
"""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from .setup import Setup
from .workers import Died, Reply, Work

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")

_DEATH = Reply(error=Died("A worker process died, perhaps for lack of memory."))


def use_one_thread() -> None:
    """Call before numpy loads. With a process on each core, its threads only get in the way."""
    for name in THREAD_VARIABLES:
        os.environ.setdefault(name, "1")


class ProcessWorker:
    """Takes one job at a time, once it has loaded."""

    def __init__(self, work: Work, setup: Setup) -> None:
        # Not fork: it is unsafe beside a server's threads, and absent on Windows.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(target=_serve, args=(theirs, work, setup))
            self._process.start()
        self._talker, self._watcher = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self.loaded = self._talker.submit(self._exchange)
        self.ended = self._watcher.submit(self._watch)

    def submit(self, job: Any) -> Future[Reply]:
        return self._talker.submit(self._exchange, job)

    def kill(self) -> None:
        self._process.kill()

    def stop(self) -> None:
        """At once, rather than wait for work that nobody will read."""
        self._process.kill()
        self._process.join()
        self._talker.submit(self._pipe.close)
        self._talker.shutdown()
        self._watcher.shutdown()

    def _exchange(self, *jobs: Any) -> Reply:
        try:
            for job in jobs:
                self._pipe.send(job)
            return self._pipe.recv()
        except (EOFError, OSError):
            return _DEATH

    def _watch(self) -> Reply:
        wait([self._process.sentinel])
        return _DEATH


def _serve(pipe: Connection, work: Work, setup: Setup) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_die_with_parent, daemon=True).start()
    loaded = Reply.of(work, setup)
    with suppress(EOFError, OSError):  # the parent is gone
        pipe.send(loaded._replace(value=None))
        while True:
            pipe.send(Reply.of(loaded.value, pipe.recv()))


def _die_with_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)
