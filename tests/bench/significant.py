"""`python -m tests.bench.significant`: how often it errs, what it recovers, and what it costs."""

import tempfile
import time
from pathlib import Path

import click
import duckdb

import seqmine_sql
from tests import ways
from tests.bench import workloads
from tests.bench.report import table
from tests.significant import worlds

QUESTIONS = tuple(worlds.SHARES)


def false_findings(con, runs):
    for setting, (shape, options) in worlds.SETTINGS.items():
        row = [setting]
        for question in QUESTIONS:
            erred = 0
            for seed in range(runs):
                rows, asked, _ = worlds.world(seed, question, 1000, worlds.N_NOISE_ITEMS, length=6, **shape)
                erred += bool(
                    ways.by_python(
                        con, "significant", rows, min_support=0.05, max_items=3, **asked, **options
                    )
                )
            row.append(f"{erred} of {runs}")
        yield row


def recovery(con, runs):
    for question in QUESTIONS:
        hits, sizes = [], []
        for seed in range(100, 100 + runs):
            rows, asked, planted = worlds.world(
                seed, question, 4000, 100, 10, shares=worlds.SHARES[question], length=8
            )
            found = ways.by_python(con, "significant", rows, min_support=0.03, **asked)
            hits.append(sum(ways.frozen(row["pattern"]) in planted for row in found[:10]))
            sizes.append(len(found))
        yield [question, ", ".join(map(str, hits)), ", ".join(map(str, sizes))]


def seconds(con, way, name, **options):
    began = time.perf_counter()
    if way == "python":
        getattr(seqmine_sql, name)("events", con=con, **options).close()
    else:
        named = ", ".join(f"{key} := {ways.as_sql(value)}" for key, value in options.items())
        con.execute(f"create or replace temp table answer as from seq_{name}('events', {named})")
    return time.perf_counter() - began


def cost(con, workload):
    """The cohorts are two halves, each at the same support. The outcome is the tenth most frequent item."""
    source = "create or replace table events as select *, id % 2 as half from read_parquet(?)"
    con.execute(source, [str(workload.data.parquet)])
    ((outcome,),) = con.execute(
        "select item from events group by item order by count(*) desc, item limit 1 offset 9"
    ).fetchall()
    options = workload.options
    halved = options | {"min_count": (options["min_count"] + 1) // 2}
    mining, macro = (seconds(con, way, "mine", **options) for way in ("python", "macro"))
    ratios = [
        seconds(con, "python", "significant", **options) / mining,
        seconds(con, "python", "significant", cohort_col="half", **halved) / mining,
        seconds(con, "python", "significant", outcome=outcome, **options) / mining,
        seconds(con, "macro", "significant", **options) / macro,
    ]
    return [workload.name, f"{mining:.2f} s", *(f"{ratio:.1f}x" for ratio in ratios)]


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(["noise", "recovery", "cost"]), required=True)
@click.option("--data", type=click.Path(exists=True, path_type=Path), help="A folder with workloads.json.")
@click.option("--only", metavar="NAME", multiple=True, help="A workload; repeat for several.")
@click.option("--runs", type=click.IntRange(1), default=10, help="Seeds for each cell.")
def main(parts, data, only, runs):
    with tempfile.TemporaryDirectory(prefix="seqmine-bench-") as folder, duckdb.connect() as con:
        if "noise" in parts:
            print(table(["Runs that report anything in noise", *QUESTIONS], false_findings(con, runs)), "\n")
        if "recovery" in parts:
            print(table(["Question", "Planted among the first ten", "Rows"], recovery(con, runs)), "\n")
        if "cost" in parts:
            seqmine_sql.install_macros(con)
            known = (
                workloads.from_folder(data, Path(folder)) if data else workloads.from_generator(Path(folder))
            )
            plain = [
                w for w in known if not w.options.keys() & {"keep", "top_k"} and w.name in (only or [w.name])
            ]
            print(
                table(
                    ["Workload", "mine()", "Order", "Cohorts", "Outcome", "Order, macro"],
                    [cost(con, w) for w in plain],
                )
            )


if __name__ == "__main__":
    main()
