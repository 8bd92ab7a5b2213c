"""What every report has: one self-contained page, which states its settings and is written safely."""

import dataclasses
import html
import os
from decimal import Decimal
from pathlib import Path
from typing import Any

import jinja2

from seqmine_sql.core.keywords import Options, declared
from seqmine_sql.core.options import Connection
from seqmine_sql.core.secrets import shown
from seqmine_sql.errors import InputError, RunError
from seqmine_sql.output.files import check_target, replacing
from seqmine_sql.runtime.run import Run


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


def render(run: Run, template: str, **variables: Any) -> Report:
    """The last step of a report, once the engine has given all that it shows."""
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("seqmine_sql.report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters["grouped"] = "{:,}".format
    page = pages.get_template(template).render(variables)
    run.engine.rest()
    return Report(page, run.engine.files_read)


def settings(source: Any, options: Options, *always: str) -> dict[str, str]:
    """What decides the answer. A page gets passed on, so the connection and a query's text stay off it."""
    given = {"source": source, **{name: getattr(options, name) for name in always}}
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
