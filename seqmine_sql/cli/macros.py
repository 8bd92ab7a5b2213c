"""`seqmine macros`, `seqmine install` and `seqmine shell`."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.resources import files

import click

from seqmine_sql.errors import InputError, RunError


@click.command("macros", epilog="\b\nExample:\n  seqmine macros > seqmine.sql && duckdb -init seqmine.sql")
@click.option("--persistent", is_flag=True, help="Make macros that are stored in the database.")
def macros(persistent: bool) -> None:
    """Print one script that defines the SQL macros."""
    from seqmine_sql.macros.definitions import macro_script

    sys.stdout.buffer.write(macro_script(persistent=persistent).encode())
    sys.stdout.flush()


@click.command("install", epilog="\b\nExample:\n  seqmine install shop.duckdb")
@click.argument("database", type=click.Path(dir_okay=False))
def install(database: str) -> None:
    """Store the SQL macros in a DuckDB file.

    They take the place of any earlier ones. The file is made if there is none.
    """
    import duckdb

    from seqmine_sql.core.quoting import literal, may_hold_password
    from seqmine_sql.macros.definitions import definitions, install_macros

    if may_hold_password(database):
        raise InputError("The macros are for DuckDB. Give the path of a DuckDB file.")
    try:
        with duckdb.connect() as con:
            con.execute(f"attach {literal(database)} as target (type duckdb); use target; begin")
            install_macros(con, persistent=True)
            con.commit()
    except duckdb.Error as error:
        kind = RunError if re.search("lock|space|quota", str(error)) else InputError
        raise kind(f"Cannot write to {database}: {str(error).splitlines()[0]}") from error
    click.echo(f"Stored {len(definitions())} macros. Start with: from seq_help();", err=True)


@click.command(
    "shell",
    context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]},
    epilog="\b\nExamples:\n  seqmine shell shop.duckdb\n  seqmine shell -readonly shop.duckdb",
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DATABASE] [SHELL OPTIONS]")
def shell(arguments: tuple[str, ...]) -> int:
    """Start the DuckDB shell with the macros loaded. They are not stored in DATABASE."""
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
