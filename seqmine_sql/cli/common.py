"""The options that commands share, and the way from a command line to the library and back."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from functools import wraps
from pathlib import Path
from typing import Any

import click

from seqmine_sql.cli import tell
from seqmine_sql.core.keywords import Options, declared
from seqmine_sql.core.kinds import Choice, Option, Switch, flag
from seqmine_sql.core.options import Connection
from seqmine_sql.core.paths import matching
from seqmine_sql.core.text import printable
from seqmine_sql.engines import connect
from seqmine_sql.engines.duckdb.catalog import files_named_in
from seqmine_sql.engines.replay import afresh
from seqmine_sql.errors import InputError
from seqmine_sql.output.files import check_target, format_for, standard_output
from seqmine_sql.output.formats import FORMATS
from seqmine_sql.output.table import Table, saving_as
lazy from seqmine_sql.report import check_page

_INPUTS = ("source", "db", "taxonomy", "patterns", "reference")


def options[Command: Callable[..., Any]](*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several click options as one decorator, listed in this order by --help."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def flags(function: Callable[..., Any]) -> Callable[[Any], Any]:
    """A flag for each option that the function declares."""
    return options(*(_flag(name, option) for name, option in declared(function).items() if option.flag))


def _flag(name: str, option: Option) -> Callable[[Any], Any]:
    spellings = [flag(name), *([f"-{option.letter}"] if option.letter else [])]
    if isinstance(option, Switch):
        return click.option(*spellings, is_flag=True, help=option.help)
    notes = [option.help, *["Repeat for several."] * option.several]
    notes += [] if option.default is None else [f"Default: {option.default}."]
    return click.option(
        *spellings,
        type=click.Choice(option.among) if isinstance(option, Choice) else option.parse,
        metavar=None if isinstance(option, Choice) else option.metavar,
        multiple=option.several,
        required=option.required,
        help=" ".join(notes),
    )


class Command(click.Command):
    """Refuses a flag that takes one value and is given twice, where click would keep the last."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                raise click.UsageError(f"{option.opts[0]} takes one value, but is given {times} times.", ctx)
        return super().parse_args(ctx, args)


source_options = options(
    click.argument("source", required=False),
    click.option("--show-sql", is_flag=True, help="Print a script that replays the run, not its answer."),
)

output_options = options(
    click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="Default: table, or by the extension of --output. json is one object a line.",
    ),
    click.option("--output", "-o", metavar="FILE", help="Write to this file."),
    click.option("--into", metavar="TABLE", help="Save as this table of --db."),
    click.option("--replace", is_flag=True, help="Let --into replace an existing table."),
)


_PATTERNS = ["label", "support_count", "support", "n_steps", "n_items", "pattern"]
# Of each answer that Postgres can give. They decide before the work whether --into can refresh a table.
COLUMNS = frozendict(
    mine=_PATTERNS,
    significant=[*_PATTERNS, "expected_count", "ratio", "p_value"],
    match=["id", "times"],
    match_all=["label", "pattern", "id", "times"],
    profile=[*_PATTERNS, "median_gaps", "p90_gaps"],
    rules=[
        "label",
        "antecedent",
        "consequent",
        "support_count",
        "support",
        "confidence",
        "lift",
        "consequent_support",
        "pattern",
    ],
    compare=[
        "label",
        "pattern",
        "cohort",
        "support_count",
        "cohort_size",
        "support",
        "support_elsewhere",
        "difference",
        "ratio",
        "p_value",
    ],
)


def answer[Answer: Table](
    function: Callable[..., Answer],
    arguments: Mapping[str, Any],
    summary: Callable[[Answer], str | None] | None = None,
) -> None:
    """Call `function(source, **options)` and deliver its table as `output_options` say.

    `arguments` are a command's, as click gives them. Those that were not given are left out, and a
    repeated option becomes a list. What `summary` returns is printed on standard error.
    """
    given: dict[str, Any] = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in arguments.items()
        if value is not None and value != ()
    }
    form, output, into = (given.pop(name, None) for name in ("format", "output", "into"))
    replace, show_sql = given.pop("replace", False), given.pop("show_sql", False)
    output = None if output in ("-", "/dev/stdout") else output
    printed = output is None and (into is None or form is not None)
    if show_sql and printed and form:
        raise InputError("--show-sql prints a script in place of the answer. Write the answer with --output.")
    if printed or show_sql:
        standard_output()
    if printed and form == "parquet" and sys.stdout.isatty():
        raise InputError("Parquet cannot be shown on a terminal. Write it with --output.")
    columns = COLUMNS.get(function.__name__)
    if columns and "cohort_col" in given and "cohort" not in columns:
        columns = [*columns, "cohort"]
    _check_destinations(given, form, output, into, replace, columns)

    script = _Script()
    if show_sql:
        given["on_sql"] = script.add
    source = [given.pop("source", None)] if "source" in arguments else []
    with function(*source, **given) as table:
        if show_sql:
            # A replay gives the answer, and overwrites nothing.
            script.add(table._replay_sql())
            script.is_open = False
        if output is not None:
            table.write(output, form)
        if into is not None:
            table.save(into, replace)
        if printed and not show_sql:
            table.show(form or "table")
        if summary and (line := summary(table)):
            tell(line)


def with_report(function: Callable[..., Any], path: str | None, output: str | None) -> Callable[..., Any]:
    """The function, and then its answer's page, if one is asked for. The path is checked before the work."""
    if path is None:
        return function
    check_page(path, [])
    if output is not None and os.path.realpath(output) == os.path.realpath(path):
        raise InputError(f"--report and --output are both {path}.")

    @wraps(function)
    def and_plot(source: Any, **options: Any) -> Any:
        with ExitStack() as on_error:
            table = on_error.enter_context(function(source, **options))
            table.plot(path)
            on_error.pop_all()
        return table

    return and_plot


class _Script:
    is_open = True

    def add(self, statement: str) -> None:
        if self.is_open:
            lines = ";\n".join(afresh(statement)).split("\n")
            text = "\n".join(map(printable, lines) if sys.stdout.isatty() else lines)
            # A comment comes with its own line end.
            click.echo(text if text.endswith("\n") else f"{text};\n", color=True)


def _check_destinations(
    given: Mapping[str, Any],
    form: str | None,
    output: str | None,
    into: str | None,
    replace: bool,
    columns: list[str] | None,
) -> None:
    """Before any work. The table checks again as it is written, when all the inputs are known."""
    names = [given[name] for name in _INPUTS if isinstance(given.get(name), str)]
    if output is not None:
        format_for(output, form)
        inputs = [path for name in names for path in matching(name)] + files_named_in(given.get("query", ""))
        check_target(output, inputs + ([Path("/dev/stdin")] if "-" in names else []))
    if replace and into is None:
        raise InputError("--replace goes with --into.")
    if into is not None:
        tables = [name for name in names if name != given.get("db")]
        with closing(connect(Options(Connection, given))) as engine:
            engine.expect(tables if replace else [], given.get("query") if replace else None)
            with saving_as(into):
                engine.check_table(into, replace, columns)
