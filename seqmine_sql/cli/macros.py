"""`seqmine macros`, `seqmine install` and `seqmine shell`."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.resources import files
from itertools import pairwise

import click
lazy import duckdb

from seqmine_sql.core.quoting import literal
from seqmine_sql.core.secrets import may_hold_password
from seqmine_sql.errors import InputError, RunError
lazy from seqmine_sql.macros.definitions import definitions, install_macros, macro_script
lazy from seqmine_sql.output.files import standard_output

# The shell's options that take a value.
_WITH_VALUE = re.compile(
    r"--?(c|s|f|cmd|init|newline|nullvalue|separator|storage.version|format-file|manual|connect|serve)"
)
_NOT_A_FILE = "The macros are for DuckDB. Give the path of a DuckDB file."


@click.command("macros", epilog="\b\nExample:\n  seqmine macros > seqmine.sql && duckdb -init seqmine.sql")
@click.option("--persistent", is_flag=True, help="Make macros that are stored in the database.")
def macros(persistent: bool) -> None:
    """Print one script that defines the SQL macros."""
    standard_output().buffer.write(macro_script(persistent=persistent).encode())
    sys.stdout.flush()


@click.command("install", epilog="\b\nExample:\n  seqmine install shop.duckdb")
@click.argument("database", type=click.Path(dir_okay=False))
def install(database: str) -> None:
    """Store the SQL macros in a DuckDB file.

    They take the place of any earlier ones. The file is made if there is none.
    """
    if may_hold_password(database):
        raise InputError(_NOT_A_FILE)
    try:
        with duckdb.connect() as con:
            con.execute(f"attach {literal(database)} as target (type duckdb); use target; begin")
            install_macros(con, persistent=True)
            con.commit()
    except duckdb.Error as error:
        kind = RunError if re.search("lock|space|quota", str(error)) else InputError
        raise kind(f"Cannot write to {database}: {str(error).splitlines()[0]}") from error
    click.echo(f"Stored {len(definitions(persistent=True))} macros. Start with: from seq_help();", err=True)


@click.command(
    "shell",
    context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]},
    epilog="\b\nExamples:\n  seqmine shell shop.duckdb\n  seqmine shell -readonly shop.duckdb",
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DATABASE] [SHELL OPTIONS]")
def shell(arguments: tuple[str, ...]) -> int:
    """Start the DuckDB shell with the macros loaded. They are not stored in DATABASE."""
    # The shell would repeat an option that it does not know, and a DATABASE that it cannot open.
    own = [now for before, now in pairwise(["", *arguments]) if not _WITH_VALUE.fullmatch(before)]
    flags, others = ([text for text in own if text.startswith("-") == is_flag] for is_flag in (True, False))
    for text in flags + others[:1]:
        if may_hold_password(text) and not re.fullmatch(r":memory:\w*|md:\w*", text):
            raise InputError(_NOT_A_FILE)
    search = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    program = shutil.which("duckdb", path=search)
    if program is None:
        raise RunError("There is no duckdb program on the PATH. Install it with: pip install duckdb-cli")
    script = str(files("seqmine_sql") / "sql" / "seqmine.sql").replace("\\", "/").replace('"', '\\"')
    # Not -init, which would take the place of the user's ~/.duckdbrc.
    command = [program, "-cmd", f'.read "{script}"', *arguments]
    if os.name == "posix":
        os.execv(program, command)
    return subprocess.call(command)
