"""Given patterns, looked up in a loaded source: who has them, when, and how long their steps take."""

import json
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Opening
from seqmine_sql.core.quoting import as_text
from seqmine_sql.core.templates import exports
from seqmine_sql.errors import InputError
from seqmine_sql.input import Relation, read_patterns
from seqmine_sql.input.dataset import Dataset
from seqmine_sql.mining.patterns import ORDER
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.run import Run


def matches(run: Run, dataset: Dataset, patterns: Any, *, several: bool) -> Table:
    _request(run, dataset, patterns)
    run.script("analysis/matches.sql", detail="times", stamp=lambda row: f"{row}.{dataset.written}")
    run.script("analysis/match.sql", several=several)
    if not several and not run.rows["answer"]:
        # Most likely a slip of the keyboard, which would otherwise pass for a finding.
        for (item,) in run.engine.fetch(run.script("analysis/absent.sql")):
            warnings.warn(f"No sequence has the item {item!r}.", stacklevel=4)
    return answer(run, "__node, __customer")


def profiles(run: Run, dataset: Dataset, patterns: Any) -> Table:
    form, ticks = ticks_of(run, dataset)
    _request(run, dataset, patterns)
    run.script("analysis/matches.sql", detail="gaps", stamp=ticks)
    run.script(
        "analysis/profile.sql", as_duration=partial(exports("analysis/durations.sql").duration, form=form)
    )
    return answer(run, ORDER)


def ticks_of(run: Run, dataset: Dataset) -> tuple[str, Callable[[str], str]]:
    """The form of the times (analysis/durations.sql), and SQL for a row's time as a number that subtracts."""
    durations, form = exports("analysis/durations.sql"), _form_of_time(dataset)
    if form in durations.WIDER and run.value(
        str(durations.needs_wider(run.t["source"], dataset.written, run.variables["clock_of"], form))
    ):
        form = durations.WIDER[form]

    def ticks(row: str) -> str:
        return str(
            durations.ticks(f"{row}.{dataset.written}", run.variables["clock_of"](f"{row}.time"), form)
        )

    return form, ticks


def answer(run: Run, order: str) -> Table:
    run.keep_only("answer")
    return Table(run, "answer", order)


def refuse(run: Run, faults: str) -> None:
    """Raise what the one row of a table of faults says, if it says anything."""
    if fault := run.value(f"select fault from {run.t[faults]} as faults"):
        raise InputError(fault)


def one_pattern(pattern: Any) -> list[list[list[str | None]]]:
    """A list of steps, or its JSON, as a source of one pattern. Its items are text, to be cast later."""
    steps = pattern
    if isinstance(pattern, str):
        try:
            steps = json.loads(pattern, parse_int=str, parse_float=str, parse_constant=str)
        except ValueError, RecursionError:
            steps = None
    steps = [list(step) if _is_list(step) else None for step in steps] if _is_list(steps) else [None]
    if any(
        step is None or any(_is_list(item) or isinstance(item, Mapping) for item in step) for step in steps
    ):
        raise InputError(
            f'pattern is {pattern!r}, but must be a list of steps, each a list of items: [["a"], ["b", "c"]].'
        )
    if not steps or not all(steps):
        raise InputError(f"The pattern {pattern} has {'an empty step' if steps else 'no steps'}.")
    if any(item is None for step in steps for item in step):
        raise InputError(f"The pattern {pattern} holds a null, which is no item.")
    return [[[as_text(item) for item in step] for step in steps]]


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _request(run: Run, dataset: Dataset, patterns: Any) -> None:
    """Makes `t.entry_items`, in the item column's type."""
    if patterns is None:
        raise InputError(
            "Give patterns: a table, a file or a result with a pattern column, or a list of them."
        )
    table = patterns if isinstance(patterns, Relation) else read_patterns(run, patterns, Options(Opening, {}))
    run.t["requested"] = table.sql
    run.script("analysis/entries.sql", item_type="VARCHAR")  # where they have none, until they are checked
    refuse(run, "malformed")

    items = f"{run.t['entry_items']} as entry_items"
    if run.engine.describe(f"select item from {items}")["item"] != dataset.item_type:
        if dataset.item_type != "VARCHAR":
            texts = run.engine.fetch(f"select distinct cast(item as varchar) as text from {items} order by 1")
            dataset.check_items(run, [text for (text,) in texts], "A pattern")
        item = f"cast(cast(item as varchar) as {dataset.item_type})"
        run.create("entry_items", f"select entry, step, {item} as item from {items}")


def _form_of_time(dataset: Dataset) -> str:
    if dataset.time_kind == "number":
        return (
            "whole" if re.fullmatch("U?(TINYINT|SMALLINT|INTEGER)|BIGINT", dataset.time_type) else "decimal"
        )
    kind = dataset.time_kind.removeprefix("zoned_")
    return kind if kind in ("float", "nanoseconds") else "microseconds"
