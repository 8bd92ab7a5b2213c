"""The page of findings is the same on every engine. tests/report holds DuckDB's to what is true."""

from datetime import datetime, timedelta

import seqmine_sql
from tests.engines.marks import cases

ORDER, COHORT, OUTCOME = {}, {"cohort_col": "plan"}, {"outcome": "out", "lookback": "1d"}


@cases("question", postgres=[ORDER, COHORT, OUTCOME], spark=[OUTCOME])
def test_the_page_of_findings(home, duckdb, question):
    rows = [
        (n, datetime(2025, 1, 1) + timedelta(minutes=step * n), item, n % 2)
        for n in range(1, 160)
        for step, item in enumerate(["a", "b", "out"] if n % 2 else "ccc")
    ]
    pages = []
    for each in (home, duckdb):
        source = each.store("events", rows, "id time item plan")
        options = {"min_count": 50, "min_steps": 2, "max_items": 2, **question}
        with seqmine_sql.significant(source, con=each.con, **options) as findings:
            pages.append(findings.plot().html)
    assert pages[0] == pages[1]
    assert "median 1.3 hours" in pages[0]
