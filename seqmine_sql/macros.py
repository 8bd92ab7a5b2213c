"""The SQL macros, rendered from the same scripts that the driver plays."""

import textwrap
from dataclasses import dataclass
from functools import cache
from typing import Any

from seqmine_sql.algorithms.kernels import MOST_ROWS_PER_BLOCK
from seqmine_sql.algorithms.sequences import MOST_JOINED
from seqmine_sql.quoting import literal
from seqmine_sql.script import Body, Ctes


@dataclass(frozen=True)
class Macro:
    name: str
    parameters: list[str]
    summary: str
    example: str
    body: str
    scalar: bool

    def statements(self, persistent: bool) -> str:
        parameters = textwrap.fill(
            ", ".join(parameter.replace(" ", "\0") for parameter in self.parameters),
            100,
            break_long_words=False,
        )
        head = textwrap.indent(parameters.replace("\0", " "), "    ")
        table = "" if self.scalar else " table"
        return (
            f"create or replace {'' if persistent else 'temp '}macro {self.name}(\n{head}\n) as{table}\n"
            f"{self.body};\n\n"
            f"comment on macro{table} {self.name} is {literal(f'{self.summary} Example: {self.example}')};"
        )


@cache
def definitions(template: str = "macros/all.sql") -> list[Macro]:
    """Every macro that a template defines with `{% call define(...) %}`."""
    player = Ctes()
    macros: list[Macro] = []

    def define(
        name: str, parameters: list[str], summary: str, example: str, *, scalar: bool = False, caller: Body
    ) -> str:
        macros.append(Macro(name, parameters, summary, example, player.query(caller=caller), scalar))
        return ""

    player.variables.update(define=define, defined=macros)
    player.variables.update(MOST_JOINED=MOST_JOINED, MOST_ROWS_PER_BLOCK=MOST_ROWS_PER_BLOCK)
    player.script(template)
    return macros


def macro_script(*, persistent: bool = False) -> str:
    """One self-contained script that defines every macro."""
    header = "-- The seqmine macros for DuckDB 2. Written by `seqmine macros`; start with `from seq_help();`"
    return "\n\n".join([header, *(macro.statements(persistent) for macro in definitions())]) + "\n"


def install_macros(con: Any, *, persistent: bool = False) -> None:
    """Define the macros on a DuckDB connection: for its lifetime, or stored in its database."""
    con.execute(macro_script(persistent=persistent))
