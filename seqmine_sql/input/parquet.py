"""Parquet files, which are read in place."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from seqmine_sql.core.templates import exports
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.input.faults import ask, refuse, texts
from seqmine_sql.input.paths import File
from seqmine_sql.input.relation import Relation, Wanted, described
from seqmine_sql.runtime.run import Run


def read_parquet(run: Run, engine: DuckDB, files: list[File], wanted: Wanted) -> Relation:
    # By name, or later files would be cast to the first one's types. Partition folders stay text.
    partitions = "hive_types_autocast = false" if len(files) > 1 else "hive_partitioning = false"
    sql = f"read_parquet([{', '.join(file.sql for file in files)}], union_by_name = true, {partitions})"
    engine.rehearse(f"select * from {sql} limit 0")
    refuse_misfits(engine, [file.path for file in files], wanted.expected)
    return described(run, sql)


def refuse_misfits(engine: DuckDB, paths: Sequence[Path], expected: Sequence[str]) -> None:
    """Each file must have the expected columns once, with types that merge exactly."""
    globs = texts(glob.escape(str(path.absolute())) for path in paths)
    refuse(engine, exports("input/files/parquet.sql").parquet_faults(globs, texts(expected)))


def refuse_lakes(engine: DuckDB, paths: Sequence[Path]) -> None:
    """No file may lie in a Delta or an Iceberg table."""
    folders = {os.path.join(above, "") for path in paths for above in path.resolve().parents}
    if not ask(engine, "select current_setting('enable_external_access')")[0][0]:
        allowed = tuple(ask(engine, "select current_setting('allowed_directories')")[0][0])
        folders = {folder for folder in folders if folder.startswith(allowed)}
    refuse(engine, exports("input/files/faults.sql").lake_faults(texts(map(glob.escape, folders))))
