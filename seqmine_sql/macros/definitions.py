"""The SQL macros, rendered from the same scripts that the driver plays."""

from functools import cache
from typing import Any

import duckdb

from seqmine_sql import timeseries
from seqmine_sql.analysis.significant import AFFORDED, FEWEST
from seqmine_sql.core import options
from seqmine_sql.core.quoting import identifier
from seqmine_sql.core.templates import render
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.mining.kernels import MOST_FORKS
from seqmine_sql.mining.search import WAYS_OUT
from seqmine_sql.mining.sequences import MOST_JOINED
from seqmine_sql.runtime.macros import SIGNATURE, Macro, Macros


@cache
def definitions(*, persistent: bool = False) -> list[Macro]:
    """Every macro. Temporary ones come with the helpers that they call, and stored ones stand alone."""
    variables = {"MOST_JOINED": MOST_JOINED, "MOST_FORKS": MOST_FORKS, "WAYS_OUT": WAYS_OUT}
    variables |= {"AFFORDED": AFFORDED, "FEWEST": FEWEST}
    methods = {name: getattr(timeseries, name) for name in timeseries.__all__}
    player = Macros(
        inline=persistent, variables={**variables, "takes": options, "timeseries": methods, "reading": True}
    )
    player.script("macros/all.sql")
    return player.defined


def macro_script(*, persistent: bool = False) -> str:
    """One self-contained script that defines every macro. Its header says why semicolons start the lines."""
    statements = (macro.statements(persistent) for macro in definitions(persistent=persistent))
    return "\n\n; ".join([render("macros/header.sql"), *statements]) + ";\n"


def install_macros(con: Any, *, persistent: bool = False) -> None:
    """Define the macros on a DuckDB connection: for its lifetime, or stored in its current schema.

    Earlier ones of ours are replaced. A macro of your own is never overwritten.
    """
    if not isinstance(con, duckdb.DuckDBPyConnection):
        raise InputError(f"Macros need a DuckDB connection, not a {type(con).__name__}.")
    home = "database_name = current_database() and schema_name = current_schema()"
    try:
        present = con.execute(
            "select distinct function_name, function_type, starts_with(coalesce(comment, ''), ?) "
            "from duckdb_functions() where not internal and function_type like '%macro' and "
            + (home if persistent else "database_name = 'temp'"),
            [SIGNATURE],
        ).fetchall()
        names = {macro.name for macro in definitions(persistent=persistent)}
        if taken := sorted(name for name, _, ours in present if not ours and name.lower() in names):
            raise InputError(
                f"You have a macro of your own named {', '.join(taken)}. Drop or rename it first."
            )
        for name, kind, ours in present:
            if ours:
                con.execute(f"drop macro {'table ' if kind == 'table_macro' else ''}{identifier(name)}")
        for macro in definitions(persistent=persistent):
            con.execute(macro.statements(persistent))
    except duckdb.Error as error:
        raise RunError(f"Cannot install the macros: {str(error).splitlines()[0]}") from error
