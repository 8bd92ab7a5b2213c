"""Tables, views and queries in a DuckDB database."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import duckdb

from seqmine_sql.core.paths import matching
from seqmine_sql.core.quoting import identifier, name_parts
from seqmine_sql.core.templates import render
from seqmine_sql.core.text import listed
from seqmine_sql.engines.base import input_errors
from seqmine_sql.errors import InputError

if TYPE_CHECKING:
    from seqmine_sql.engines.duckdb.engine import DuckDB


class Entry(NamedTuple):
    catalog: str
    schema: str
    name: str
    definition: str | None  # of a view
    in_search_path: bool

    @property
    def sql(self) -> str:
        return ".".join(identifier(part) for part in self[:3])

    def answers_to(self, parts: list[str]) -> bool:
        catalog, schema, name = (part.lower() for part in self[:3])
        spellings = [[catalog, schema, name], [schema, name]]
        spellings += [[catalog, name]] * (schema == "main") + [[name]] * self.in_search_path
        return [part.lower() for part in parts] in spellings


def qualified(name: str) -> str:
    return ".".join(identifier(part) for part in name_parts(name))


def entries(engine: DuckDB) -> list[Entry]:
    """Every table and view, in the order in which a name finds them."""
    engine.attach()
    select = render("engines/duckdb_catalog.sql")
    return [Entry(*row) for row in engine.fetch_aside(select)]


def find_table(engine: DuckDB, name: str) -> tuple[str, bool] | None:
    """A table's name in SQL, and whether it is a view.

    DuckDB is asked through its catalog: a failed statement would abort the caller's transaction.
    """
    known = entries(engine)
    for parts in (name_parts(name), [name]):
        if found := [entry for entry in known if entry.answers_to(parts)]:
            # With several schemas on the search path, DuckDB knows which one comes first.
            ambiguous = len(found) > 1 and all(entry.in_search_path for entry in found)
            sql = ".".join(map(identifier, parts)) if ambiguous else found[0].sql
            return sql, any(entry.definition is not None for entry in found)
    return None


def no_such_table(engine: DuckDB, name: str) -> InputError:
    names = [
        entry.name if entry.in_search_path else f"{entry.schema}.{entry.name}"
        for entry in entries(engine)
        if not entry.name.startswith("seqmine_")
    ]
    hint = f"The tables are: {listed(names)}." if names else "The database has no tables."
    if engine.owned and engine.file is None:
        hint = "For a table, give its database too (--db, or db= or con= in Python)."
    return InputError(f"There is no file, table or view {name!r}. {hint}")


def files_named_in(query: str) -> list[Path]:
    """The files that a query may read: those that its strings and quoted names spell."""
    text = query.encode()
    starts = [start for start, _ in duckdb.tokenize(query)]
    tokens = [
        text[start:end].decode().strip() for start, end in zip(starts, [*starts[1:], None], strict=False)
    ]
    names = [token[1:-1].replace(token[0] * 2, token[0]) for token in tokens if token[:1] in ("'", '"')]
    return [path for name in names if "." in name or os.sep in name for path in matching(name)]


def note_inputs(engine: DuckDB, select: str) -> None:
    """Records the files behind a query and its views, so that no answer is written over one."""
    views = {entry: entry.definition for entry in entries(engine) if entry.definition}
    texts = [select]
    for text in texts:
        engine.files_read += [path.absolute() for path in files_named_in(text)]
        texts += [views.pop(view) for view in list(views) if view.name.lower() in text.lower()]


def subquery(engine: DuckDB, query: str) -> str:
    """The user's query in parentheses, where it can only read."""
    text = query.encode()
    tokens = [at for at, kind in duckdb.tokenize(query) if kind != duckdb.token_type.comment]
    while tokens and text[tokens[-1] :].startswith(b";"):
        text = text[: tokens.pop()]
    if any(text[at:].startswith(b";") for at in tokens):
        raise InputError("query must be a single SELECT, but it holds several statements.")
    with input_errors("The query is not valid"):
        kinds = [statement.type for statement in engine.call(lambda con: con.extract_statements(query))]
    if [kind.name for kind in kinds] not in (["SELECT"], ["MULTI"]):  # a pivot is MULTI
        raise InputError("query must be a single SELECT: the source is only read.")
    return f"(\n{text.decode()}\n)"
