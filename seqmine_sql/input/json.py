"""JSON Lines, or an array of objects. Numbers keep their type, unless that would round them."""

import re

from seqmine_sql.core.templates import exports
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.input.faults import ask, refuse, texts
from seqmine_sql.input.paths import File
from seqmine_sql.input.relation import Relation, Wanted, stored
from seqmine_sql.runtime.run import Run

# DuckDB guesses what text means, and which way round a date is. Text stays text instead.
_GUESSED = r"^(DATE|TIME[A-Z_ ]*|UUID|JSON|\"NULL\")(?=(\[\])*$)"


def read_json(run: Run, engine: DuckDB, files: list[File], wanted: Wanted) -> Relation:
    if len({file.gzipped for file in files}) > 1:
        raise InputError("Some of the JSON files are gzipped and some are not. Narrow the glob.")
    for file in files:
        file.check_checksum()
    types = _types(engine, files)
    types = {name: types[name] for name in wanted.among(types)}
    columns = {name: re.sub(_GUESSED, "VARCHAR", kind) for name, kind in types.items()}
    rules = exports("input/files/json.sql")

    # The typed reader is the faster. It will do unless there are floats, or a file has no value in a column.
    if not any(re.match("DOUBLE|JSON", kind) for kind in types.values()):
        table = stored(run, rules.typed(files, columns))
        if len(files) == 1 or not ask(engine, rules.any_null(table.sql)):
            return table
    run.create("objects", rules.as_text(files, texts(columns)))
    refuse(engine, rules.key_faults(run.t["objects"], texts(wanted.expected)))
    for position, (name, kind) in enumerate(columns.items(), 1):
        if kind.startswith("DOUBLE") and ask(engine, rules.rounded(run.t["objects"], position)):
            columns[name] = kind.replace("DOUBLE", "VARCHAR")
    table = stored(run, rules.from_text(run.t["objects"], columns))
    run.drop("objects")
    return table


def _types(engine: DuckDB, files: list[File]) -> dict[str, str]:
    select = exports("input/files/json.sql").typed(files, None)
    try:
        engine.rehearse(select)
        return engine.describe(select)
    except RunError as error:
        if "UTF-8" in str(error):
            raise next((file for file in files if file.name in str(error)), files[0]).not_utf8() from None
        raise
