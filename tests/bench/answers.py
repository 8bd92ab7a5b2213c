"""Fingerprints of SPMF pattern files, whatever the order of their lines and of the items in a step."""

from dataclasses import dataclass

import duckdb

FINGERPRINT = """
with parsed as (
    select {distinct}
        [list_sort(split(trim(step), ' ')::bigint[]) for step in split(split_part(line, '#', 1), '-1')
         if trim(step) not in ('', '-2')] as steps,
        try_cast(regexp_extract(line, '#SUP: *([0-9]+)', 1) as bigint) as count
    from read_csv($file, columns = {{'line': 'varchar'}}, delim = '\t', header = false, auto_detect = false)
),
lines as (
    select array_to_string([array_to_string(step, ' ') || ' -1' for step in steps], ' ') as pattern,
        len(flatten(steps)) as n_items, count
    from parsed
)
{select}
"""
WHOLE = """
select count(*), sha256(coalesce(string_agg(line, '' order by line), '')),
    coalesce(sum(hash(pattern)) filter (n_items > 1), 0)
from (select *, pattern || ' #SUP: ' || count || chr(10) as line from lines)
"""
# Miners break ties at the k-th count differently, so only the number of those patterns is compared.
TOP_K = """
select count(*), sha256(string_agg(line, '' order by line)), 0
from (
    select if(count > min(count) over (), pattern, '') || ' #SUP: ' || count || chr(10) as line
    from (from lines order by count desc limit {top_k})
)
"""


@dataclass
class Answer:
    patterns: int
    sha256: str
    without_counts: int  # a checksum of the patterns of two or more items


def read_answer(file, *, top_k=None, distinct=False):
    select = TOP_K.format(top_k=top_k) if top_k else WHOLE
    sql = FINGERPRINT.format(distinct="distinct" if distinct else "", select=select)
    with duckdb.connect() as con:
        return Answer(*con.execute(sql, {"file": str(file)}).fetchone())
