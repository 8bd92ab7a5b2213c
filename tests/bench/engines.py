"""`python -m tests.bench.engines`: Postgres beside DuckDB, and Spark beside MLlib's PrefixSpan."""

import json
import statistics
import sys
import tempfile
import threading
import time
from itertools import pairwise
from pathlib import Path

import click
import duckdb

import seqmine_sql
from tests.bench import workloads
from tests.bench.answers import read_answer
from tests.bench.report import table
from tests.engines import servers

PUBLIC = ("bms2", "fifa", "online_retail")
SEQUENCES = """
select transform(sort_array(collect_list(struct(time, step))), s -> s.step) as sequence
from (select id, time, collect_set(item) as step from events group by id, time)
group by id
"""


class Case:
    def __init__(self, name, parquet, min_count, sha256=None):
        self.name, self.parquet, self.min_count, self.sha256 = name, parquet, min_count, sha256
        self.n_sequences = duckdb.read_parquet(str(parquet)).aggregate("count(distinct id)").fetchall()[0][0]

    def check(self, file):
        """Where no digest is known, the first answer, which is DuckDB's, stands for it."""
        found = read_answer(file).sha256
        self.sha256 = self.sha256 or found
        if found != self.sha256:
            sys.exit(f"{self.name}: a wrong answer")


def generated(scratch, n_sequences, min_support):
    path = scratch / f"generated_{n_sequences}.parquet"
    with seqmine_sql.generate(n_sequences=n_sequences) as rows:
        rows.write(path)
    return Case(path.stem, path, round(n_sequences * min_support))


def ours(case, con, output, **options):
    """Seconds from a table of events to a table of patterns."""
    start = time.perf_counter()
    with seqmine_sql.mine("events", con=con, min_count=case.min_count, **options) as result:
        seconds = time.perf_counter() - start
        result.write(output)
    case.check(output)
    return seconds


def on_duckdb(case, output):
    with duckdb.connect() as con:
        con.execute("create table events as from read_parquet(?)", [str(case.parquet)])
        return ours(case, con, output)


def load_postgres(con, parquet):
    """Makes a Parquet file the table `events`, and returns the connection."""
    rows, text = duckdb.read_parquet(str(parquet)).select("id, time, item"), parquet.with_suffix(".csv")
    rows.write_csv(str(text), header=False)
    columns = ", ".join(f"{name} {kind}" for name, kind in zip(rows.columns, rows.types, strict=True))
    con.execute(f"drop table if exists events; create table events ({columns})")
    with con.cursor().copy("copy events from stdin csv") as copy:
        copy.write(text.read_bytes())
    return con


def started_spark(master="local[*]", memory="8g"):
    from seqmine_sql.engines.spark.tuning import AT_START

    settings = AT_START | {"spark.driver.memory": memory, "spark.ui.retainedStages": "100000"}
    return servers.spark_session(master, **settings)


def prefix_span(case, spark, output, limit):
    """The same for MLlib, from the same table. None if it is stopped at the limit."""
    from pyspark.ml.fpm import PrefixSpan

    miner = PrefixSpan(minSupport=(case.min_count - 0.5) / case.n_sequences, maxPatternLength=1000)
    timer = threading.Timer(limit, spark.sparkContext.cancelAllJobs)
    start = time.perf_counter()
    timer.start()
    try:
        found = miner.findFrequentSequentialPatterns(spark.sql(SEQUENCES)).localCheckpoint()
    except Exception:
        if time.perf_counter() - start < limit:
            raise
        return None
    finally:
        timer.cancel()
    seconds = time.perf_counter() - start
    lines = (
        " ".join(f"{' '.join(map(str, step))} -1" for step in steps) + f" #SUP: {n}\n"
        for steps, n in found.collect()
    )
    output.write_text("".join(lines))
    case.check(output)
    return seconds


def shuffled_rows(spark):
    """All that the session's tasks have written to a shuffle so far."""
    context = spark.sparkContext
    context._jsc.sc().listenerBus().waitUntilEmpty()
    store = context._jsc.sc().statusStore()
    defaults = [getattr(store, f"stageList$default${n}")() for n in range(2, 6)]
    stages = store.stageList(None, *defaults).iterator()
    return sum(stages.next().shuffleWriteRecords() for _ in iter(stages.hasNext, False))


