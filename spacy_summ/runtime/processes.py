"""Worker processes that each load one pipeline."""

import multiprocessing
import os
import signal
import threading
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from ..errors import SummarizerError
from ..readers.files import read_text

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
CHUNKS_AHEAD = 8  # for each process, so that one slow chunk does not idle the others

WorkerClass = Callable[[Namespace], Callable[[Any], Any]]

_worker: Callable[[Any], Any] | SummarizerError


def with_config_text(args: Namespace) -> Namespace:
    """Read the config once, so that a worker that starts later or elsewhere gets the same."""
    return Namespace(**vars(args), config_text=read_text(args.config) if args.config else None)


def use_one_thread() -> None:
    """Call before numpy loads. With a process on each core, its threads only get in the way."""
    for name in THREAD_VARIABLES:
        os.environ.setdefault(name, "1")


def start_pool(worker_class: WorkerClass, args: Namespace, size: int) -> ProcessPoolExecutor:
    """Give the pool work with `pool.submit(work, job)`."""
    # Not fork: it is unsafe beside a server's threads, and absent on Windows.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(size, context, _start, (worker_class, args))


def work(job: Any) -> Any:
    if isinstance(_worker, SummarizerError):
        raise _worker
    return _worker(job)


def map_in_order(
    worker_class: WorkerClass, args: Namespace, size: int, jobs: Iterable[Any]
) -> Iterator[Any]:
    """Like `Executor.map`, which would read all of `jobs` first."""
    pool = start_pool(worker_class, args, size)
    running: deque[Future] = deque()
    try:
        for job in jobs:
            running.append(pool.submit(work, job))
            while running and (len(running) >= CHUNKS_AHEAD * size or running[0].done()):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenProcessPool:
        raise SummarizerError(
            "A worker process died, perhaps for lack of memory. Run the same command to resume."
        ) from None
    finally:
        stop_pool(pool)


def stop_pool(pool: ProcessPoolExecutor) -> None:
    """Stop at once, rather than wait for work that nobody will read."""
    for process in list((pool._processes or {}).values()):
        process.terminate()
    pool.shutdown(cancel_futures=True)


def _start(worker_class: WorkerClass, args: Namespace) -> None:
    global _worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        _worker = worker_class(args)
    except SummarizerError as error:  # raised here, it would only break the pool
        _worker = error


def _die_with_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)
