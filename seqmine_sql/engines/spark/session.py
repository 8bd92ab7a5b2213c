"""A SparkSession, used so that its settings are left as found and Ctrl-C stops our jobs."""

import logging
import os
import re
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from py4j.protocol import Py4JError, Py4JNetworkError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession
lazy from pyspark.sql.connect.client.retries import DefaultPolicy
lazy from pyspark.sql.connect.session import SparkSession as RemoteSession

from seqmine_sql.core.keywords import Options
from seqmine_sql.engines.base import ResourceError
from seqmine_sql.engines.spark import tuning
from seqmine_sql.engines.turns import UNASKED, interruptible, turns_on
from seqmine_sql.errors import InputError, RunError

APPLICATION = "seqmine"
FAILURES = (PySparkException, Py4JError, ConnectionError)

_MASTER = re.compile(
    r"local(-cluster)?(\[[\d*, ]+\])?|yarn|(spark|k8s)://(https?://)?(([\w.-]+|\[[\da-f:]+\])(:\d+)?,?)++(/[\w./-]*)?"
)

_ADVICE = {
    "SparkContext.* (shut down|stopped)|stopped SparkContext|UNAVAILABLE|RETRIES_EXCEEDED|SESSION_CLOSED"
    "|NO_ACTIVE_SESSION|Connection refused": "The connection to Spark was lost. Connect and run again.",
    "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND": "An executor was lost with its part of a work table. "
    "Run again with a work_schema, whose tables outlive executors.",
    "OutOfMemory|Not enough memory|UNABLE_TO_ACQUIRE_MEMORY": "Spark ran out of memory. "
    "Give it more (memory_limit, or spark.executor.memory), or raise the support threshold.",
    "Permission denied|AccessDenied|AccessControlException|INSUFFICIENT_PERMISSIONS|Mkdirs failed"
    "|ParentNotDirectory": "Spark was refused access. "
    "It needs to read the source, and to write in the work_schema and where it saves.",
}


class Session:
    def __init__(self, settings: Options) -> None:
        self.spark: SparkSession = _open(settings) if settings.con is None else settings.con
        if type(self.spark).__name__ != "SparkSession" and not isinstance(self.spark, SparkSession):
            raise InputError(f"con must be a SparkSession, not a {type(self.spark).__name__}.")
        self.remote = type(self.spark).__module__.startswith("pyspark.sql.connect")
        spark: Any = self.spark
        if self._is_stopped():
            raise InputError("The SparkSession is stopped.")
        self._owned = settings.con is None
        self._turns = turns_on(self.spark)
        self._tag = f"seqmine-{os.urandom(4).hex()}"
        # A classic session interrupts only the tags of the calling thread, so its context is asked.
        self._add_tag, self._remove_tag, self._cancel = (
            (spark.addTag, spark.removeTag, spark.interruptTag)
            if self.remote
            else (
                spark.sparkContext.addJobTag,
                spark.sparkContext.removeJobTag,
                spark.sparkContext.cancelJobsWithTag,
            )
        )

    def call[Value](self, work: Callable[[], Value], settings: tuning.Settings | None = None) -> Value:
        """In turn with other runs, under settings that end with it, and with errors explained."""

        def tagged() -> Value:
            conf, wanted = self.spark.conf, settings or {}
            if settings and settings is not tuning.TEXT:
                wanted = self._defaults | settings
            changes = {
                name: value
                for name, value in wanted.items()
                if value != (conf.get(name) if value else conf.get(name, None))
            }
            before = {name: conf.get(name, None) for name in changes}
            self._add_tag(self._tag)
            try:
                self._set(changes)
                return work()
            finally:
                with suppress(*FAILURES):
                    self._remove_tag(self._tag)
                    self._set(before)

        with self._turns.take(self._tidy):
            try:
                if not self._is_stopped():
                    return interruptible(tagged, self._interrupt)
            except Exception as error:
                # A stopped session fails in any way at all.
                if not self._is_stopped():
                    if isinstance(error, FAILURES):
                        raise _explained(error) from None
                    raise
            raise ResourceError("The SparkSession is stopped. Fetch, write or save a result before that.")

    @cached_property
    def _defaults(self) -> tuning.Settings:
        """Listing a session's settings is slow, so it is done once for each answer."""
        conf = self.spark.conf
        return dict.fromkeys(filter(conf.isModifiable, filter(tuning.changes_meaning, conf.getAll)))

    def forget_settings(self) -> None:
        vars(self).pop("_defaults", None)

    def _set(self, settings: tuning.Settings) -> None:
        for name, value in settings.items():
            self.spark.conf.unset(name) if value is None else self.spark.conf.set(name, value)

    def clean_up(self, work: Callable[[], object]) -> None:
        """Now, or right after the present call. A session runs many queries at once, so none is disturbed."""
        self._turns.litter.append(work)
        if not UNASKED.get():
            self._turns.if_free(self._tidy)
            return
        # The collector may have cut into this thread's exchange with Java. Another has a socket of its own.
        aside = threading.Thread(target=self._turns.if_free, args=[self._tidy], daemon=True)
        aside.start()
        aside.join(timeout=10)

    def _tidy(self) -> None:
        while self._turns.litter:
            work = self._turns.litter.popleft()
            if not self._is_stopped():
                with suppress(*FAILURES):
                    work()

    def _is_stopped(self) -> bool:
        spark: Any = self.spark
        return bool(spark.is_stopped if self.remote else spark.sparkContext._jsc is None)

    def close(self) -> None:
        if self.remote and self._owned:
            self.clean_up(self.spark.stop)

    def _interrupt(self) -> None:
        with suppress(*FAILURES):
            self._cancel(self._tag)