def print_shuffles(case, spark, output):
    marks = [(None, shuffled_rows(spark))]
    ours(case, spark, output, on_pass=lambda done: marks.append((done, shuffled_rows(spark))))
    rows = [
        [done.k, f"{done.candidates:,}", f"{done.large:,}", f"{total - before:,}"]
        for (_, before), (done, total) in pairwise(marks)
    ]
    print(f"\n{case.name}: {spark.table('events').count():,} events\n")
    print(table(["Pass", "Candidates", "Large", "Rows shuffled"], rows), flush=True)


def race_postgres(cases, output, work_schema):
    import psycopg

    with servers.postgres_server() as server, psycopg.connect(server.url(), autocommit=True) as con:
        for case in cases:
            local = on_duckdb(case, output)
            seconds = ours(case, load_postgres(con, case.parquet), output, work_schema=work_schema)
            yield {"workload": case.name, "DuckDB": local, "Postgres": seconds, "ratio": seconds / local}


def race_spark(cases, output, master, memory, limit, shuffles):
    with started_spark(master, memory) as spark:
        warm_up = generated(output.parent, 5_000, 0.01)
        for case in [warm_up, *cases] if limit else cases:
            if case.sha256 is None:
                on_duckdb(case, output)
            spark.read.parquet(str(case.parquet)).createOrReplaceTempView("events")
            if shuffles:
                print_shuffles(case, spark, output)
                continue
            row = {"workload": case.name, "Spark": ours(case, spark, output)}
            if limit:
                peer = prefix_span(case, spark, output, limit)
                row |= {
                    "MLlib": peer or limit,
                    "ratio": (peer or limit) / row["Spark"],
                    "stopped": peer is None,
                }
            if case is not warm_up:
                yield row


@click.command(context_settings={"show_default": True, "max_content_width": 110})
@click.argument("engine", type=click.Choice(["postgres", "spark"]))
@click.option("--data", type=click.Path(exists=True, path_type=Path), help="A folder with workloads.json.")
@click.option(
    "--only", metavar="NAME", multiple=True, default=PUBLIC, help="Its workloads; repeat for several."
)
@click.option("--generated", "n_sequences", default=0, help="Also mine this many generated sequences.")
@click.option("--min-support", default=0.005, help="For those.")
@click.option("--work-schema", help="For Postgres, such as public. Default: temporary tables.")
@click.option("--master", default="local[*]", help="Such as local-cluster[2,1,3072] for separate executors.")
@click.option("--memory", default="8g", help="Of Spark's driver.")
@click.option(
    "--timeout",
    default=600.0,
    help="Seconds for MLlib, whose ratio is then a lower bound; 0 to leave it out.",
)
@click.option("--shuffles", is_flag=True, help="Print the rows that Spark shuffles in each pass, not times.")
def main(engine, data, only, n_sequences, min_support, work_schema, master, memory, timeout, shuffles):
    """Time mining in an engine, and check every answer. The ratio is Postgres / DuckDB, or MLlib / Spark."""
    with tempfile.TemporaryDirectory(prefix="seqmine-bench-") as folder:
        scratch, output = Path(folder), Path(folder, "patterns.spmf")
        known = {w.name: w for w in workloads.from_folder(data, scratch)} if data else {}
        cases = [Case(w.name, w.data.parquet, w.min_count, w.sha256) for w in map(known.get, only) if w]
        if n_sequences:
            cases.append(generated(scratch, n_sequences, min_support))
        if not cases:
            raise click.UsageError("Give --data with one of its workloads, or --generated.")
        limit = 0 if shuffles else timeout
        race = (
            race_postgres(cases, output, work_schema)
            if engine == "postgres"
            else race_spark(cases, output, master, memory, limit, shuffles)
        )
        ratios = []
        for row in race:
            print(
                json.dumps({k: round(v, 2) if isinstance(v, float) else v for k, v in row.items()}),
                flush=True,
            )
            ratios += [row["ratio"]] if "ratio" in row else []
    if ratios:
        print(f"Geometric mean of the ratios: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
