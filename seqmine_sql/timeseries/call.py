"""Runs one time-series macro on any source. The macro holds the method, its defaults and its checks."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from numbers import Integral
from typing import Any, SupportsFloat

from seqmine_sql.core.keywords import pick
from seqmine_sql.core.quoting import literal
from seqmine_sql.engines import Connection
from seqmine_sql.errors import InputError, RunError, SeqmineError
from seqmine_sql.input import Reading
from seqmine_sql.macros.definitions import definitions
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.run import start
from seqmine_sql.timeseries.inputs import TIME, VALUE, SeriesColumns, read_series

_REFUSAL = re.compile(r"[\w ]+: (?:seqmine: |(?=Unknown TimeZone))(.*?)(\n+LINE \d+:.*)?$", re.DOTALL)


def call(
    method: str,
    order: str,
    source: Any,
    options: Mapping[str, Any],
    *,
    reference: Any = None,
    **arguments: Any,
) -> Table:
    """The rows of the macro `ts_<method>`. An argument that is None takes the macro's default."""
    columns, reading = pick(SeriesColumns, options), pick(Reading, options)
    arguments |= {
        "id_col": columns.id_cols,
        "time_col": TIME,
        "value_col": VALUE,
        "time_zone": columns.time_zone,
    }
    given = [f"{name} := {_constant(name, value)}" for name, value in arguments.items() if value is not None]

    with start(pick(Connection, options)) as run:
        if run.engine.name != "duckdb":
            raise InputError(f"Time series run on DuckDB only, not on {run.engine.name}.")
        inputs = {"source": read_series(run, source, columns, reading)}
        if reference is not None:
            inputs["reference"] = read_series(
                run, reference, columns, dataclasses.replace(reading, query=None)
            )
        ctes = ", ".join(f"__ts_{name} as ({sql})" for name, sql in inputs.items())
        given += [f"{name} := '__ts_{name}'" for name in inputs]

        # Under a name of this run's, so that a caller's own ts_* macros are neither used nor replaced.
        macro = dataclasses.replace(definitions(f"timeseries/{method}.sql")[0], name=run.new_name(method))
        try:
            run.engine.fetch(macro.statements(persistent=False))
            run.create("result", f"with {ctes}\nfrom {macro.name}({', '.join(given)})")
        except RunError as error:
            if refusal := _REFUSAL.match(str(error)):
                raise InputError(refusal[1]) from error
            raise
        finally:
            with suppress(SeqmineError):  # in a failed transaction, the rollback drops it
                run.engine.fetch(f"drop macro table if exists {macro.name}")
        return Table(run, "result", order)


def _constant(name: str, value: Any) -> str:
    if isinstance(value, str | bool):
        return literal(value)
    if isinstance(value, Integral):
        return literal(int(value))
    if isinstance(value, Iterable) and name == "id_col":
        return f"[{', '.join(literal(column) for column in value)}]"
    if isinstance(value, Iterable) and name == "shape":
        # As one string: the macro repeats its arguments, and a long list would be parsed each time.
        with suppress(TypeError, ValueError):
            return literal(str([float(number) for number in value]))
        raise InputError("shape must be a list of numbers, such as [1, 3, 2].")
    if isinstance(value, SupportsFloat) and not isinstance(value, Iterable):
        return literal(float(value))
    raise InputError(f"{name} cannot be a {type(value).__name__}.")
