"""The processes behind the service.

Threads would not do: the tokenizer holds the interpreter's lock for as long as a text takes, and
a memory zone belongs to the whole pipeline.
"""

import asyncio
import json
from argparse import Namespace
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from typing import Any

from ...errors import SummarizerError
from ...readers.tasks import Task
from ..processes import start_pool, stop_pool, work

WAITING_A_WORKER = 64


class Unavailable(Exception):
    """The request may succeed later."""


class Workers:
    def __init__(self, args: Namespace) -> None:
        self._args = args
        self._waiting = 0
        self._pool = start_pool(_Worker, args, args.workers)

    def __enter__(self) -> "Workers":
        """Load the pipelines now, so that a bad setting stops the service from starting."""
        try:
            for loading in [self._pool.submit(work, None) for _ in range(self._args.workers)]:
                loading.result()
        except BaseException as error:
            self.stop()
            if isinstance(error, BrokenProcessPool):
                raise SummarizerError("A worker died while it loaded the pipeline.") from None
            raise
        return self

    def __exit__(self, *_: Any) -> None:
        self.stop()

    def stop(self) -> None:
        stop_pool(self._pool)

    async def summarize(self, task: Task) -> bytes:
        if self._waiting >= WAITING_A_WORKER * self._args.workers:
            raise Unavailable("Too many requests are waiting. Try again shortly.")
        self._waiting += 1
        try:
            # A death fails all that wait, so each gets a second try; the cause fails again.
            for _ in range(2):
                pool = self._pool
                try:
                    return await asyncio.wrap_future(pool.submit(work, task))
                except BrokenProcessPool:
                    if pool is self._pool:
                        pool.shutdown(wait=False)
                        self._pool = start_pool(_Worker, self._args, self._args.workers)
            raise Unavailable("A worker died, perhaps for lack of memory. Try a shorter text.")
        finally:
            self._waiting -= 1


class _Worker:
    def __init__(self, args: Namespace) -> None:
        from ..engine import Engine

        self.engine = Engine(args)
        self.engine.make_flags_defaults()

    def __call__(self, task: Task | None) -> bytes:
        from ...methods.registry import METHODS, find_method

        if task is None:
            self.engine.summarize({"documents": ["This loads the weights. It also checks them."]})
            return b""
        settings = self.engine.settings_for(task)
        if (method := task.get("method")) is not None:
            # Only ours: any other name would let a client call into spaCy's registry.
            if method not in METHODS:
                raise SummarizerError(
                    f"Unknown method {method!r}. Choose from: {', '.join(METHODS)}."
                )
            settings = replace(settings, method=find_method(method))
        if task.get("solver") is not None:
            settings = replace(settings, solver=task["solver"])
        record = {"id": task.get("id"), **self.engine.summarize(task, settings).to_dict()}
        return json.dumps(record, ensure_ascii=False).encode("utf-8", "replace")
