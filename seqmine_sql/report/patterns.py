"""A result as a page: its settings, a tree of prefixes, a table and the passes."""

from collections.abc import Callable
from typing import Any, Protocol

lazy from plotly.offline import get_plotlyjs

from seqmine_sql.core.keywords import Options
from seqmine_sql.core.options import Pass
from seqmine_sql.errors import InputError
from seqmine_sql.mining.patterns import ORDER
from seqmine_sql.report import Report, render, settings
from seqmine_sql.runtime.run import Run

TREE_PATTERNS = 5_000  # their prefixes may have to be counted on the source
TABLE_PATTERNS = 50_000  # about 10 MB of page


class Mined(Protocol):
    """What the page shows of a Result, beside its patterns."""

    n_sequences: int
    min_count: int
    passes: list[Pass]


def plotly_script() -> Callable[[], str]:
    try:
        return get_plotlyjs  # type: ignore[no-any-return]
    except ImportError:
        raise InputError("A report needs plotly. Install it with: pip install plotly") from None


def report_on(run: Run, result: Mined, source: Any, options: Options) -> Report:
    """`run` has the result's source and `t.patterns`."""
    library = plotly_script()()
    run.script("analysis/prefixes.sql", order=ORDER, size=TREE_PATTERNS)
    if run.rows["requested"]:
        run.script("analysis/recount.sql", detail=None)
    rows = run.engine.fetch(
        f"select label, support_count, n_steps, n_items from {run.t['patterns']} as patterns "
        f"order by {ORDER} limit {TABLE_PATTERNS}"
    )
    return render(
        run,
        "patterns.html",
        result=result,
        settings=settings(source, options, "algorithm", "keep"),
        n_drawn=run.rows["drawn"],
        library=library,
        data={
            "sequences": result.n_sequences,
            "tree": run.engine.fetch(run.script("analysis/prefix_tree.sql")),
            "rows": rows,
        },
    )
