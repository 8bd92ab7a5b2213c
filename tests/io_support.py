"""Shared by the tests of input and output."""

import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Connection, Counting
from seqmine_sql.input import read_events
from seqmine_sql.output.table import Table
from seqmine_sql.runtime.options import settle
from seqmine_sql.runtime.run import start

FIVE_CUSTOMERS = Path(__file__).parent.parent / "fixtures" / "five_customers.csv"
SEQMINE = [sys.executable, "-m", "seqmine_sql"]


@contextmanager
def opened(**options):
    with start(Options(Connection, options)) as run, closing(run):
        yield run


def events(source=None, **options):
    """The sorted rows of (id, time, item) that the miner is given."""
    with opened(**options) as run:
        relation = read_events(run, source, settle(run, Options(Counting, options)))
        return run.engine.fetch(f"select * from {relation.sql} order by all")


def table_of(select, order="1", **options):
    with start(Options(Connection, options)) as run:
        run.create("answer", select)
        return Table(run, "answer", order)


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def command(*arguments, **options):
    return subprocess.run([*SEQMINE, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def labels(result):
    with result:
        return [row["label"] for row in result]
