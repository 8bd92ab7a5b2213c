"""`seqmine mine`, and the mining options that other commands share."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import click

from seqmine_sql.api import mine
from seqmine_sql.cli.common import answer, count_option, item_options, options, output_options, source_options
from seqmine_sql.core.options import ALGORITHMS, KEEPS, MAX_PATTERNS, Pass
from seqmine_sql.errors import InputError
from seqmine_sql.result import Result


def _duration(flag: str, meaning: str) -> Any:
    return click.option(flag, metavar="DURATION", help=meaning)


def _items(flag: str, meaning: str) -> Any:
    return click.option(flag, metavar="ITEM", multiple=True, help=f"{meaning} Repeat for several.")


constraint_options = options(
    _duration("--min-gap", "A step starts more than this after the last one ends: 3, '30 days', 90m."),
    _duration("--max-gap", "A step ends at most this after the last one starts."),
    _duration("--window-size", "The items of a step may be spread over this much time."),
    _duration("--max-span", "The last step ends at most this after the first one starts."),
    click.option("--adjacent", is_flag=True, help="Steps are consecutive transactions."),
    click.option("--taxonomy", metavar="SOURCE", help="Columns child and parent. Items match ancestors."),
    click.option(
        "--taxonomy-levels",
        metavar="COLUMN",
        multiple=True,
        help="Read --taxonomy as a dimension table: repeat for its columns, from the item upward.",
    ),
)

mining_options = options(
    click.option("--min-support", metavar="FRACTION", help="Of the sequences: 0.01 or 1%."),
    count_option("--min-count", "The same as a number of sequences."),
    count_option("--top-k", "Only the first N patterns. Alone, it finds its own threshold."),
    click.option("--algorithm", type=click.Choice(ALGORITHMS), help="Default: gsp."),
    click.option("--keep", type=click.Choice(KEEPS), help="Default: all for gsp, otherwise maximal."),
    count_option("--stride", "How many lengths dynamic-some jumps. Default: 2."),
    click.option("--min-interest", type=float, metavar="RATIO", help="Drop what a generalisation explains."),
    count_option("--min-steps", "Only patterns of at least N steps."),
    count_option("--max-steps", "Only patterns of at most N steps."),
    count_option("--max-items", "Only patterns of at most N items."),
    _items("--starts-with", "The first step holds one of these."),
    _items("--ends-with", "The last step holds one of these."),
    _items("--contains", "The pattern holds all of these."),
    count_option("--max-patterns", f"Stop with an error past this many. Default: {MAX_PATTERNS}."),
)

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


@click.command("mine", epilog=EXAMPLES)
@mining_options
@constraint_options
@source_options
@item_options
@output_options
@click.option("--report", metavar="FILE.html", help="Also write a page to explore the patterns in a browser.")
def command(report: str | None, **arguments: Any) -> None:
    """Find what follows what in rows of (id, time, item).

    SOURCE is a table of --db, or a CSV, TSV, Parquet, JSON Lines or SPMF file, a glob, or - for
    standard input. Give --min-support, --min-count or --top-k.
    """
    function = mine if report is None else _with_report(report, arguments["output"])
    answer(function, {**arguments, "on_pass": progress}, Result.summary)


def _with_report(path: str, output: str | None) -> Callable[..., Result]:
    """mine(), and then the page. What could stop the page is checked before the mining."""
    from seqmine_sql.report import check_page, plotly_script

    plotly_script()
    check_page(path, [])
    if output is not None and os.path.realpath(output) == os.path.realpath(path):
        raise InputError(f"--report and --output are both {path}.")

    def mine_and_plot(source: Any, **options: Any) -> Result:
        with ExitStack() as on_error:
            result = on_error.enter_context(mine(source, **options))
            result.plot(path)
            on_error.pop_all()
        return result

    return mine_and_plot
