"""`seqmine match`, `profile`, `rules` and `compare`."""

from collections.abc import Callable
from typing import Any

import click

from seqmine_sql import api
from seqmine_sql.cli.common import Command, answer, flags, output_options, source_options
from seqmine_sql.cli.mine import progress
from seqmine_sql.errors import InputError
from seqmine_sql.output.table import Table

patterns_option = click.option(
    "--patterns", metavar="SOURCE", help="A file or table with a pattern column, as mine and rules write."
)


def _examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "".join(f"  seqmine {line}\n" for line in lines)


def _counted(one: str, many: str) -> Callable[[Table], str]:
    return lambda table: f"{len(table):,} {one if len(table) == 1 else many}"


def _one_standard_input(arguments: dict[str, Any]) -> None:
    if arguments["source"] == arguments["patterns"] == "-":
        raise InputError("Standard input can be SOURCE or --patterns, not both.")


@click.command(
    cls=Command,
    epilog=_examples(
        """match orders.csv --pattern '[["tent"], ["stove", "gas"]]' --max-gap '30 days'""",
        "match orders.csv --patterns patterns.csv --output who.parquet",
    ),
)
@click.option("--pattern", metavar="JSON", help="""A list of steps, such as '[["a"], ["b", "c"]]'.""")
@patterns_option
@flags(api.match)
@source_options
@output_options
def match(**arguments: Any) -> None:
    """List the ids that contain a pattern, and when.

    Each time is when a step ends, in the earliest match. Give --pattern, or --patterns for many.
    """
    if (arguments["pattern"] is None) == (arguments["patterns"] is None):
        raise InputError("Give either --pattern or --patterns.")
    _one_standard_input(arguments)
    function = api.match if arguments["patterns"] is None else api.match_all
    answer(function, arguments, _counted("match", "matches"))


@click.command(cls=Command, epilog=_examples("profile this_year.csv --patterns last_years_patterns.csv"))
@patterns_option
@flags(api.profile)
@source_options
@output_options
def profile(**arguments: Any) -> None:
    """Count given patterns, and time their steps.

    Each pattern gets the median and the 90th percentile of the time from each step to the next.
    """
    _one_standard_input(arguments)
    answer(api.profile, arguments, _counted("pattern", "patterns"))


@click.command(
    cls=Command,
    epilog=_examples(
        "rules clicks.csv --min-support 1% --ends-with checkout --min-confidence 50%",
        "rules clicks.csv --min-support 1% --sort-by lift --top-k 20",
    ),
)
@flags(api.rules)
@source_options
@output_options
def rules(**arguments: Any) -> None:
    """Find what comes next, with confidence and lift.

    Each mined pattern of several steps is a rule: its other steps, then its last.
    """
    answer(api.rules, {**arguments, "on_pass": progress}, _counted("rule", "rules"))


@click.command(
    cls=Command, epilog=_examples("compare clicks.csv --cohort-col churned --min-support 5% --keep closed")
)
@flags(api.compare)
@source_options
@output_options
def compare(**arguments: Any) -> None:
    """Find the patterns that set cohorts apart.

    Each cohort is mined by itself, and every pattern found is counted in all of them. The widest
    differences come first.
    """
    answer(api.compare, {**arguments, "on_pass": progress}, _counted("row", "rows"))
