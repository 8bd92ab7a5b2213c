"""Any source of patterns as rows of lists."""

import re
from typing import Any

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.text import shortened
from seqmine_sql.engines.base import input_errors
from seqmine_sql.errors import InputError
from seqmine_sql.input.relation import Relation, described, stored
from seqmine_sql.input.tables import read_table
from seqmine_sql.input.warehouse import brought, is_local
from seqmine_sql.runtime.run import Run


def read_patterns(run: Run, source: Any, reading: Options) -> Relation:
    """Rows of (pattern), each a list of lists. JSON text, as in our CSV output, gives items of text."""
    if is_local(run, source, reading):
        return brought(run, lambda local: read_patterns(local, source, reading))
    table = read_table(run, source, reading, expected=["pattern"], only=True)
    ((name,),) = table.find(run, {"patterns": ["pattern"]}).values()
    kind = table.columns[name]
    # The type of a Postgres array does not say how many dimensions it has.
    is_text = kind in ("VARCHAR", "JSON") or (run.engine.nests_as_json and kind.endswith("]"))
    if is_text:
        for (value,) in run.engine.fetch(run.script("input/pattern_misfit.sql", table=table, name=name)):
            raise InputError(
                f'The pattern {table.cite(name, value)} is not JSON such as [["a"], ["b", "c"]].'
            )
    elif not re.search(r"[^\]](\[\d*\]){2}$", kind):
        raise InputError(
            f"The pattern column is of type {shortened(kind)}, but must hold lists of lists of items."
        )
    patterns = run.script("input/patterns.sql", table=table, name=name, is_text=is_text)
    if is_text and run.engine.nests_as_json:  # there, bad JSON shows only as it is read
        with input_errors("A pattern is not JSON"):
            return stored(run, f"select * from {patterns} as patterns")
    return described(run, patterns)
