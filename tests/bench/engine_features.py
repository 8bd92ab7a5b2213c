"""`python -m tests.bench.engine_features`: each feature and shape of data on DuckDB, Postgres and Spark."""

import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click
import duckdb

import seqmine_sql
from tests.bench import features
from tests.bench.engines import load_postgres, started_spark
from tests.bench.report import table
from tests.engines import servers

SHRINK = 10  # the data of tests.bench.features, this many times smaller
EVERY = {"min_count": 60}
MAXIMAL = EVERY | {"keep": "maximal"}
PATTERN = [[1], [2], [3]]
TAXONOMY = [(item, 10_000 + item // 10) for item in range(10, 2000)]


def mining(**options):
    return lambda con: seqmine_sql.mine("events", con=con, **options)


def rules(con):
    with seqmine_sql.mine("events", con=con, min_count=200) as result:
        return result.rules()


FEATURES = {
    "gsp": mining(**EVERY),
    "apriori-all": mining(algorithm="apriori-all", **MAXIMAL),
    "apriori-some": mining(algorithm="apriori-some", **MAXIMAL),
    "dynamic-some": mining(algorithm="dynamic-some", **MAXIMAL),
    "`keep` closed": mining(keep="closed", **EVERY),
    "`top_k` 300 alone": mining(top_k=300),
    "`min_gap` 1": mining(min_gap=1, **EVERY),
    "`max_gap` 3": mining(max_gap=3, min_count=20),
    "`window_size` 1": mining(window_size=1, min_count=150),
    "`max_span` 6": mining(max_span=6, min_count=30),
    "A taxonomy": mining(taxonomy=TAXONOMY, min_count=200),
    "`match`": lambda con: seqmine_sql.match("events", PATTERN, con=con),
    "`profile`, `max_gap` 3": lambda con: seqmine_sql.profile("events", [PATTERN], max_gap=3, con=con),
    "`mine` and `rules`": rules,
}


def trials():
    """(name, the query of its events, the call)."""
    for name, call in FEATURES.items():
        yield name, features.click_rows(50_000 // SHRINK), call
    for name, (select, options) in features.shape_cases(SHRINK).items():
        yield name, select, mining(**options)


def loaders(stack, engines):
    """For each engine, a function that makes a Parquet file its table `events` and returns the connection."""
    local = stack.enter_context(duckdb.connect())
    found = {"DuckDB": lambda path: local.execute(f"create or replace table events as from '{path}'")}
    if "postgres" in engines:
        import psycopg

        server = stack.enter_context(servers.postgres_server())
        con = stack.enter_context(psycopg.connect(server.url(), autocommit=True))
        found["Postgres"] = lambda path: load_postgres(con, path)
    if "spark" in engines:
        spark = stack.enter_context(started_spark())
        found["Spark"] = lambda path: spark.read.parquet(str(path)).createOrReplaceTempView("events") or spark
    return found


@click.command()
@click.argument("engines", nargs=-1, required=True, type=click.Choice(["postgres", "spark"]))
def main(engines):
    """Time these ENGINES beside DuckDB. The exit code is 1 if one of them answers differently."""
    rows, wrong = [], []
    with tempfile.TemporaryDirectory(prefix="seqmine-bench-") as folder, ExitStack() as stack:
        homes = loaders(stack, engines)
        for number, (name, select, call) in enumerate(trials()):
            duckdb.sql(select).write_parquet(str(path := Path(folder, f"{number}.parquet")))
            answers, seconds = [], []
            for engine, load in homes.items():
                con, start = load(path), time.perf_counter()
                with call(con) as answer:
                    seconds.append(f"{time.perf_counter() - start:.2f} s")
                    answers.append(answer.to_dicts())
                if answers[-1] != answers[0]:
                    wrong.append(f"{name}: {engine} differs from DuckDB")
            rows.append([name, f"{len(answers[0]):,}", *seconds])
            click.echo(", ".join(rows[-1]), err=True)
        print(table(["Feature or data", "Rows", *homes], rows), *wrong, sep="\n")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
