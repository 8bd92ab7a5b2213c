"""Spark: work tables are checkpoints on the executors, or Parquet tables in a work_schema."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, functions
from pyspark.sql.pandas.types import from_arrow_schema

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.quoting import literal, name_parts
from seqmine_sql.core.secrets import shown
from seqmine_sql.engines.base import Row, input_errors, refuse_to_replace
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.engines.spark import saving, tuning
from seqmine_sql.engines.spark.dialect import SHARD, ToSpark, quoted
from seqmine_sql.engines.spark.session import APPLICATION, Session
from seqmine_sql.engines.spark.stores import Checkpoints, Store, Tables
from seqmine_sql.engines.spark.types import type_of
from seqmine_sql.engines.translation import parse, tables_in
from seqmine_sql.engines.warehouse import OTHER, Warehouse
from seqmine_sql.errors import InputError


class Spark(Warehouse):
    name = "spark"
    pairs_at_once = 2**62  # partitions do what slices would
    candidates_at_once = 1_000_000  # few enough to broadcast

    def __init__(self, settings: Options) -> None:
        super().__init__(settings)
        self._to = ToSpark(self.names)
        self._session = Session(settings)
        self._spark = self._session.spark
        self._rows: dict[str, int] = {}
        self._sharded: set[str] = set()
        self._events = 0  # the rows of the largest source
        self._inputs: list[DataFrame] = []
        self._store: Store = Checkpoints(self._spark, self._session.remote)
        if (schema := settings.work_schema) is not None:
            try:
                self._check_schema(_qualified(schema), "work_schema")
            except BaseException:
                self._session.close()
                raise
            self._store = Tables(self._spark, _qualified(schema))
        for name, value in tuning.MEANING.items():
            self.trace(f"set {name} = {value}")

    def native(self, statement: str) -> str:
        return self._to.sql(parse(statement))

    def rest(self) -> None:
        self._session.forget_settings()

    def fetch(self, statement: str) -> list[Row]:
        sql, settings, _ = self._translated(statement)
        rows = self._session.call(lambda: self._spark.sql(sql).collect(), settings)
        self.trace(sql)
        return [tuple(row) for row in rows]

    def fetch_aside(self, statement: str) -> list[Row]:
        settings = tuning.settings(self._events, self._partitions)
        return list(map(tuple, self._session.call(lambda: self._spark.sql(statement).collect(), settings)))

    def describe(self, select: str) -> dict[str, str]:
        sql, settings, _ = self._translated(select)
        schema = self._session.call(lambda: self._spark.sql(sql).schema, settings)
        return {field.name: type_of(field.dataType) for field in schema.fields}

    def create(self, table: str, select: str) -> int:
        sql, settings, tasks = self._translated(select)
        rows = self._keep(table, lambda: self._spark.sql(sql), settings, tasks)
        self.trace(f"create table {self.names[table]} using parquet as\n{sql}")  # the form that replays
        return rows

    def insert(self, table: str, select: str) -> int:
        sql, settings, _ = self._translated(select)
        before = self._rows[table]
        self._rows[table] = self._session.call(lambda: self._store.add(table, self._spark.sql(sql)), settings)
        self.trace(f"insert into {self.names[table]}\n{sql}")
        return self._rows[table] - before

    def drop(self, table: str) -> None:
        if name := self.names.pop(table, None):
            self._rows.pop(table, None)
            self._session.clean_up(lambda: self._store.drop(table))
            self.trace(f"drop table if exists {name}")

    def close(self) -> None:
        views = [self.names[name] for name in self.sources]
        self._session.clean_up(lambda: [self._spark.catalog.dropTempView(view) for view in views])
        self._session.close()

    def holds(self, source: Any) -> bool:
        if not isinstance(source, str | os.PathLike):
            return isinstance(source, DataFrame)
        name = os.fspath(source)
        is_folder = os.path.isdir(name) and (isinstance(source, os.PathLike) or os.sep in name)
        return is_folder or bool(re.search(r"(?i)^(?!postgres|sc:)\w+:/|\.(parquet|pq)/?$", name))

    def list_files(self, path: str | os.PathLike[str]) -> list[str]:
        name = os.path.expanduser(path)
        if not self._session.remote and not re.match(r"\w+:/", name):
            name = os.path.abspath(name)

        def files() -> list[str]:
            try:
                return self._spark.read.format("binaryFile").load(name).inputFiles()
            except PySparkException:
                return []

        return self._session.call(files)

    def schemas(self, files: list[str], columns: Collection[str]) -> dict[str, dict[str, str]]:
        def read(*paths: str) -> DataFrame:
            return self._spark.read.option("mergeSchema", "true").parquet(*map(unquote, paths))

        def found() -> dict[str, DataFrame]:
            try:
                rows = read(*files)
            except PySparkException, Py4JJavaError:  # the types of some column differ
                return {file: read(file) for file in files}
            wanted = [quoted(name) for name in rows.columns if name.strip().casefold() in columns]
            # A file that lacks a column gives nulls. Where there are none, the files' statistics say so.
            if not wanted or rows.where(" or ".join(f"{name} is null" for name in wanted)).isEmpty():
                return {}
            filled = rows.groupBy("_metadata.file_path").agg(*map(functions.count, wanted)).collect()
            return {"the others": rows} | {file: read(file) for file, *counts in filled if not all(counts)}

        return self._session.call(lambda: {file: dict(rows.dtypes) for file, rows in found().items()})

    def open(self, source: Any) -> str:
        if isinstance(source, DataFrame):
            if source.sparkSession is not self._spark:
                raise InputError("The DataFrame is of another SparkSession. Pass its own as con.")
            return self._view(lambda: source, None)
        if self.holds(source):
            path = os.path.expanduser(source)
            if not self._session.remote and not re.match(r"\w+:/", path):
                self.files_read.append(Path(path := os.path.abspath(path)))
            with input_errors("Cannot read the Parquet source"):
                return self._view(lambda: self._spark.read.parquet(path), f"parquet.{quoted(shown(path))}")
        if not self._exists(name := _qualified(source)):
            tables = self._session.call(lambda: self._spark.sql("show tables").collect())
            known = [row.tableName for row in tables if not row.tableName.startswith("seqmine_")][:40]
            hint = f"The tables include: {', '.join(known)}." if known else "The schema has no tables."
            raise InputError(f"There is no file, table or view {source!r}. {hint}")
        return self._view(lambda: self._spark.table(name), name)

    def open_query(self, query: str) -> str:
        # Spark runs a command as soon as it reads one. In parentheses there can only be a query.
        sql = f"(\n{self._to.one_select(query)}\n)"
        return self._view(lambda: self._spark.sql(f"select * from {sql} as source"), sql)

    def upload(self, table: str, local: DuckDB, select: str) -> int:
        rows = local.call(lambda con: con.sql(select).to_arrow_table())
        schema = from_arrow_schema(rows.schema, prefer_timestamp_ntz=True)
        self._events = max(self._events, len(rows))
        settings = tuning.settings(len(rows), self._partitions)
        self._keep(table, lambda: self._spark.createDataFrame(rows, schema), settings, self._partitions)
        self._note_upload(table)
        return len(rows)

    def download(self, select: str, types: dict[str, str], local: DuckDB, table: str) -> None:
        sql, settings, _ = self._translated(select)
        rows = self._session.call(lambda: self._spark.sql(sql).toArrow(), settings)
        local.call(lambda con: con.register("fetched", rows))
        local.create(table, "select * from fetched")
        local.call(lambda con: con.unregister("fetched"))

    def check_table(self, table: str, replace: bool, columns: list[str] | None = None) -> str:
        name, parts = _qualified(table), name_parts(table)
        if self._exists(name):
            is_table, is_input = self._session.call(lambda: self._role_of(name), tuning.TEXT)
            refuse_to_replace(table, is_table=is_table, is_input=is_input, replace=replace)
        elif len(parts) > 1:
            self._check_schema(".".join(map(quoted, parts[:-1])), f"the table {table}")
        if len(parts) < 3 and self._session.call(self._forgets_tables):
            raise InputError(
                f"This Spark has no lasting catalog to keep {table} in. Set one in spark-defaults.conf "
                "(such as spark.sql.catalogImplementation hive), or write the answer with --output."
            )
        return name

    def save(self, select: str, table: str, replace: bool) -> None:
        name = self.check_table(table, replace)
        sql, settings, _ = self._translated(select)
        with input_errors(f"Cannot save {table}"):
            self._session.call(lambda: saving.save(self._spark.sql(sql), name, replace), settings)
        self.trace(f"create table {name} using parquet as\n{sql}")

    def digest(self, columns: Mapping[str, str]) -> str:
        # xxhash64() skips a null, and does not tell where the lists within a list end.
        cells = (
            f"{name} is null, " + (f"cast({name} as string)" if kind.endswith(("]", OTHER)) else name)
            for name, kind in zip(map(quoted, columns), columns.values(), strict=True)
        )
        return f"cast(xxhash64({', '.join(cells)}) as decimal(20, 0))"

    def create_guard(self, table: str, select: str, complaint: str) -> str:
        verdict = f"if(unchanged, true, raise_error({literal(complaint)}))"
        return f"create table {table} using parquet as\nselect {verdict} as unchanged from (\n{select}\n)"

    @cached_property
    def _cores(self) -> int:
        count = "select count(distinct part) from (select spark_partition_id() as part from range(100000))"
        if self._session.remote:
            return int(self._session.call(lambda: self._spark.sql(count).collect()[0][0]))
        return self._session.call(lambda: self._spark.sparkContext.defaultParallelism)

    @property
    def _partitions(self) -> int:
        return tuning.partitions(self._events, self._cores)

    def _translated(self, statement: str) -> tuple[str, tuning.Settings, int | None]:
        """Also its settings, and its number of tasks. A source is read as the user's settings have it."""
        tree = parse(statement)
        read = tables_in(tree)
        if read & self.sources:
            return self._to.sql(tree), tuning.TEXT, None
        sizes = [self._rows.get(table, 0) for table in read]
        tasks = self._partitions if read & self._sharded or max(sizes, default=0) > tuning.SMALL_TABLE else 1
        return self._to.sql(tree), tuning.settings(sum(sizes), tasks), tasks

    def _keep(
        self, table: str, query: Callable[[], DataFrame], settings: tuning.Settings, tasks: int | None
    ) -> int:
        self.names[table] = self._store.name(table)
        partitions = self._partitions

        def work() -> int:
            frame = query()
            if SHARD in frame.columns:
                self._to.with_shard.add(table)
            if tasks and partitions > 1 and SHARD in frame.columns:
                self._sharded.add(table)
                return self._store.keep(table, frame, shards=partitions)
            return self._store.keep(table, frame.coalesce(tasks) if tasks else frame, few=tasks == 1)

        self._rows[table] = self._session.call(work, settings)
        if tasks is None:
            self._events = max(self._events, self._rows[table])
        return self._rows[table]

    def _view(self, query: Callable[[], DataFrame], sql: str | None) -> str:
        self._inputs.append(frame := self._session.call(query, tuning.TEXT))
        name = self.source("")
        self.names[name] = name
        # Dropping a view of the very same plan would take the user's table out of Spark's cache.
        self._session.call(lambda: frame.where("true").createTempView(name))
        if sql is None:
            self.trace(f"-- {name} is a DataFrame.\n")
        else:
            self.trace(f"create temp view {name} as select * from {sql} as source")
        return name

    def _exists(self, name: str) -> bool:
        return self._session.call(lambda: self._spark.catalog.tableExists(name), tuning.TEXT)

    def _check_schema(self, name: str, purpose: str) -> None:
        if not self._session.call(lambda: self._spark.catalog.databaseExists(name), tuning.TEXT):
            raise InputError(f"There is no schema {name} for {purpose}.")

    def _role_of(self, name: str) -> tuple[bool, bool]:
        """Whether it is a table and no view, and whether the run reads it, if only through a view."""
        table = self._spark.catalog.getTable(name)
        files = {file for frame in self._inputs for file in frame.inputFiles()}
        # A table that is not kept in files shows in the plan, by its full name.
        full = re.escape(".".join([*(table.namespace or []), table.name]))
        plans = " ".join(
            self._spark.sql(f"explain extended select * from {self.names[source]}").collect()[0][0]
            for source in self.sources
        )
        is_input = re.search(rf"(?i)\b{full}\b", plans) or files & set(self._spark.table(name).inputFiles())
        return not table.isTemporary and table.tableType != "VIEW", bool(is_input)

    def _forgets_tables(self) -> bool:
        """Whether the catalog ends with a session that the user has no hold on."""
        conf = self._spark.conf
        return (
            conf.get("spark.app.name", None) == APPLICATION
            and conf.get("spark.sql.catalogImplementation") == "in-memory"
            and conf.get("spark.sql.catalog.spark_catalog", None) in (None, "builtin")
            and self._spark.catalog.currentCatalog() == "spark_catalog"
        )


def _qualified(name: str) -> str:
    """Parts may be quoted as Spark does it, or with double quotes."""
    if re.fullmatch(r"(`([^`]|``)+`|\w+)(\.(`([^`]|``)+`|\w+))*", name):
        return name if "`" in name else ".".join(map(quoted, name.split(".")))
    return ".".join(map(quoted, name_parts(name)))
