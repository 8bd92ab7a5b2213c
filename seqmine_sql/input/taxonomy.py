"""A taxonomy as edges and ancestors, in one type with the source's items."""

import re

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Opening
from seqmine_sql.core.quoting import identifier
from seqmine_sql.core.templates import exports
from seqmine_sql.core.types import INTEGER
from seqmine_sql.input.tables import read_table
from seqmine_sql.runtime.run import Run


def load_taxonomy(run: Run, options: Options, item_type: str, columns: list[str]) -> str:
    """Returns the type that items and nodes share. `columns` are those of `t.source`."""
    levels = options.taxonomy_levels
    names = levels or ["child", "parent"]
    table = read_table(
        run, options.taxonomy, options.only(Opening).but(query=None, input_format=None), expected=names
    )
    (names,) = table.find(run, {"taxonomy_levels" if levels else "taxonomy": names}).values()
    table = table.but(run.macros("input/events.sql").present(table, dict.fromkeys(names), True), names)
    found, column_types = list(map(identifier, names)), [table.columns[name] for name in names]
    # A column of nothing but nulls suits any type.
    types = {item_type, *(["VARCHAR"] if levels else column_types)} - {'"NULL"'} or {"VARCHAR"}
    item_kind, *kinds = (
        _number_kind(name) if len(types) > 1 or levels else "other" for name in (item_type, *column_types)
    )
    cells = [(run.t["source"], "item", item_kind)]
    cells += [(table.sql, found[n], kinds[n]) for n in range(1 if levels else 2)]
    spellers = []
    if len(types) == 1:
        node_type = next(iter(types))
    elif all(re.fullmatch(INTEGER, name) for name in types):
        node_type = "HUGEINT" if any(re.match("U?HUGE|UBIG", name) for name in types) else "BIGINT"
    elif all(re.fullmatch(INTEGER, name) or _number_kind(name) != "other" for name in types):
        node_type = run.value(str(exports("input/taxonomy/numbers.sql").shared_type(cells)))
    else:
        node_type = "VARCHAR"
    if node_type == "VARCHAR" and any(kind != "other" for _, _, kind in cells):
        spellers = [cell for cell in cells if cell[2] == "other"]

    run.t["taxonomy"] = table.sql
    run.script(
        "input/taxonomy/read.sql",
        node_type=node_type,
        item_kind=item_kind,
        kinds=kinds,
        spellers=spellers,
        columns=[f"taxonomy.{column}" for column in found],
        source_columns=[column for column in columns if column != "item"],
        by_levels=bool(levels),
    )
    table.refuse(run.value(f"select fault from {run.t['cycle']} as cycle"))
    return node_type


def _number_kind(name: str) -> str:
    """As taxonomy/numbers.sql knows a type."""
    if name in ("FLOAT", "DOUBLE"):
        return "float"
    return "decimal" if re.fullmatch(r"DECIMAL(\(.*\))?", name) else "other"
