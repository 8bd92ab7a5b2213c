"""Shares one connection among its owner, our threads, the garbage collector and Ctrl-C."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from queue import SimpleQueue
from typing import Any
from weakref import WeakKeyDictionary

from seqmine_sql.engines.base import ResourceError

# Whether this is a moment that the caller did not choose: the collector's, or a debugger's call of repr().
# They may be in the middle of a query of their own, and we in the middle of a turn.
UNASKED = ContextVar("unasked", default=False)


class Turns:
    """A connection holds one result at a time, so a statement and its fetch must not be parted.

    `litter` is what runs have let go of, and waits here for a moment at which it can be dropped.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.litter: deque[Any] = deque()

    @contextmanager
    def take(self, tidy: Callable[[], None]) -> Iterator[None]:
        if not self._lock.acquire(blocking=not UNASKED.get()):
            raise ResourceError("The connection is busy.")
        try:
            yield
        finally:
            self._lock.release()
        if not UNASKED.get():
            self.if_free(tidy)

    def if_free(self, tidy: Callable[[], None]) -> None:
        """Drop the litter now, or else leave it to the end of the present turn."""
        tried: set[Any] = set()  # another thread may add more meanwhile, and leave that to us
        while not tried.issuperset(waiting := self.litter.copy()) and self._lock.acquire(blocking=False):
            try:
                tried.update(waiting)
                tidy()
            finally:
                self._lock.release()


_TURNS: WeakKeyDictionary[object, Turns] = WeakKeyDictionary()


def turns_on(con: object) -> Turns:
    return _TURNS.setdefault(con, Turns())


@cache
def _worker(process: int) -> SimpleQueue[Callable[[], None]]:
    """One thread for all statements, as starting one costs as much as a small query. A fork gets its own."""
    jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def serve() -> None:
        while True:
            jobs.get()()

    threading.Thread(target=serve, name="seqmine", daemon=True).start()
    return jobs


def interruptible[Value](work: Callable[[], Value], stop: Callable[[], None]) -> Value:
    """DuckDB can ignore Ctrl-C until a query ends, so the main thread waits while another one runs it."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    outcome: dict[str, Any] = {}
    done = threading.Lock()
    done.acquire()

    def job() -> None:
        try:
            outcome["started"] = True
            outcome["value"] = None if "cancelled" in outcome else work()
        except BaseException as error:
            outcome["error"] = error
        outcome["finished"] = True
        done.release()

    try:
        _worker(os.getpid()).put(job)
        while not done.acquire(timeout=0.1):
            pass
    except BaseException:
        outcome["cancelled"] = True
        while "started" in outcome and "finished" not in outcome:
            with suppress(KeyboardInterrupt):
                stop()  # again and again: a stop just before the query starts is lost
                done.acquire(timeout=0.05)
        raise
    if "error" in outcome:
        raise outcome.pop("error")
    value: Value = outcome["value"]
    return value
