"""The time column. Text is never ordered as text: the whole column settles one reading, or it is refused."""

import re
from dataclasses import replace
from typing import Any

from seqmine_sql.core.types import INTEGER
from seqmine_sql.engines.base import input_errors
from seqmine_sql.engines.duckdb.engine import DuckDB
from seqmine_sql.errors import InputError
from seqmine_sql.input.relation import Reading, Relation, stored
from seqmine_sql.runtime.run import Run

_INFINITE = r"FLOAT|DOUBLE|DATE|TIMESTAMP.*"

# What a plain cast reads rightly. Most columns are of one such form, and need no more than that.
_DAY = r"\d{4}-\d\d-\d\d"
_CLOCK = r"[T ]\d\d:\d\d:\d\d(\.\d{1,6})?"
_PLAIN = {
    "BIGINT": r"-?\d{1,18}",
    "DATE": _DAY,
    "TIMESTAMP": _DAY + _CLOCK,
    "TIMESTAMP WITH TIME ZONE": _DAY + _CLOCK + r"(Z|[+-]\d\d(:?\d\d)?)",
}

# time_format's names for the two ways to write a number, with each one's (decimal, thousands) marks.
_NUMBERS = {"decimal-point": (".", ","), "decimal-comma": (",", ".")}

# The ways to read a date of three numbers, as (name, an example of time_format).
_ORDERS = {
    "day_first": ("day first", "%d{0}%m{0}{1}"),
    "month_first": ("month first", "%m{0}%d{0}{1}"),
    "year_first": ("year first", "{1}{0}%m{0}%d"),
}


def with_time(run: Run, table: Relation, time_col: str, reading: Reading) -> Relation:
    """The same table, with its time column as a number, date or timestamp, all of them finite."""
    name = table.name(time_col, "time_col")
    typed = typed_time(run, table, name, reading)
    if typed is table:
        check_finite(run, table, name)
    return typed


def can_be_infinite(run: Run, kind: str) -> bool:
    """A numeric of Postgres can, unlike other decimals."""
    return bool(re.fullmatch(_INFINITE, kind)) or (
        run.engine.name == "postgres" and kind.startswith("DECIMAL")
    )


def check_finite(run: Run, table: Relation, name: str) -> None:
    if can_be_infinite(run, table.columns[name]):
        for (value,) in run.engine.fetch(run.script("input/times/infinite.sql", table=table, name=name)):
            raise InputError(f"The time column {name!r} holds {value}, but times must be finite.")


def typed_time(run: Run, table: Relation, name: str, reading: Reading) -> Relation:
    """Parses the column if it is text, or integers such as 20240131 with a time_format."""
    kind, time_format = table.columns[name], reading.time_format
    if kind == "VARCHAR" or (time_format and re.fullmatch(INTEGER, kind)):
        return _Parser(run, table, name).parse(time_format)
    if kind == '"NULL"':
        return _Parser(run, table, name).cast("BIGINT")
    if not re.fullmatch(rf"{INTEGER}|{_INFINITE}|DECIMAL\(\d+,\s*\d+\)", kind):
        raise InputError(
            f"The time column {name!r} is of type {kind}, but must be a number, date or timestamp."
        )
    return table


