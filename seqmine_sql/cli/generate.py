"""`seqmine generate`."""

from typing import Any

import click

from seqmine_sql.cli.common import Command, answer, flags, output_options
from seqmine_sql.synthetic import generate


@click.command("generate", cls=Command)
@flags(generate)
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
