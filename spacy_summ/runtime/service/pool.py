"""The processes behind the service, and the requests that wait for them.

Threads would not do: work in one cannot be ended, the tokenizer holds the interpreter's lock for
as long as a text takes, and a memory zone belongs to the whole pipeline.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from fastapi import HTTPException

from ..setup import Setup
from ..workers import Died, ProcessWorker, one_line
from .jobs import Description, ServiceWorker

WAITING_A_WORKER = 64
LEAST_PATIENCE = 60
"""Seconds, for a free worker or for a pipeline to load, however short `--timeout` is."""
ABANDONED_SECONDS = 1
"""Work whose client has left gets so long to end, since loading a new worker takes longer."""
LONGEST_PAUSE = 8


class Pool:
    """A request takes a worker from a queue, and kills it to end its work. For each place in the
    pool, a task replaces the worker whenever it ends."""

    description: Description

    def __init__(self, setup: Setup, size: int, timeout: float) -> None:
        self._setup, self._size = setup, size
        self._timeout = timeout or None
        self._patience = self._timeout and max(self._timeout, LEAST_PATIENCE)
        self._workers: list[ProcessWorker] = []
        self._free: asyncio.Queue[ProcessWorker] = asyncio.Queue()
        self._requests = 0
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
        keepers = [asyncio.create_task(self._keep(place)) for place in range(self._size)]
        try:
            yield
        finally:
            for keeper in keepers:
                keeper.cancel()
            await asyncio.wait(keepers)
            self.__exit__()  # uvicorn raises SIGTERM again, so no later clean-up would run

    def check_health(self) -> None:
        if len(self._faults) == self._size:
            raise HTTPException(503, f"No worker can load the pipeline: {self._faults[0]}")

    async def do(self, job: Any) -> bytes:
        """The job's result. Cancel this to end the work."""
        self.check_health()
        if self._requests >= WAITING_A_WORKER * self._size:
            raise HTTPException(503, "Too many requests are waiting. Try again shortly.")
        self._requests += 1
        try:
            # Its worker may have been killed for another reason; if not, the next one dies too.
            for _ in range(2):
                with suppress(Died):
                    return await self._run(await self._free_worker(), job)
        finally:
            self._requests -= 1
        raise HTTPException(503, "A worker died, perhaps for lack of memory. Try a shorter text.")

    async def _free_worker(self) -> ProcessWorker:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._patience):
                while not (worker := await self._free.get()).is_alive:
                    if len(self._faults) == self._size:
                        self._free.put_nowait(worker)  # to wake the next request too
                        self.check_health()
                return worker
        raise HTTPException(503, "No worker came free in time. Try again later.")

    async def _run(self, worker: ProcessWorker, job: Any) -> bytes:
        def end_work() -> None:
            if not work.done():
                worker.kill()

        def release(_: object) -> None:
            if worker.is_alive:  # a request that drew a dead one would lose its turn
                self._free.put_nowait(worker)

        work = asyncio.wrap_future(worker.submit(job))
        work.add_done_callback(release)
        try:
            await asyncio.wait([work], timeout=self._timeout)
        except asyncio.CancelledError:
            work.get_loop().call_later(ABANDONED_SECONDS, end_work)
            raise
        if work.done():
            return work.result().result()
        end_work()
        raise HTTPException(
            504,
            f"The work was ended after {self._timeout:g} seconds. Send less text, or raise the "
            "service's --timeout.",
        )

    async def _keep(self, place: int) -> None:
        while True:
            self._free.put_nowait(self._workers[place])
            await asyncio.wrap_future(self._workers[place].ended)
            pause = 0.5
            while fault := await self._replace(place):
                if place not in self._faults:  # waiting requests may now have to give up
                    self._free.put_nowait(self._workers[place])
                self._faults[place] = fault
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)
            self._faults.pop(place, None)

    async def _replace(self, place: int) -> str | None:
        """Start another worker there. Gives the reason if it cannot load."""
        try:
            await asyncio.wrap_future((old := self._workers[place]).ended)
            self._workers[place] = new = ProcessWorker(ServiceWorker, self._setup)
            old.stop()
            (await asyncio.wait_for(asyncio.wrap_future(new.loaded), self._patience)).result()
        except Exception as error:  # also no more processes, or no memory for one
            self._workers[place].kill()
            return "Loading takes too long." if isinstance(error, TimeoutError) else one_line(error)
        return None
