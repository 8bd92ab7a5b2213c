"""`seqmine mine`."""

import sys
from typing import Any

import click

from seqmine_sql.api import mine
from seqmine_sql.cli.common import Command, answer, flags, output_options, source_options, with_report
from seqmine_sql.core.options import Pass
from seqmine_sql.result import Result
lazy from seqmine_sql.report.patterns import plotly_script

EXAMPLES = """\b
Examples:
  seqmine mine orders.csv --id-col customer --time-col day --item-col product --min-support 1%
  seqmine mine clicks.parquet --top-k 20 --min-steps 2 --max-gap 30m --ends-with checkout
  seqmine mine sales.orders --db shop.duckdb --min-count 50 --keep closed --into sales.patterns
"""


def progress(done: Pass) -> None:
    """One line for each pass, if someone is watching."""
    if sys.stderr.isatty():
        outcome = f"{done.large:,} large" if done.counted else "skipped"
        phase = "" if done.phase == "forward" else f" ({done.phase})"
        click.echo(
            f"pass {done.k}{phase}: {done.candidates:,} candidates, {outcome}, {done.seconds:.2f} s", err=True
        )


@click.command("mine", cls=Command, epilog=EXAMPLES)
@flags(mine)
@source_options
@output_options
@click.option("--report", metavar="FILE.html", help="Also write a page to explore the patterns in a browser.")
def command(report: str | None, **arguments: Any) -> None:
    """Find what follows what in rows of (id, time, item).

    SOURCE is a table of --db, or a CSV, TSV, Parquet, JSON Lines or SPMF file, a glob, or - for
    standard input. Give --min-support, --min-count or --top-k.
    """
    if report is not None:
        plotly_script()  # before the work
    answer(with_report(mine, report, arguments["output"]), {**arguments, "on_pass": progress}, Result.summary)
