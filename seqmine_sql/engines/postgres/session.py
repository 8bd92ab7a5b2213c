"""A connection to Postgres, used so that its settings and its transaction are left as found."""

import re
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import PipelineStatus, TransactionStatus
from psycopg.rows import tuple_row

from seqmine_sql.core.keywords import Options
from seqmine_sql.engines.base import ResourceError, Row
from seqmine_sql.engines.turns import UNASKED, turns_on
from seqmine_sql.errors import InputError, RunError

type Cursor = psycopg.Cursor[Row]

_SET = "select set_config(name, value, true) from unnest(%s::text[], %s::text[]) as settings(name, value)"
_GET = "select name, current_setting(name) from unnest(%s::text[]) as names(name)"


class Session:
    def __init__(self, settings: Options) -> None:
        self._address = None if settings.con is not None else str(settings.db)
        self.con: psycopg.Connection[Any] = settings.con if self._address is None else _open(self._address)
        if not isinstance(self.con, psycopg.Connection):
            raise InputError(f"con must be a psycopg Connection, not a {type(self.con).__name__}.")
        self._work_schema = settings.work_schema
        self._turns = turns_on(self.con)
        # Tables of a work_schema outlive the session, so they are remembered until they are surely gone.
        self._lasting: set[str] = set()
        self._last_resort = None
        if self._work_schema and not self.con.closed:
            self._login = self.con.info.get_parameters() | {"password": self.con.info.password}
            self._last_resort = weakref.finalize(self.con, _drop_aside, self._login, self._lasting)

    @contextmanager
    def step(self, settings: Mapping[str, str] | None = None) -> Iterator[Cursor]:
        """A transaction, or a savepoint in the caller's, with settings that end with it."""
        with self._turns.take(self._tidy):
            if self._is_busy():
                raise ResourceError("The connection is in a stream, a COPY or a pipeline. Finish that first.")
            status = self.con.info.transaction_status
            if status == TransactionStatus.INERROR:
                raise ResourceError("The connection's transaction has failed. Roll it back first.")
            try:
                with self.con.transaction(), psycopg.Cursor(self.con, row_factory=tuple_row) as cursor:
                    before: dict[str, str] = {}
                    if settings and status != TransactionStatus.IDLE:
                        before = dict(cursor.execute(_GET, [list(settings)], prepare=False).fetchall())
                    _set(cursor, settings)
                    yield cursor
                    _set(cursor, before)
            except psycopg.Error as error:
                raise self._explained(error) from None

    def drop(self, table: str) -> None:
        """Now, if that disturbs nothing of the caller's, or else after our next step."""
        self._turns.litter.append(table)
        if self._work_schema:
            self._lasting.add(table)
        if self._address is not None or not UNASKED.get():
            self._turns.if_free(self._tidy)

    def _tidy(self) -> None:
        status, litter = self.con.info.transaction_status, self._turns.litter
        if self._is_busy() or status == TransactionStatus.INERROR:
            return
        for _ in range(len(litter)):
            try:
                with self.con.transaction():
                    self.con.execute(f"drop table if exists {litter[0]}".encode(), prepare=False)
            except errors.ObjectInUse, errors.ReadOnlySqlTransaction:  # for now, as under an open cursor
                litter.rotate(-1)
            except psycopg.Error:
                litter.popleft()
            else:
                table = litter.popleft()
                if status == TransactionStatus.IDLE:  # the caller's rollback would bring it back
                    self._lasting.discard(table)

    def _is_busy(self) -> bool:
        info = self.con.info
        return info.transaction_status == TransactionStatus.ACTIVE or (
            not self.con.closed and info.pipeline_status != PipelineStatus.OFF
        )

    def close(self) -> None:
        if self._address is not None:
            self.con.close()
        # The caller's transaction may hold locks on them, so then they wait for the end of the connection.
        if self._lasting and (self.con.closed or self.con.info.transaction_status == TransactionStatus.IDLE):
            _drop_aside(self._login, self._lasting)
        if self._last_resort and not self._lasting:
            self._last_resort.detach()

    def _explained(self, error: psycopg.Error) -> RunError:
        cause = error.diag.message_primary or str(error).strip().partition("\n")[0]
        if self.con.closed:
            left = f" Drop any tables named seqmine_* that it left in {self._work_schema}."
            return ResourceError(
                f"The connection to Postgres was lost or closed ({cause}). Connect and run again."
                + (left if self._work_schema else "")
            )
        match error:
            case errors.ReadOnlySqlTransaction():
                advice = (
                    "Postgres is read-only here, and a run needs work tables. "
                    "Connect to the primary, not a replica, and outside a read-only transaction."
                )
            case errors.InsufficientPrivilege() if "temporary" in cause:
                advice = (
                    "This role cannot make temporary tables. Ask for GRANT TEMPORARY ON DATABASE, "
                    "or give a work_schema where it can create tables."
                )
            case errors.InsufficientPrivilege():
                advice = (
                    "This role lacks a privilege. Ask for GRANT SELECT on the source, GRANT USAGE on its "
                    "schema, and GRANT USAGE, CREATE on the work_schema and on a schema to save in."
                )
            case errors.DependentObjectsStillExist():
                return RunError(f"{cause}. It can only be refreshed, by an answer with the same columns.")
            case errors.QueryCanceled():
                advice = "Postgres stopped a statement. If it timed out, raise statement_timeout."
            case errors.DiskFull() | errors.OutOfMemory() | errors.ConfigurationLimitExceeded():
                advice = "Postgres ran out of disk or memory. Give it more, or raise the support threshold."
            case _:
                return RunError(cause)
        return ResourceError(f"{advice} ({cause})")


def _drop_aside(login: Mapping[str, Any], tables: set[str]) -> None:
    """Through a connection of our own, for when the caller's is closed or not ours to use."""
    if not tables:
        return
    with suppress(psycopg.Error), psycopg.connect(**{**login, "connect_timeout": 5}, autocommit=True) as con:
        con.execute("set lock_timeout = '1s'")
        con.execute(f"drop table if exists {', '.join(tables)}".encode())
        tables.clear()


def _set(cursor: Cursor, settings: Mapping[str, str] | None) -> None:
    if settings:
        cursor.execute(_SET, [list(settings), list(settings.values())], prepare=False)


def _open(address: str) -> psycopg.Connection[Any]:
    # libpq quotes an address that it cannot read, and takes the rest of a password with an @ for the host.
    try:
        parts = conninfo_to_dict(address)
    except psycopg.Error, ValueError:
        parts = None
    if (
        parts is None
        or any("@" in str(parts.get(name, "")) for name in ("host", "dbname"))
        or str(parts.get("port", "")).strip("0123456789,")
        or ("@" in address.partition("?")[2] and not ({"user", "password"} & set(parts)))
    ):
        raise InputError(
            "db is not an address such as postgresql://user:password@host:5432/database. "
            "Write @, / and % in a password as %40, %2F and %25, or set PGPASSWORD."
        )
    try:
        return psycopg.connect(
            address, autocommit=True, client_encoding="utf8", fallback_application_name="seqmine"
        )
    except psycopg.Error as error:
        cause = " ".join(str(error).split())
    # The cause quotes parts of the address, and a mistyped one may have its password in any of them.
    is_plain = all(
        re.fullmatch(r"[\w.,/-]*", str(part)) for name, part in parts.items() if name != "password"
    )
    advice = "Cannot connect to Postgres. Check the address, the password and that it runs."
    raise ResourceError(f"{advice} ({cause})" if is_plain else advice)