def _explained(error: Exception) -> RunError:
    text = _text(error)
    for signs, advice in _ADVICE.items():
        if re.search(signs, text):
            return ResourceError(f"{advice} ({_cause(error)})")
    return RunError(_cause(error))


def _text(error: Exception) -> str:
    with suppress(*FAILURES):  # a Java exception asks the JVM for its text
        if not isinstance(error, Py4JNetworkError):
            return str(error)
    return "Connection refused"


def _cause(error: Exception) -> str:
    """One line, without a password or token. A Java exception's first says only that a call failed."""
    lines = (line.strip(": ") for line in _text(error).splitlines())
    line = next((line for line in lines if line and not line.startswith("An error occurred while")), "")
    return re.sub(r"(?<=://)\S+(?=@)|(?<=token=)[^;\s]+|(?<=\?)\w+=\S+", "...", line)[:600]


def _open(settings: Options) -> Any:
    """A classic session lasts as long as the process: other runs and answers may share it."""
    address = str(settings.db)
    if settings.threads is not None:
        raise InputError("threads is not for Spark. Give them in the master, as in spark:local[4].")
    builder, options = SparkSession.builder, {}
    if settings.memory_limit is not None:
        size = re.fullmatch(r"(?i)\s*(\d+)\s*([mgt])(i?b)?\s*", str(settings.memory_limit))
        if not size:
            raise InputError(f"memory_limit is {settings.memory_limit!r}. Give a whole size, such as '2GB'.")
        options["spark.driver.memory"] = size[1] + size[2].lower()
    if settings.temp_directory is not None:
        options["spark.local.dir"] = os.path.expanduser(settings.temp_directory)
    # pyspark logs each failed statement with its stack, before we can explain it.
    logging.getLogger("SQLQueryContextLogger").disabled = True
    if address.startswith("sc://"):
        if "spark.driver.memory" in options:
            raise InputError("memory_limit cannot be set through Spark Connect.")
        return _open_remote(address)

    master = address if address.startswith("spark://") else address.removeprefix("spark:")
    if not _MASTER.fullmatch(master):  # Spark would log it
        raise InputError("db names no master such as spark:local[2], spark:yarn or spark://host:7077.")
    if running := SparkSession.getActiveSession():
        if running.conf.get("spark.master") != master or (options and not _has(running, options)):
            raise InputError("This process has a Spark session with other settings. Pass it as con.")
        return running
    options |= {"spark.ui.showConsoleProgress": "false", "spark.log.level": "OFF", **tuning.AT_START}
    if master.startswith("local"):
        options |= {"spark.ui.enabled": "false", "spark.driver.bindAddress": "127.0.0.1"}
        options["spark.driver.host"] = "127.0.0.1"
        # The driver does all the work here, and would get 1 GB. This is a ceiling, as Java's own default is.
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") if hasattr(os, "sysconf") else 0
        options.setdefault("spark.driver.memory", f"{max(memory >> 32, 1)}g")
    try:
        return builder.master(master).appName(APPLICATION).config(map=dict(options)).getOrCreate()
    except FAILURES as error:
        raise ResourceError(
            f"Cannot start Spark. It needs Java 17 or later, and a master such as spark:local[2]. "
            f"({_cause(error)})"
        ) from None


def _open_remote(address: str) -> Any:
    spark = None
    with suppress(*FAILURES, ValueError):  # neither repeated nor chained: it may hold a token
        spark = RemoteSession.builder.remote(address).create()
    if spark is None:
        raise InputError("db is not a Spark Connect address such as sc://host:15002/;token=...")
    # A server that is not there would be tried for ten minutes.
    patient = spark.client.get_retry_policies()
    spark.client.set_retry_policies([DefaultPolicy(max_retries=2)])
    with suppress(*FAILURES):
        spark.conf.get("spark.app.name", None)
        spark.client.set_retry_policies(patient)
        return spark
    spark.release_session_on_close = False
    spark.stop()
    raise ResourceError("Cannot connect to Spark. Check the address, any token in it, and that it runs.")


def _has(spark: SparkSession, options: Mapping[str, str]) -> bool:
    return all(spark.conf.get(name, None) == value for name, value in options.items())
