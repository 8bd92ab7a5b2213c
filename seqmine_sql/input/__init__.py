"""Turns whatever the user names as input into SQL that the phases can read.

`tables` opens a source, on DuckDB through `catalog`, `files` or `objects`, and elsewhere through `warehouse`.
`times` and `events` then work on any engine.
"""

from seqmine_sql.input.events import read_events
from seqmine_sql.input.patterns import read_patterns
from seqmine_sql.input.relation import Relation
from seqmine_sql.input.tables import read_table
from seqmine_sql.input.times import with_time

__all__ = ["Relation", "read_events", "read_patterns", "read_table", "with_time"]
