"""The `seqmine` command: finds the subcommand, and turns errors and warnings into plain lines."""

import gc
import importlib
import io
import os
import re
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

import click

from seqmine_sql.core.secrets import HIDDEN, may_hold_password
from seqmine_sql.core.text import printable
from seqmine_sql.errors import InputError, SeqmineError

# Each is imported only when it is called, since start-up is most of a short run.
COMMANDS = frozendict(
    {
        "mine": "seqmine_sql.cli.mine:command",
        "significant": "seqmine_sql.cli.significant:command",
        "match": "seqmine_sql.cli.analysis:match",
        "profile": "seqmine_sql.cli.analysis:profile",
        "rules": "seqmine_sql.cli.analysis:rules",
        "compare": "seqmine_sql.cli.analysis:compare",
        "shell": "seqmine_sql.cli.macros:shell",
        "macros": "seqmine_sql.cli.macros:macros",
        "install": "seqmine_sql.cli.macros:install",
        "generate": "seqmine_sql.cli.generate:command",
        "ts": "seqmine_sql.cli.timeseries:command",
    }
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(importlib.import_module(module), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            return 0  # the reader has all that it wants, as with `| head`


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="seqmine-sql", prog_name="seqmine")
def seqmine() -> None:
    """Sequential pattern mining that runs as SQL, where the data already is.

    \b
    Examples:
      seqmine mine orders.csv --id-col customer --time-col day --item-col product --min-support 1%
      seqmine mine sales.orders --db shop.duckdb --min-count 50 --keep closed --into sales.patterns
    """


def tell(message: object) -> None:
    """Print to standard error. Messages quote users' data, which must not drive the terminal."""
    with suppress(OSError):  # nobody is listening
        click.echo("\n".join(printable(line) for line in str(message).split("\n")), err=True)


def _show_warning(message: Warning | str, *where: Any, **more: Any) -> None:
    tell(f"Warning: {message}")


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit code."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            code = seqmine.main(arguments, prog_name="seqmine", standalone_mode=False)
    except click.ClickException as error:
        error.show(usage := io.StringIO())
        tell(_without_addresses(usage.getvalue().rstrip(), sys.argv[1:] if arguments is None else arguments))
        return error.exit_code
    except click.Abort, KeyboardInterrupt:
        tell("Interrupted.")
        return 130
    except (SeqmineError, OSError) as error:
        tell(f"Error: {error}")
        return 2 if isinstance(error, InputError) else 1
    return code if isinstance(code, int) else 0


def _without_addresses(message: str, arguments: Sequence[str]) -> str:
    """click quotes what it cannot place: an argument, or the value in --flag=value or -fvalue."""
    for argument in sorted(arguments, key=len, reverse=True):
        value = re.sub(r"^--[\w-]+=?|^-\w", "", argument)
        if may_hold_password(value):
            for spelling in (repr(value)[1:-1], value):
                message = message.replace(spelling, HIDDEN)
    return message


def _hang_up(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_IGN)  # a closing terminal says it twice, which would cut the clean-up
    raise KeyboardInterrupt


def _plug_closed_streams() -> None:
    """The next file to be opened would take a closed stream's number, and so get what is printed."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    if sys.stderr is None:
        sys.stderr = open(2, "w", closefd=False)  # noqa: SIM115


def main() -> NoReturn:
    _plug_closed_streams()
    # A plain `kill` and a closed terminal clean up as Ctrl-C does, the latter unless nohup ignores it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _hang_up)
    # Python holds next to nothing but modules here, and collecting among those slows both start and exit.
    gc.set_threshold(200_000)
    code = run()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again on exit, and print a traceback
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()
    sys.exit(code)
