"""Findings as a page: the question, and for each a sentence, its count beside chance, and its step times."""

import re
import warnings
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from seqmine_sql.analysis.matching import ticks_of
from seqmine_sql.analysis.significant import Group
from seqmine_sql.core.keywords import Options
from seqmine_sql.core.text import printable
from seqmine_sql.errors import InputError
from seqmine_sql.input.dataset import Dataset, check_measurable
from seqmine_sql.output.formats import Rows
from seqmine_sql.report import Report, render, settings
from seqmine_sql.runtime.run import Run

LISTED = 200
_SECONDS = frozendict(day=86_400, hour=3_600, minute=60, second=1)
# Characters that would vanish, or turn the text around them.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

type StepTimes = dict[tuple[int, str], list[tuple[float, float]]]  # by cohort and label: (median, p90)


@dataclass(frozen=True)
class Finding:
    label: str
    steps: list[list[str]]
    observed: int
    expected: float
    ratio: float
    p_value: float
    number: int  # of its cohort, from 1
    cohort: str | None = None


@dataclass(frozen=True)
class Study:
    """What significant() was given, and the cases that it made of that."""

    source: Any
    dataset: Dataset
    options: Options
    groups: list[Group]


def report_on(run: Run, study: Study, rows: Rows, summary: str) -> Report:
    """`run` has the source and `t.findings`, whose `rows` DuckDB can read."""
    cohort = ", cast(cohort as varchar)" if "cohort" in rows.types else ""
    fetched = rows.engine.fetch(
        "select label, cast(pattern as varchar[][]), support_count, expected_count, ratio, p_value, "
        f"__cohort{cohort} from {rows.table} order by {rows.order} limit {LISTED}"
    )
    findings = [Finding(*row) for row in fetched]
    with run.scope():
        run.create("listed", f"select * from {run.t['findings']} as f order by {rows.order} limit {LISTED}")
        times = _step_times(run, study, {each.number for each in findings if len(each.steps) > 1})
    return render(
        run,
        "findings.html",
        findings=findings,
        n_left_out=run.rows["findings"] - len(findings),
        times=times,
        summary=summary,
        options=study.options,
        groups=study.groups,
        settings=settings(study.source, study.options, "alpha", "seed"),
        duration=figure if study.dataset.time_kind in ("number", "float") else duration,
        figure=figure,
        visible=lambda text: _UNSEEN.sub(lambda found: printable(found[0]), str(text)),
    )


def _step_times(run: Run, study: Study, numbers: set[int]) -> StepTimes | None:
    """Measured on the cases of each of these cohorts. None if the times have no known scale."""
    dataset, options = study.dataset, study.options
    times: StepTimes = defaultdict(list)
    if not numbers:
        return times
    try:
        check_measurable(run, dataset, options)
    except InputError as fault:
        warnings.warn(f"The report does not say how long steps take. {fault}", stacklevel=4)
        return None

    def clock(row: str) -> str:
        return str(run.variables["clock_of"](f"{row}.time"))

    # Cases keep only `time`, which for several time columns is a key.
    stamp = ticks_of(run, dataset)[1] if dataset.written == "time" else clock
    if options.cohort_col is not None:
        run.script("analysis/cohorts.sql")
    elif options.outcome is not None:
        run.script("significant/sequences.sql")
        run.script("significant/outcome.sql")
    for number in sorted(numbers):
        with run.scope():
            if options.cohort_col is not None:
                run.script("analysis/one_cohort.sql", number=number)
            select = run.script("analysis/step_times.sql", number=number, detail="gaps", stamp=stamp)
            for label, median, p90 in run.engine.fetch(select):
                times[number, label].append((median, p90))
    return times


def figure(number: float) -> str:
    """Two digits that count, or all before the point.

    >>> [figure(number) for number in (0, 0.01234, 4.375, 9.97, 1234.5)]
    ['0', '0.012', '4.4', '10', '1,234']
    """
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def duration(microseconds: float) -> str:
    """In the largest unit of which it is at least one.

    >>> [duration(1e6 * seconds) for seconds in (0, 0.25, 90, 3600, 80_000, 400_000)]
    ['0 seconds', '0.25 seconds', '1.5 minutes', '1 hour', '22 hours', '4.6 days']
    """
    seconds = microseconds / 1e6
    unit = next((unit for unit, size in _SECONDS.items() if seconds >= size), "second")
    count = figure(seconds / _SECONDS[unit])
    return f"{count} {unit}{'s' * (count != '1')}"
