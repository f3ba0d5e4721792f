"""The processes behind the service, and the requests that wait for them.

Threads would not do: work in one cannot be ended, the tokenizer holds the interpreter's lock for
as long as a text takes, and a memory zone belongs to the whole pipeline.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from ..processes import ProcessWorker
from ..setup import Setup
from ..workers import Died, Fault, Reply, one_line
from .jobs import Description, ServiceWorker

WAITING_A_WORKER = 64
LEAST_PATIENCE = 60
"""Seconds, for a free worker or for a pipeline to load, however short `--timeout` is."""
ABANDONED_SECONDS = 1
"""Work whose client has left gets so long to end, since loading a new worker takes longer."""
LONGEST_PAUSE = 8


class Unavailable(Exception):
    """The request may succeed later."""


class TimedOut(Exception):
    """The work took longer than it may."""


@dataclass(eq=False)
class _Request:
    job: Any
    answer: asyncio.Future[Reply | Exception] = field(default_factory=asyncio.Future)
    has_begun: bool = False

    def end(self, outcome: Reply | Exception) -> None:
        if not self.answer.done():
            self.answer.set_result(outcome)


class Pool:
    description: Description

    def __init__(self, setup: Setup, size: int, timeout: float) -> None:
        self._setup, self._size = setup, size
        self._timeout = timeout or None
        self._patience = self._timeout and max(self._timeout, LEAST_PATIENCE)
        self._workers: list[ProcessWorker] = []
        self._waiting: deque[_Request] = deque()
        self._in_hand = 0
        self._changed = asyncio.Event()
        self._faults: dict[int, str] = {}

    def __enter__(self) -> "Pool":
        """Load the pipelines now, so that a bad setting stops the service from starting."""
        try:
            for _ in range(self._size):
                self._workers.append(ProcessWorker(ServiceWorker, self._setup))
            for worker in self._workers:
                worker.loaded.result().result()
            self.description = self._workers[0].submit(None).result().result()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: Any) -> None:
        while self._workers:
            self._workers.pop().stop()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        keepers = [asyncio.create_task(self._keep(n)) for n in range(len(self._workers))]
        try:
            yield
        finally:
            for keeper in keepers:
                keeper.cancel()
            await asyncio.wait(keepers)
            self.__exit__()  # uvicorn raises SIGTERM again, so no later clean-up would run

    @property
    def fault(self) -> str | None:
        """Why no worker can load, if none can."""
        if len(self._faults) < self._size:
            return None
        return f"No worker can load the pipeline: {self._faults[0]}"

    async def do(self, job: Any) -> bytes:
        """The job's result. Cancel this to end the work."""
        if self.fault:
            raise Unavailable(self.fault)
        if self._in_hand >= WAITING_A_WORKER * self._size:
            raise Unavailable("Too many requests are waiting. Try again shortly.")
        self._in_hand += 1
        try:
            # Its worker may have been killed for another reason; if not, the next one dies too.
            for join in (self._waiting.append, self._waiting.appendleft):
                request = _Request(job)
                join(request)
                with suppress(Died):
                    return await self._answer(request)
            raise Unavailable("A worker died, perhaps for lack of memory. Try a shorter text.")
        finally:
            self._in_hand -= 1

    async def _answer(self, request: _Request) -> bytes:
        self._changed.set()
        try:
            await asyncio.wait([request.answer], timeout=self._patience)
            if not request.has_begun:
                request.end(Unavailable("No worker came free in time. Try again later."))
            outcome = await request.answer
        finally:
            request.answer.cancel()
            if not request.has_begun:
                self._waiting.remove(request)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome.result()

    async def _keep(self, place: int) -> None:
        """Have a worker in this place for as long as the service runs."""
        while True:
            await self._feed(self._workers[place])
            pause = 0.5
            while fault := await self._replace(place):
                self._faults[place] = fault
                for request in self._waiting if self.fault else ():
                    request.end(Unavailable(self.fault))
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
            self._faults.pop(place, None)

    async def _replace(self, place: int) -> str | None:
        """Start another worker there. Gives the reason if it cannot load."""
        old = self._workers[place]
        try:
            old.kill()
            await asyncio.wrap_future(old.ended)
            self._workers[place] = new = ProcessWorker(ServiceWorker, self._setup)
            old.stop()
            error = (await asyncio.wait_for(asyncio.wrap_future(new.loaded), self._patience)).error
        except TimeoutError:
            return "Loading it takes too long."
        except Exception as failure:  # such as no more processes, or no memory for one
            return one_line(failure)
        return str(error) if error else None

    async def _feed(self, worker: ProcessWorker) -> None:
        """Give the worker requests, until it dies, its work must be ended, or anything fails."""
        request = None
        try:
            ended = asyncio.wrap_future(worker.ended)
            ended.add_done_callback(lambda _: self._changed.set())
            while not ended.done():
                request = next((r for r in self._waiting if not r.answer.done()), None)
                if request is None:
                    self._changed.clear()
                    await self._changed.wait()
                elif not await self._run(worker, request):
                    return
        except Exception as error:
            if request:
                request.end(Fault(f"The service failed on this request: {one_line(error)}"))

    async def _run(self, worker: ProcessWorker, request: _Request) -> bool:
        """Whether the worker can go on afterwards."""
        self._waiting.remove(request)
        request.has_begun = True
        work = asyncio.wrap_future(worker.submit(request.job))
        either: list[asyncio.Future[Any]] = [work, request.answer]
        await asyncio.wait(either, timeout=self._timeout, return_when=asyncio.FIRST_COMPLETED)
        if request.answer.cancelled():
            await asyncio.wait([work], timeout=ABANDONED_SECONDS)
        if work.done():
            request.end(work.result())
            return not isinstance(work.result().error, Died)
        request.end(
            TimedOut(
                f"The work was ended after {self._timeout:g} seconds. Send less text, or "
                "raise the service's --timeout."
            )
        )
        return False
