"""Sequential pattern mining that runs as SQL, where the data already is."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from seqmine_sql.errors import InputError, RunError, SeqmineError, TooManyPatterns

# Loaded on first use: DuckDB takes most of a short command's time, and Ctrl-C must work meanwhile.
_HOMES = {
    **dict.fromkeys(["compare", "match", "match_all", "mine", "profile", "rules"], "api"),
    "generate": "synthetic",
    "install_macros": "macros.definitions",
    "Pass": "core.options",
    "Result": "result",
}

if TYPE_CHECKING:
    from seqmine_sql.api import compare, match, match_all, mine, profile, rules
    from seqmine_sql.core.options import Pass
    from seqmine_sql.macros.definitions import install_macros
    from seqmine_sql.result import Result
    from seqmine_sql.synthetic import generate
else:

    def __getattr__(name: str) -> Any:
        if name == "timeseries":
            return import_module("seqmine_sql.timeseries")
        if name not in _HOMES:
            raise AttributeError(f"module 'seqmine_sql' has no attribute {name!r}")
        return getattr(import_module(f"seqmine_sql.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "InputError",
    "Pass",
    "Result",
    "RunError",
    "SeqmineError",
    "TooManyPatterns",
    "compare",
    "generate",
    "install_macros",
    "match",
    "match_all",
    "mine",
    "profile",
    "rules",
]
