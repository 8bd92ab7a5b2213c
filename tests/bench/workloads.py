"""What to mine, and its data in the forms that the contenders read."""

import csv
import gzip
import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import duckdb

from tests import oracle
from tests.bench.measure import ROOT

# The papers' C, T, S and I.
GENERATED = [(10, 2.5, 4, 1.25), (10, 5, 4, 1.25), (10, 5, 4, 2.5), (20, 2.5, 4, 1.25), (20, 2.5, 8, 1.25)]

SPMF_ROWS = """
create table events as
with lines as (
    select row_number() over () as id, split(line, '-1') as steps
    from read_csv($file, columns = {'line': 'varchar'}, delim = '\t', header = false, auto_detect = false)
    where line[1] not in ('#', '%', '@')
)
select id::integer as id, time::integer as time, unnest(split(trim(step), ' '))::integer as item
from (select id, unnest(steps) as step, generate_subscripts(steps, 1) as time from lines)
where trim(step) not in ('', '-2')
"""


class Data:
    """An SPMF file and the same as rows, each made when first used. `write(path)` makes the first."""

    def __init__(self, stem, write):
        self._stem, self._write = stem, write

    @cached_property
    def spmf(self):
        path = Path(f"{self._stem}.spmf")
        self._write(path)
        return path

    @cached_property
    def parquet(self):
        with duckdb.connect() as con:
            con.execute(SPMF_ROWS, {"file": str(self.spmf)})
            con.sql("from events order by all").write_parquet(f"{self._stem}.parquet")
        return Path(f"{self._stem}.parquet")

    @cached_property
    def text(self):
        """`id time item` lines."""
        duckdb.read_parquet(str(self.parquet)).write_csv(f"{self._stem}.txt", sep=" ", header=False)
        return Path(f"{self._stem}.txt")

    @cached_property
    def n_sequences(self):
        return self._value("count(distinct id)")

    @cached_property
    def has_item_sets(self):
        return self._value("count(*) > count(distinct (id, time))")

    def _value(self, aggregate):
        return duckdb.read_parquet(str(self.parquet)).aggregate(aggregate).fetchall()[0][0]


@dataclass
class Workload:
    name: str
    data: Data
    options: dict
    sha256: str | None = None
    process_only: bool = False  # it measures start-up, and stays out of the means

    @property
    def min_count(self):
        return self.options.get("min_count") or oracle.threshold(
            self.options["min_support"], self.data.n_sequences
        )

    @property
    def fraction(self):
        """The threshold for a miner that takes the ceiling of a float product."""
        return f"{(self.min_count - 0.5) / self.data.n_sequences:.12f}"


def five_customers(scratch):
    def write(path):
        _, *rows = csv.reader((ROOT / "fixtures/five_customers.csv").read_text().splitlines())
        with path.open("w") as file:
            for sequence in oracle.sequences(rows).values():
                print(*(" ".join(sorted(items, key=int)) + " -1" for _, items in sequence), -2, file=file)

    return Workload("five_customers", Data(scratch / "five", write), {"min_count": 2}, process_only=True)


def from_folder(folder, scratch):
    """Those of workloads.json, and a top_k on the data named sign (or on the first) if none has one."""

    def unpack(source):
        def write(path):
            with (gzip.open if source.suffix == ".gz" else open)(source, "rb") as old, path.open("wb") as new:
                shutil.copyfileobj(old, new)

        return Data(scratch / source.name, write)

    listed = json.loads((folder / "workloads.json").read_text())
    data = {entry["data"]: unpack(folder / entry["data"]) for entry in listed}
    found = [Workload(w["name"], data[w["data"]], w["options"], w.get("sha256")) for w in listed]
    if not any("top_k" in workload.options for workload in found):
        base = next((workload for workload in found if workload.name == "sign"), found[0])
        found.append(Workload(f"{base.name}_top_k", base.data, {"top_k": 1000}))
    return found


def generated(scratch, **parameters):
    """Data from `seqmine_sql.generate(**parameters)`."""

    def write(path):
        import seqmine_sql

        with seqmine_sql.generate(**parameters) as rows:
            rows.write(path)

    return Data(scratch / "_".join(f"{name}{value}" for name, value in parameters.items()), write)


def from_generator(scratch):
    found = []
    for c, t, s, i in GENERATED:
        shape = {"mean_transactions": c, "mean_items": t, "pattern_steps": s, "pattern_items": i}
        data = generated(scratch, n_sequences=25_000, **shape)
        found.append(Workload(f"c{c}_t{t}_s{s}_i{i}", data, {"min_support": 0.005}))
    first = found[0]
    variants = {"max_gap": {"max_gap": 3}, "closed": {"keep": "closed"}, "maximal": {"keep": "maximal"}}
    for name, options in variants.items():
        found.append(Workload(f"{first.name}_{name}", first.data, first.options | options))
    # No top_k: on this data TKS misses some item sets that PrefixSpan finds, so it is no yardstick.
    return found
