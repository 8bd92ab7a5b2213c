"""`seqmine generate`."""

from collections.abc import Callable
from typing import Any

import click

from seqmine_sql.cli.common import answer, output_options, resource_options
from seqmine_sql.synthetic import Parameters, generate


def _parameter(name: str, kind: type, meaning: str, *letter: str) -> Callable[[Any], Any]:
    flag = "--" + name.replace("_", "-")
    return click.option(flag, *letter, type=kind, help=f"{meaning} Default: {getattr(Parameters, name)}.")


@click.command("generate")
@_parameter("n_sequences", int, "Sequences to make.", "-D")
@_parameter("mean_transactions", float, "Transactions in a sequence, on average.", "-C")
@_parameter("mean_items", float, "Items in a transaction, on average.", "-T")
@_parameter("pattern_steps", float, "Steps in a planted sequence, on average.", "-S")
@_parameter("pattern_items", float, "Items in a planted item set, on average.", "-I")
@_parameter("n_items", int, "Distinct items to draw from.", "-N")
@_parameter("n_patterns", int, "Planted sequences.")
@_parameter("n_itemsets", int, "Planted item sets.")
@_parameter("seed", int, "The same seed gives the same data.")
@click.option("--db", metavar="DATABASE", help="An existing DuckDB file, for --into.")
@resource_options
@output_options
def command(**arguments: Any) -> None:
    """Make the papers' synthetic customer sequences.

    They come as rows of (id, time, item).

    \b
    Examples:
      seqmine generate -D 100000 -C 10 -T 5 -S 4 -I 2.5 --output c10_t5.parquet
      seqmine generate -D 1000 --seed 7 --output small.spmf
      seqmine generate --db shop.duckdb --into events
    """
    answer(generate, arguments)
