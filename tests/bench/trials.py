"""One mining question through Python, the command line and the macro, each in a process of its own."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import click
import duckdb

from tests.bench.contenders import SEQMINE
from tests.bench.measure import measure, timed
from tests.bench.report import cell

DIGEST = "select count(*), sum(hash(label, support_count)), min(support_count) from read_parquet(?)"


@dataclass
class Trial:
    measures: dict
    patterns: int | None = None
    least_count: int | None = None
    digest: int | None = None

    @property
    def cells(self):
        return [self.patterns and f"{self.patterns:,}", *map(cell, self.measures.values())]


class Bench:
    def __init__(self, scratch, timeout, repeat):
        self.scratch, self.timeout, self.repeat = scratch, timeout, repeat
        self.faults = []

    def table(self, name, select):
        """A Parquet file of a query's rows."""
        path = self.scratch / f"{name}.parquet"
        duckdb.sql(select).write_parquet(str(path))
        return path

    def generated(self, **parameters):
        import seqmine_sql

        path = self.scratch / ("_".join(map(str, parameters.values())) + ".parquet")
        if not path.exists():
            with seqmine_sql.generate(**parameters) as rows:
                rows.write(path)
        return path

    def trial(self, source, options, ways=("python",), same_as=None, may_stop=False):
        """Each way must give the same answer, and that of the Trial `same_as`."""
        output, trial = self.scratch / "answer.parquet", Trial({})
        digests = {same_as.digest} - {None} if same_as else set()
        for way in ways:
            command = _command(way, source, output, options)
            run = measure(command, limit=self.timeout, call=way != "command", repeat=self.repeat)
            if run.status == "ok":
                trial.patterns, trial.digest, trial.least_count = duckdb.execute(
                    DIGEST, [str(output)]
                ).fetchall()[0]
                digests.add(trial.digest)
                run.status = "wrong" if len(digests) > 1 else "ok"
            if run.status != "ok" and not (may_stop and run.status == "stopped"):
                self.faults.append(f"{Path(source).stem} {options} by {way}: {run.status} {run.note}")
            click.echo(f"{Path(source).stem} {options} by {way}: {cell(run)}", err=True)
            trial.measures[way] = run
        return trial


def _command(way, source, output, options):
    if way != "command":
        return [sys.executable, "-m", "tests.bench.trials", way, source, output, json.dumps(options)]
    flags = []
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            flags += ["--" + name.replace("_", "-"), *([] if value is True else [value])]
    return [SEQMINE, "mine", source, *flags, "--output", output]


def _python(source, output, options):
    from seqmine_sql import TooManyPatterns, mine

    with timed():
        try:
            result = mine(source, **options)
        except TooManyPatterns:
            if "max_patterns" not in options:
                raise
            result = mine([(1, 1, 1)], min_count=2)  # stopping is the answer that was asked for
    result.write(output)


def _macro(source, output, options):
    from seqmine_sql import install_macros
    from tests.ways import as_sql

    con = duckdb.connect()
    install_macros(con)
    arguments = "".join(f", {name} := {as_sql(value)}" for name, value in options.items())
    with timed():
        con.execute(f"create temp table answer as from seq_mine({as_sql(source)}{arguments})")
    con.table("answer").write_parquet(output)


if __name__ == "__main__":
    way, source, output, options = sys.argv[1:]
    {"python": _python, "macro": _macro}[way](source, output, json.loads(options))
