"""`seqmine significant`."""

from typing import Any

import click

from seqmine_sql.api import significant
from seqmine_sql.cli.common import Command, answer, flags, output_options, source_options, with_report
from seqmine_sql.cli.mine import progress
from seqmine_sql.findings import Findings

EXAMPLES = """\b
Examples:
  seqmine significant orders.csv --id-col customer --time-col day --item-col product
  seqmine significant clicks.parquet --cohort-col plan --max-gap 30m
  seqmine significant clicks.parquet --outcome churn --lookback 7d --report churn.html
"""


@click.command("significant", cls=Command, epilog=EXAMPLES)
@flags(significant)
@source_options
@output_options
@click.option("--report", metavar="FILE.html", help="Also write the findings as a page to hand on.")
def command(report: str | None, **arguments: Any) -> None:
    """Find the few patterns that are more than chance.

    Which orders are more common than if each sequence were shuffled? With --cohort-col: what sets a cohort
    apart? With --outcome: what comes before that item? With no threshold, it chooses one that it can afford.
    """
    function = with_report(significant, report, arguments["output"])
    answer(function, {**arguments, "on_pass": progress}, Findings.summary)
