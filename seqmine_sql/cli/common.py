"""The options that commands share, and the way from a command line to the library and back."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from seqmine_sql.table import Table

Command = TypeVar("Command", bound=Callable[..., Any])
Answer = TypeVar("Answer", bound=Table)


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several click options as one decorator, listed in this order by --help."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


source_options = options(
    click.argument("source", required=False),
    click.option("--query", metavar="SELECT", help="Read this query in place of SOURCE."),
    click.option("--db", metavar="DATABASE", help="The database to run in. Default: an in-memory DuckDB."),
    click.option(
        "--input-format",
        type=click.Choice(["csv", "tsv", "parquet", "json", "spmf"], case_sensitive=False),
        help="Default: by the file's extension; csv for standard input (-).",
    ),
    click.option("--encoding", metavar="NAME", help="Of a text file that is not UTF-8: cp1252, utf-16, ..."),
    click.option("--time-format", metavar="FORMAT", help="Of text times, such as '%d/%m/%Y %H:%M'."),
    click.option(
        "--id-col", metavar="NAME", multiple=True, help="The id column; repeat for several. Default: id."
    ),
    click.option("--time-col", metavar="NAME", help="The time column. Default: time."),
    click.option("--memory-limit", metavar="SIZE", help="Such as 2GB. Work past it spills to disk."),
    click.option("--threads", type=int, metavar="N", help="Default: one for each core."),
    click.option("--temp-directory", metavar="FOLDER", help="Where to spill. Default: the system's."),
    click.option("--work-schema", metavar="NAME", help="Where Postgres or Spark keeps the work tables."),
    click.option("--show-sql", is_flag=True, help="Print a script that replays the run, not its answer."),
)

item_options = options(
    click.option("--item-col", metavar="NAME", help="The item column. Default: item."),
    click.option("--item-separator", metavar="TEXT", help="Split baskets in one cell, such as 40,60,70."),
)

output_options = options(
    click.option(
        "--format",
        type=click.Choice(["table", "csv", "json", "spmf", "parquet"], case_sensitive=False),
        help="Default: table, or by the extension of --output. json is one object a line.",
    ),
    click.option("--output", "-o", metavar="FILE", help="Write to this file."),
    click.option("--into", metavar="TABLE", help="Save as this table of --db."),
    click.option("--replace", is_flag=True, help="Let --into replace an existing table."),
)


def answer(
    function: Callable[..., Answer],
    arguments: Mapping[str, Any],
    summary: Callable[[Answer], str | None] | None = None,
) -> None:
    """Call `function(source, **options)` and deliver its table as `output_options` say.

    `arguments` are a command's, as click gives them. Those that were not given are left out, and a
    repeated option becomes a list. What `summary` returns is printed on standard error.
    """
    given = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in arguments.items()
        if value is not None and value != ()
    }
    if len(given.get("id_col", ())) == 1:
        given["id_col"] = given["id_col"][0]
    for name in ("format", "output", "into", "replace", "show_sql"):
        given.pop(name, None)
    with function(*([given.pop("source", None)] if "source" in arguments else []), **given) as table:
        for row in table.to_dicts():
            click.echo(row)
        if summary and (line := summary(table)):
            click.echo(line, err=True)
