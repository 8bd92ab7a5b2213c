"""`seqmine ts`: a command for each function of seqmine_sql.timeseries."""

from collections.abc import Callable
from typing import Any

import click

from seqmine_sql import timeseries
from seqmine_sql.cli.common import answer, count_option, options, output_options, source_options
from seqmine_sql.output.table import Table

MODELS = ["additive", "multiplicative", "mixed-additive", "mixed-multiplicative"]


@click.group("ts")
def command() -> None:
    """Decompose, forecast and search time series.

    They are read from rows of (id, time, value).

    \b
    Examples:
      seqmine ts forecast sales.csv --time-col month --value-col units --period 12 --horizon 6
      seqmine ts search readings.parquet --shape 0,1,3,2,0 --top-k 10 --normalize
    """


def _add(function: Callable[..., Table], summary: str, *own_options: Callable[[Any], Any]) -> None:
    @command.command(function.__name__.replace("_", "-"), help=summary, short_help=summary)
    @options(
        *own_options,
        click.option("--value-col", metavar="NAME", help="The value column. Default: value."),
        click.option(
            "--decimal-mark", type=click.Choice(["point", "comma"]), help="For values such as 1,234."
        ),
        click.option(
            "--time-zone", metavar="NAME", help="Whose days and months zoned times follow. Default: local."
        ),
        source_options,
        output_options,
    )
    def run(**arguments: Any) -> None:
        answer(function, arguments)


def _numbers(context: click.Context, option: click.Parameter, text: str) -> list[float]:
    try:
        return [float(number) for number in text.strip().strip("[]").split(",")]
    except ValueError:
        raise click.BadParameter("give numbers with commas between them, such as 1,3,2.5") from None


_model = click.option("--model", type=click.Choice(MODELS), help="How the parts combine. Default: additive.")
_reference = click.option(
    "--reference", metavar="SOURCE", help="The series to compare with. Default: SOURCE."
)
_orders = options(
    count_option("--ar", "AR terms. Default: chosen for each series by AIC."),
    count_option("--ma", "MA terms. Default: 0."),
    count_option("--max-ar", "The most AR terms that AIC may choose. Default: 12."),
)
_shape = options(
    click.option("--shape", required=True, metavar="NUMBERS", callback=_numbers, help="Such as 0,1,3,2,0."),
    click.option("--epsilon", type=float, help="The greatest Euclidean distance."),
    count_option("--top-k", "Only the N nearest."),
    click.option("--normalize", is_flag=True, help="Compare z-scores, to ignore level and scale."),
)

_add(
    timeseries.decompose,
    "Split each series into trend, season and remainder.",
    count_option("--period", "Points in one season, such as 12 for months.", required=True),
    _model,
    click.option("--cycle", is_flag=True, help="Split the trend into a line and a cycle."),
)
_add(timeseries.arma, "Fit an AR, MA or ARMA model to each series.", _orders)
_add(
    timeseries.forecast,
    "Forecast by ARMA (the default), by trend and season, or by smoothing.",
    count_option("--horizon", "Points to forecast.", required=True),
    _orders,
    count_option("--period", "Extend the trend line and repeat a season of N points."),
    _model,
    click.option("--alpha", type=float, help="Smooth exponentially, with this weight on the newest point."),
)
_add(
    timeseries.ar_distance,
    "Compare the AR model of each series with that of each reference.",
    _reference,
    count_option("--ar", "AR terms.", required=True),
)
_add(timeseries.nearest, "Find the series nearest to a shape of the same length.", _shape)
_add(timeseries.search, "Find the stretches of the series nearest to a shape.", _shape)
_add(
    timeseries.similarity,
    "Score how alike series are, allowing for noise, scaling and translation.",
    _reference,
    count_option("--window-size", "Points in a window. Default: 8."),
    click.option("--epsilon", type=float, help="How far windows on [-1, 1] may differ. Default: 0.2."),
    count_option("--max-gap", "Points that a segment may skip between windows. Default: 2."),
    count_option("--min-length", "The fewest matched points in a segment. Default: two windows."),
    click.option("--scale-tolerance", type=float, help="Between neighbouring matches. Default: 0.1."),
    click.option(
        "--relative-to",
        type=click.Choice(["both", "shorter"]),
        help="Score as a share of both series (the default) or of the shorter.",
    ),
    count_option("--max-matches", "Stop if a pair has more matching windows. Default: 50,000."),
)
_add(
    timeseries.symbols,
    "Turn each series into events for `seqmine mine`.",
    count_option("--segment-size", "Points averaged into one letter. Default: 1."),
    count_option("--alphabet-size", "Letters, from 2 to 26. Default: 4."),
)
