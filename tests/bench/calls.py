"""`python -m tests.bench.calls WHO DATA OUTPUT OPTIONS`: load, time one mining call, write SPMF patterns."""

import json
import sys
from pathlib import Path

from tests.bench.measure import timed


def _loaded(parquet):
    import duckdb

    con = duckdb.connect()
    con.execute("create table events as from read_parquet(?)", [parquet])
    return con


def driver(parquet, output, options):
    from seqmine_sql import mine

    con = _loaded(parquet)
    with timed():
        result = mine("events", con=con, **options)
    result.write(output)


def macro(parquet, output, options):
    from seqmine_sql import install_macros
    from seqmine_sql.core.quoting import literal

    con = _loaded(parquet)
    install_macros(con)
    arguments = "".join(f", {name} := {literal(value)}" for name, value in options.items())
    with timed():
        con.execute(f"create temp table answer as from seq_mine('events'{arguments})")
    steps = "array_to_string([array_to_string(step, ' ') || ' -1 ' for step in pattern], '')"
    con.sql(f"select {steps} || '#SUP: ' || support_count from answer").write_csv(
        output, header=False, quotechar=""
    )


def effspm(spmf, output, options):
    """Its items are positive, so ours are shifted by one. A negated item opens a step."""
    import effspm

    sequences = []
    for line in Path(spmf).read_text().splitlines():
        if line[:1].isdigit():
            steps = [sorted(int(item) + 1 for item in step.split()) for step in line.split("-1")[:-1]]
            sequences.append([item for first, *others in steps for item in (-first, *others)])
    with timed():
        found = getattr(effspm, options["algorithm"])(sequences, minsup=options["fraction"])
    with open(output, "w") as file:
        for pattern in found["patterns"]:
            first, *others = (item - 1 if item > 0 else f"-1 {-item - 1}" for item in pattern)
            print(str(first).removeprefix("-1 "), *others, -1, file=file)


if __name__ == "__main__":
    who, data, output, options = sys.argv[1:]
    {"driver": driver, "macro": macro, "effspm": effspm}[who](data, output, json.loads(options))
