"""`python -m tests.bench.analysis`: the analyses, beside the mining that they follow."""

import sys
import tempfile
import time
from pathlib import Path

import click
import duckdb

import seqmine_sql
from tests.bench import workloads
from tests.bench.report import table

# 100,000 sequences of 50 events among 20 items, so that a pattern's items are everywhere.
DENSE = """
create or replace table events as
select (i % 100000)::int as id, timestamp '2025-01-01' + to_minutes(i // 100000) as time,
    'page ' || hash(i) % 20 as item
from range(5000000) as rows(i)
"""
PATTERN = [["page 1"], ["page 2"], ["page 3"]]
LIMITS = [{}, {"max_gap": "10 minutes"}, {"max_span": "20 minutes"}, {"adjacent": True}]


def best(repeat, function, *arguments, **options):
    """The least seconds for an answer in the engine, and the last answer."""
    seconds = []
    for _ in range(repeat):
        began = time.perf_counter()
        answer = function("events", *arguments, **options)
        seconds.append(time.perf_counter() - began)
    return min(seconds), answer


def counts(rows):
    return {row["label"]: row["support_count"] for row in rows}


def match_rows(con, repeat):
    con.execute(DENSE)
    for limits in LIMITS:
        seconds, found = best(repeat, seqmine_sql.match, PATTERN, con=con, **limits)
        name = ", ".join(f"{name} {value}" for name, value in limits.items()) or "none"
        yield [name, f"{len(found):,}", f"{seconds:.2f} s"]


def profile_row(con, repeat, workload):
    """Mining is timed with the threshold known, which is faster than top_k alone."""
    con.execute("create or replace table events as from read_parquet(?)", [str(workload.data.parquet)])
    limits = {"con": con, "max_gap": workload.options.get("max_gap")}
    floor = seqmine_sql.mine("events", top_k=1000, **limits).min_count
    mining, mined = best(repeat, seqmine_sql.mine, min_count=floor, top_k=1000, **limits)
    profiling, profiled = best(repeat, seqmine_sql.profile, mined, **limits)
    if counts(profiled) != counts(mined):
        sys.exit(f"{workload.name}: profile and mine disagree.")
    matches = sum(counts(mined).values())
    return [
        workload.name,
        f"{matches:,}",
        f"{mining:.2f} s",
        f"{profiling:.2f} s",
        f"{profiling / mining:.1f}x",
    ]


@click.command(context_settings={"show_default": True})
@click.option(
    "--data",
    type=click.Path(exists=True, path_type=Path),
    help="A folder with workloads.json. Default: generated data.",
)
@click.option("--only", metavar="NAME", multiple=True, help="A workload, or match; repeat for several.")
@click.option("--repeat", type=click.IntRange(1), default=3, help="Take the best of this many runs.")
def main(data, only, repeat):
    """Time match over 5 million rows, and profile of the 1,000 most frequent patterns."""
    with tempfile.TemporaryDirectory(prefix="seqmine-bench-") as folder, duckdb.connect() as con:
        known = workloads.from_folder(data, Path(folder)) if data else workloads.from_generator(Path(folder))
        plain = {w.name: w for w in known if not w.options.keys() & {"keep", "top_k"}}
        if unknown := set(only) - {"match", *plain}:
            raise click.UsageError(f"No workload {', '.join(unknown)}. There are: match, {', '.join(plain)}.")
        if not only or "match" in only:
            print("\n## One pattern of three steps over 5 million rows\n")
            print(table(["Constraints", "Matches", "match"], match_rows(con, repeat)))
        if rows := [profile_row(con, repeat, plain[name]) for name in only or plain if name in plain]:
            print("\n## The 1,000 most frequent patterns\n")
            print(table(["Workload", "Matches", "mine", "profile", "profile / mine"], rows))


if __name__ == "__main__":
    main()
