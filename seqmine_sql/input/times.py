"""The time column as a number, date or timestamp. sql/input/times/ says how text is read."""

from dataclasses import replace

from seqmine_sql.core.quoting import identifier, literal
from seqmine_sql.core.templates import exports
from seqmine_sql.engines.base import input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError
from seqmine_sql.input.relation import Relation, stored
from seqmine_sql.runtime.run import Run


def with_time(run: Run, table: Relation, name: str, time_format: str | None) -> Relation:
    """Parses the column if it is text, or numbers such as 20240131 with a time_format."""
    by_pattern = "%" in (time_format or "")
    if table.columns[name] == '"NULL"':
        return _typed(run, table, name, "BIGINT")
    if table.columns[name] != "VARCHAR" and not (by_pattern and table.is_numeric(name)):
        return table
    if not by_pattern and (kind := _plain_type(run, table, name)) and (kind == "BIGINT" or not time_format):
        return _typed(run, table, name, kind)
    if not isinstance(run.engine, DuckDB):
        raise InputError(
            f"On {run.engine.name.title()}, times in text such as those of {name!r} must be "
            "whole numbers, or ISO dates or timestamps, all of one form, with no time_format. "
            "Convert the column in a query, as with to_timestamp()."
        )
    return _parsed(run, table, name, time_format)


def _plain_type(run: Run, table: Relation, name: str) -> str | None:
    """The type that a plain cast gives every row rightly, if there is one."""
    plain, column = exports("input/times/plain.sql"), identifier(name)
    texts = f"select {column} from {table.sql} as source where trim({column}) <> ''"
    for (sample,) in run.engine.fetch(f"{texts} limit 1"):
        kind: str | None = run.evaluate(f"select {plain.plain_type(literal(sample))}")[0][0]
        with input_errors(f"Cannot read the time column {name!r}"):
            odd = kind and run.engine.fetch(f"{texts} and not {plain.is_plain(column, kind)} limit 1")
        return None if odd else kind
    return "BIGINT"


def _parsed(run: Run, table: Relation, name: str, time_format: str | None) -> Relation:
    by_pattern = "%" in (time_format or "")
    if by_pattern:
        with input_errors(f"time_format {time_format!r} is not valid"):
            run.evaluate(f"select try_strptime('', {literal(time_format)})", aside=True)
    text = exports("input/times/plain.sql").as_text(f"source.{identifier(name)}")
    with run.scope("times", "time_form"):
        run.create("time_texts", exports("input/times/plain.sql").texts(text, table.sql))
        run.script(
            "input/times/parse.sql",
            given={"time_format": literal(time_format)},
            by_pattern=by_pattern,
            decimal_commas=literal(bool(table.origin and table.origin.may_have_decimal_commas)),
        )
    ((kind, fault),) = run.engine.fetch(f"select type, fault from {run.t['time_form']}")
    table.refuse(fault, time=[name])
    times = stored(run, f"select text, cast(plain as {kind}) as time from {run.t['times']}")
    run.drop("times", "time_form")
    return _typed(run, table, name, times.columns["time"], times=times.sql, text=text)


def _typed(run: Run, table: Relation, name: str, kind: str, times: str = "", text: str = "") -> Relation:
    sql = run.script("input/times/typed.sql", table=table, name=name, kind=kind, times=times, text=text)
    return replace(table, sql=sql, columns={**table.columns, name: kind})
