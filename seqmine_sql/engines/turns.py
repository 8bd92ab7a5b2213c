"""Shares one connection among threads, the garbage collector and Ctrl-C."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from queue import SimpleQueue
from typing import Any
from weakref import WeakKeyDictionary

import duckdb


class Turns:
    """A connection holds one result at a time, so a statement and its fetch must not be parted."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._chores: deque[Callable[[], object]] = deque()

    @contextmanager
    def take(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        finally:
            self._do_chores()

    def when_free(self, chore: Callable[[], object]) -> None:
        """Clean up now, or right after the present turn: the collector may call from within one."""
        self._chores.append(chore)
        self._do_chores()

    def _do_chores(self) -> None:
        while self._chores and self._lock.acquire(blocking=False):
            try:
                # A closed connection or an aborted transaction refuses, and takes its tables with it.
                with suppress(duckdb.Error, IndexError):
                    self._chores.popleft()()
            except RuntimeError as error:  # how DuckDB reports Ctrl-C in the main thread
                raise KeyboardInterrupt from error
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
