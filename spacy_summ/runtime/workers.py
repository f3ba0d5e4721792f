"""Spread jobs over workers that each hold one pipeline, wherever they run."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager
from itertools import islice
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


class Worker(Protocol):
    loaded: Future[Reply]
    ended: Future[Reply]

    def submit(self, job: Any) -> Future[Reply]: ...

    def stop(self) -> None: ...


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
