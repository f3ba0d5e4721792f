"""Spread jobs over workers that each hold one pipeline, wherever they run."""

import multiprocessing
import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from multiprocessing import connection
from typing import Any, NamedTuple, Protocol

from ..errors import SummarizerError
from .setup import Setup

RESULTS_AHEAD = 8  # for each worker, so that one slow job does not idle the others

Work = Callable[[Setup], Callable[[Any], Any]]
"""Loads a pipeline, and gives the function that does a job."""


class Fault(SummarizerError):
    """Work failed for a reason that is not its input's."""


class Died(Fault):
    """The worker is gone."""


class Reply(NamedTuple):
    """What a call gave, as data that can go to another process."""

    value: Any = None
    error: SummarizerError | None = None
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, function: Callable[[Any], Any], argument: Any) -> "Reply":
        try:
            with noting() as notes:
                value = function(argument)
        except SummarizerError as error:
            return cls(error=error)
        except Exception as error:  # a user's own component may raise anything
            return cls(error=Fault(one_line(error)))
        return cls(value, None, tuple(notes))

    def result(self) -> Any:
        """As if the call had been made here."""
        for note in self.notes:
            warnings.warn(note, stacklevel=2)
        if self.error:
            raise self.error
        return self.value


_DEATH = Reply(error=Died("A worker process died, perhaps for lack of memory."))


class Worker(Protocol):
    loaded: Future[Reply]
    ended: Future[Reply]

    def submit(self, job: Any) -> Future[Reply]: ...

    def stop(self) -> None: ...


class ProcessWorker:
    """A process that takes one job at a time, once it has loaded.

    Not a `ProcessPoolExecutor`: that cannot end one job, and fails them all when one process dies.
    """

    def __init__(self, work: Work, setup: Setup) -> None:
        # Not fork: it is unsafe beside a server's threads, and absent on Windows.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(target=_serve, args=(theirs, work, setup))
            self._process.start()
        self.is_alive = True
        self._talker, self._watcher = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self.loaded = self._talker.submit(self._exchange)
        self.ended = self._watcher.submit(self._watch)

    def submit(self, job: Any) -> Future[Reply]:
        return self._talker.submit(self._exchange, job)

    def kill(self) -> None:
        self.is_alive = False
        self._process.kill()

    def stop(self) -> None:
        """At once, rather than wait for work that nobody will read."""
        self.kill()
        self._process.join()
        self._talker.submit(self._pipe.close)
        self._talker.shutdown()
        self._watcher.shutdown()

    def _exchange(self, *jobs: Any) -> Reply:
        try:
            for job in jobs:
                self._pipe.send(job)
            return self._pipe.recv()
        except Exception as error:  # the pipe has closed, or is in an unknown state
            self.kill()
            has_died = isinstance(error, EOFError | OSError)
            return _DEATH if has_died else Reply(error=Fault(one_line(error)))

    def _watch(self) -> Reply:
        connection.wait([self._process.sentinel])
        self.is_alive = False
        return _DEATH


def _serve(pipe: connection.Connection, work: Work, setup: Setup) -> None:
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


def use_one_thread() -> None:
    """Call before numpy loads. With a process on each core, its threads only get in the way."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")


def spread(
    start: Callable[[], Worker], most: int, jobs: Iterable[Any], in_order: bool = True
) -> Iterator[Any]:
    """The result of each job. Reads `jobs` only as fast as the workers take them."""
    rest = iter(jobs)
    todo = deque(islice(rest, most))
    with ExitStack() as stack:
        busy: dict[Future[Reply], Worker] = {}
        for _ in todo:
            worker = start()
            stack.callback(worker.stop)
            busy[worker.loaded] = worker
        endings = [worker.ended for worker in busy.values()]
        idle: list[Worker] = []
        unread: deque[Future[Reply]] = deque()
        while todo or unread:
            while todo and idle and len(unread) < RESULTS_AHEAD * most:
                unread.append(idle[-1].submit(todo.popleft()))
                busy[unread[-1]] = idle.pop()
                todo.extend(islice(rest, 1))
            ready = next(
                (f for f in islice(unread, 1 if in_order else None) if f not in busy), None
            )
            if ready:
                unread.remove(ready)
                yield ready.result().result()
            # Windows does not see Ctrl-C during a wait without a limit.
            for future in wait([*busy, *endings], 0 if ready else 1, FIRST_COMPLETED).done:
                if future not in unread:
                    future.result().result()
                idle.append(busy.pop(future))


@contextmanager
def noting() -> Iterator[list[str]]:
    """Gathers the warnings that are meant for the user, each once."""
    notes: list[str] = []

    def note(message: Warning | str, category: type[Warning], *_: Any) -> None:
        if issubclass(category, UserWarning) and str(message) not in notes:
            notes.append(str(message))

    with warnings.catch_warnings():
        warnings.showwarning = note  # type: ignore[assignment]
        yield notes


def one_line(error: Exception) -> str:
    message = " ".join(str(error).split())
    return message if isinstance(error, SummarizerError) else f"{type(error).__name__}: {message}"
