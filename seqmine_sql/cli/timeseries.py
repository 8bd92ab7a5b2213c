"""`seqmine ts`: a command for each function of seqmine_sql.timeseries."""

from collections.abc import Callable
from typing import Any

import click

from seqmine_sql import timeseries
from seqmine_sql.cli.common import Command, answer, flags, output_options, source_options
from seqmine_sql.output.table import Table


@click.group("ts")
def command() -> None:
    """Decompose, forecast and search time series.

    They are read from rows of (id, time, value).

    \b
    Examples:
      seqmine ts forecast sales.csv --time-col month --value-col units --period 12 --horizon 6
      seqmine ts search readings.parquet --shape 0,1,3,2,0 --top-k 10 --normalize
    """


def _add(function: Callable[..., Table]) -> None:
    summary = str(function.__doc__).partition("\n")[0]

    @command.command(function.__name__.replace("_", "-"), cls=Command, help=summary, short_help=summary)
    @flags(function)
    @source_options
    @output_options
    def run(**arguments: Any) -> None:
        answer(function, arguments)


for _name in timeseries.__all__:
    _add(getattr(timeseries, _name))