class _Parser:
    def __init__(self, run: Run, table: Relation, name: str) -> None:
        self.run, self.table, self.name = run, table, name

    def parse(self, time_format: str | None) -> Relation:
        if time_format is None:
            sample = self._fetch("sample")
            if not sample:
                return self.cast("BIGINT")
            for kind, form in _PLAIN.items():
                with input_errors(f"Cannot read the time column {self.name!r}"):
                    if re.fullmatch(form, sample[0][0]) and not self._fetch(
                        "not_plain", kind=kind, form=form
                    ):
                        return self.cast(kind)

        if not isinstance(self.run.engine, DuckDB):
            raise InputError(
                f"On {self.run.engine.name.title()}, times in text such as those of {self.name!r} must be "
                "whole numbers, or ISO dates or timestamps, all of one form, with no time_format. "
                "Convert the column in a query, as with to_timestamp()."
            )

        # Any other reading works on the distinct values, of which there are often few.
        self.run.create("time_texts", self._sql("texts"))
        if time_format is not None and time_format not in _NUMBERS:
            times = self._by_format(time_format)
        else:
            times = self._numbers(time_format) or self._dates()
        self.run.drop("time_texts", "time_readings")
        columns = {**self.table.columns, self.name: times.columns["time"]}
        return replace(self.table, sql=self._sql("typed", kind=None, times=times.sql), columns=columns)

    def cast(self, kind: str) -> Relation:
        columns = {**self.table.columns, self.name: kind}
        return replace(self.table, sql=self._sql("typed", kind=kind), columns=columns)

    def _by_format(self, time_format: str) -> Relation:
        if not isinstance(time_format, str) or "%" not in time_format:
            raise InputError(f"time_format is {time_format!r}, but must be written like '%d/%m/%Y %H:%M'.")
        is_date = not re.search(r"%-?[HIMSfgnpzZcXT]", time_format)
        with input_errors(f"time_format {time_format!r} is not valid"):
            if isinstance(self.run.engine, DuckDB):
                self.run.engine.rehearse(self._sql("format_trial", format=time_format))
            times = stored(self.run, self._sql("by_format", format=time_format, is_date=is_date))
        if (text := self.run.value(f"select min(text) from {times.sql} where time is null")) is not None:
            raise InputError(f"The time {self._cite(text)} does not fit the time_format {time_format!r}.")
        return times

    def _numbers(self, chosen: str | None) -> Relation | None:
        """Exact decimals, or None if the column is not one of numbers."""
        ways = {way: _NUMBERS[way] for way in ([chosen] if chosen else _NUMBERS)}
        self.run.create("time_readings", self._sql("numbers", ways=ways))
        total, numbers, stranger, differing, *misfits = self._fetch("survey", readings=list(ways))[0]
        if not chosen and numbers * 2 <= total:
            return None
        if stranger is not None:
            raise self._unreadable(stranger, "a number, as the others are")
        fitting = [way for way, misfit in zip(ways, misfits, strict=True) if misfit is None]
        if not fitting:
            raise InputError(
                f"The times {' and '.join(map(self._cite, misfits))} have different decimal marks."
            )
        origin = self.table.origin
        if (
            len(fitting) > 1
            and differing
            and ("," in differing or (origin and origin.may_have_decimal_commas))
        ):
            raise InputError(
                f"The time {self._cite(differing)} could have a decimal mark or a thousands mark. "
                "Pass --time-format decimal-point or --time-format decimal-comma."
            )
        whole, scale, widest = self._fetch("digits", reading=fitting[0])[0]
        if whole + scale > 38:
            raise InputError(
                f"The times need more than 38 digits to stay exact, as with {self._cite(widest)}."
            )
        kind = (
            "bigint"
            if not scale and whole <= 18
            else f"decimal({18 if whole + scale <= 18 else 38}, {scale})"
        )
        return stored(self.run, self._sql("as_numbers", reading=fitting[0], kind=kind))

    def _dates(self) -> Relation:
        self.run.create("time_readings", self._sql("dates"))
        _, _, stranger, differing, *misfits = self._fetch("survey", readings=list(_ORDERS))[0]
        if stranger is not None:
            raise self._unreadable(stranger, "a date, a timestamp or a number")
        fitting = [order for order, misfit in zip(_ORDERS, misfits, strict=True) if misfit is None]
        if not fitting:
            cited = " and ".join(map(self._cite, dict.fromkeys(misfits[:2])))
            raise InputError(f"The dates are not all in one order of day, month and year: see {cited}.")
        if len(fitting) > 1 and (differing := self._fetch("survey", readings=fitting)[0][3]):
            mark = re.search(r"\d(\D)", differing)
            year = "%Y" if re.search(r"\d+\D\d+\D\d{4}", differing) else "%y"
            clock = " %H:%M" + ":%S" * (differing.count(":") > 1) if ":" in differing else ""
            examples = [
                f"'{_ORDERS[order][1].format(mark[1] if mark else '/', year)}{clock}'" for order in fitting
            ]
            raise InputError(
                f"The dates could be {' or '.join(_ORDERS[order][0] for order in fitting)}, as with "
                f"{self._cite(differing)}. Pass --time-format, such as {' or '.join(examples)}."
            )

        has_clock, has_nanoseconds, zoned, unzoned = self._fetch("clocks")[0]
        if zoned and unzoned:
            raise InputError(
                f"The time {self._cite(zoned)} has an offset, but {self._cite(unzoned)} has none, "
                "so they cannot be put in order. Give all of them one, or none."
            )
        kind = (
            "nanoseconds" if has_nanoseconds else "zoned" if zoned else "timestamp" if has_clock else "date"
        )
        times = stored(self.run, self._sql("as_dates", reading=fitting[0], kind=kind))
        if text := self.run.value(f"select min(text) from {times.sql} where time is null"):
            raise InputError(
                f"The time {self._cite(text)} is outside the years 1678 to 2261 of nanosecond times."
            )
        return times

    def _unreadable(self, text: str, wanted: str) -> InputError:
        if re.fullmatch(r"(?i)\s*[+-]?(nan|inf|infinity|∞)\s*", text):
            return InputError(f"The time {self._cite(text)} is not finite.")
        return InputError(f"The time {self._cite(text)} is not {wanted}. Correct it, or pass --time-format.")

    def _cite(self, text: str) -> str:
        return self.table.cite(self.name, text)

    def _sql(self, template: str, **variables: Any) -> str:
        return self.run.script(f"input/times/{template}.sql", table=self.table, name=self.name, **variables)

    def _fetch(self, template: str, **variables: Any) -> list[tuple[Any, ...]]:
        return self.run.engine.fetch(self._sql(template, **variables))
