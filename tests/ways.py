"""The two ways to call the product, Python and macro, behind one signature."""

from datetime import timedelta
from decimal import Decimal

import seqmine_sql
from seqmine_sql.core.quoting import literal


def store(con, name, rows, columns="id time item"):
    select = ", ".join(f"unnest(${n}) as {column}" for n, column in enumerate(columns.split(), 1))
    con.execute(
        f"create or replace table {name} as select {select}", list(map(list, zip(*rows, strict=True)))
    )
    return name


def stored_options(con, options):
    if "taxonomy" not in options or isinstance(options["taxonomy"], str):
        return options
    return options | {"taxonomy": store(con, "edges", options["taxonomy"], "child parent")}


def as_sql(value):
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_sql, value))}]"
    if isinstance(value, timedelta):
        return f"to_microseconds({value // timedelta(microseconds=1)})"
    return str(value) if isinstance(value, float | Decimal) else literal(value)


def by_python(con, name, *arguments, **options):
    with getattr(seqmine_sql, name)(*arguments, con=con, **stored_options(con, options)) as table:
        return table.to_dicts()


def by_macro(con, name, *arguments, **options):
    named = [f"{key} := {as_sql(value)}" for key, value in stored_options(con, options).items()]
    found = con.execute(f"from seq_{name}({', '.join([*map(as_sql, arguments), *named])})")
    return [dict(zip([c[0] for c in found.description], row, strict=True)) for row in found.fetchall()]


def frozen(pattern):
    return tuple(map(tuple, pattern))
