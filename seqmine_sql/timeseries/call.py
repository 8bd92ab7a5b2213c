"""Runs one time-series macro on any source. The macro holds the method, and checks the series."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, TypedDict

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.kinds import Choice, Text, Texts
from seqmine_sql.core.options import Connection, Local, Names, Opening, Times
from seqmine_sql.core.quoting import identifier, literal
from seqmine_sql.errors import InputError, RunError, SeqmineError
from seqmine_sql.input import read_table, with_time
from seqmine_sql.input.relation import folded
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.macros import Macro, Macros
from seqmine_sql.runtime.options import settle
from seqmine_sql.runtime.run import Run, start

# The names of the time and the value on their way to the macro, which no id column has.
_TIME, _VALUE = "__ts_time", "__ts_value"
_REFUSAL = re.compile(r"[\w ]+: (?:seqmine: |(?=Unknown TimeZone))(.*?)(\n+LINE \d+:.*)?$", re.DOTALL)


class SeriesColumns(TypedDict, total=False):
    id_col: Annotated[Names, Texts("The id column. Default: id, or else all is one series.", metavar="NAME")]
    time_col: Annotated[str | None, Text("The time column.", default="time", metavar="NAME")]
    value_col: Annotated[str | None, Text("The value column.", default="value", metavar="NAME")]
    time_zone: Annotated[
        str | None, Text("Whose days and months zoned times follow. Default: local.", metavar="NAME")
    ]
    decimal_mark: Annotated[str | None, Choice("For values such as 1,234.", among=("point", "comma"))]


class Series(SeriesColumns, Times, Opening, Local, total=False):
    """What every method takes."""


def call(
    method: Callable[..., Table], order: str, source: Any, options: Mapping[str, Any], **arguments: Any
) -> Table:
    """The rows of the macro `ts_<method>`."""
    given = Options(method, {**options, **arguments})
    with start(given.only(Connection)) as run:
        if run.engine.name != "duckdb":
            raise InputError(f"Time series run on DuckDB only, not on {run.engine.name}.")
        settle(run, given, mining=False)
        inputs = {"source": _read(run, source, given, given.only(Opening))}
        if (reference := arguments.get("reference")) is not None:
            inputs["reference"] = _read(run, reference, given, given.only(Opening).but(query=None))
        ctes = ", ".join(f"__ts_{name} as ({sql})" for name, sql in inputs.items())
        passed = given.but(time_col=_TIME, value_col=_VALUE, time_format=None, decimal_mark=None).arguments()
        passed = {name: sql for name, sql in passed.items() if given.declared[name].macro}
        passed |= {name: literal(f"__ts_{name}") for name in inputs}

        # Under a name of this run's, so that a caller's own ts_* macros are neither used nor replaced.
        macro = replace(_macro(method), name=run.new_name(method.__name__))
        try:
            run.engine.fetch(macro.statements(persistent=False))
            named = ", ".join(f"{name} := {sql}" for name, sql in passed.items())
            run.create("result", f"with {ctes}\nfrom {macro.name}({named})")
        except RunError as error:
            if refusal := _REFUSAL.match(str(error)):
                raise InputError(refusal[1]) from error
            raise
        finally:
            with suppress(SeqmineError):  # in a failed transaction, the rollback drops it
                run.engine.fetch(f"drop macro table if exists {macro.name}")
        return Table(run, "result", order)


@cache
def _macro(method: Callable[..., Table]) -> Macro:
    """Without the reader, as its source comes ready."""
    player = Macros(inline=True, variables={"timeseries": {method.__name__: method}, "reading": False})
    player.script(f"timeseries/{method.__name__}.sql")
    return player.defined[0]


def _read(run: Run, source: Any, options: Options, reading: Options) -> str:
    """A select of the id columns, _TIME and _VALUE."""
    wanted = {"id_col": options.id_col, "time_col": [options.time_col], "value_col": [options.value_col]}
    table = read_table(run, source, reading, expected=[name for names in wanted.values() for name in names])
    if "id_col" not in options.given and "id" in map(folded, table.columns):
        wanted["id_col"] = ["id"]
    ids, (time,), (value,) = table.find(run, wanted).values()
    values = identifier(value)
    if table.columns[value] == "VARCHAR":
        sql = run.macros("timeseries/values.sql")
        commas = literal(bool(table.origin and table.origin.may_have_decimal_commas))
        ((mark, fault),) = run.engine.fetch(sql.marks(table.sql, values, commas))
        table.refuse(fault, value=[value])
        values = sql.plain(values, literal(mark))
    selected = [
        f"{identifier(own)} as {identifier(name)}" for own, name in zip(ids, wanted["id_col"], strict=True)
    ]
    selected += [f"{identifier(time)} as {_TIME}", f"{values} as {_VALUE}"]
    return (
        f"select {', '.join(selected)} from {with_time(run, table, time, options.time_format).sql} as source"
    )
