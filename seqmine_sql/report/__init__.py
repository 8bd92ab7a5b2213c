"""A result as one self-contained page: its settings, a tree of prefixes, a table and the passes."""

import dataclasses
import html
import os
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any, Protocol

import jinja2
lazy from plotly.offline import get_plotlyjs

from seqmine_sql.core.keywords import Options, declared
from seqmine_sql.core.options import Connection, Pass
from seqmine_sql.core.secrets import shown
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.mining.patterns import ORDER
from seqmine_sql.output.files import check_target, replacing
from seqmine_sql.runtime.run import Run

TREE_PATTERNS = 5_000  # their prefixes may have to be counted on the source
TABLE_PATTERNS = 50_000  # about 10 MB of page


class Mined(Protocol):
    """What the page shows of a Result, beside its patterns."""

    n_sequences: int
    min_count: int
    passes: list[Pass]


@dataclasses.dataclass(frozen=True)
class Report:
    html: str = dataclasses.field(repr=False)
    inputs: list[Path] = dataclasses.field(repr=False)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the page, whole or not at all, and never over a file that the run read."""
        check_page(path, self.inputs)
        try:
            with replacing(Path(path).expanduser()) as draft:
                draft.write_text(self.html, encoding="utf-8")
        except OSError as error:
            raise RunError(f"Cannot write {path}: {error.strerror}") from error

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 900px; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


def check_page(path: str | os.PathLike[str], inputs: list[Path]) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page, so its name must end in .html, unlike {path}.")
    check_target(path, inputs)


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
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("seqmine_sql.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters["grouped"] = "{:,}".format
    page = pages.get_template("page.html").render(
        result=result,
        settings=_settings(source, options),
        n_drawn=run.rows["drawn"],
        library=library,
        data={
            "sequences": result.n_sequences,
            "tree": run.engine.fetch(run.script("analysis/prefix_tree.sql")),
            "rows": rows,
        },
    )
    run.engine.rest()
    return Report(page, run.engine.files_read)


def _settings(source: Any, options: Options) -> dict[str, str]:
    """What decides the answer. A page gets passed on, so the connection and a query's text stay off it."""
    given = {"source": source, "algorithm": options.algorithm, "keep": options.keep}
    given |= {name: value for name, value in options.given.items() if name not in declared(Connection)}
    if given.pop("query", None):
        given["source"] = "a query"
    given.pop("on_pass", None)
    return {name: _shown(name, value) for name, value in given.items() if value is not False}


def _shown(name: str, value: Any) -> str:
    if name in ("source", "taxonomy") and not isinstance(value, str | os.PathLike):
        return f"a {type(value).__name__}"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if callable(value):
        return "a function"
    if name in ("source", "taxonomy"):
        return shown(value)
    return f"{value:f}" if isinstance(value, Decimal) else str(value).removesuffix(", 0:00:00")
