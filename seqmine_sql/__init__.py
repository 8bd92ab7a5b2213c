"""Sequential pattern mining that runs as SQL, where the data already is."""

from seqmine_sql.errors import InputError, RunError, SeqmineError, TooManyPatterns

# Loaded on first use: DuckDB takes most of a short command's time, and Ctrl-C must work meanwhile.
lazy import seqmine_sql.timeseries as timeseries
lazy from seqmine_sql.api import compare, match, match_all, mine, profile, rules, significant
lazy from seqmine_sql.core.options import Pass
lazy from seqmine_sql.findings import Findings
lazy from seqmine_sql.macros.definitions import install_macros
lazy from seqmine_sql.result import Result
lazy from seqmine_sql.synthetic import generate

__all__ = [
    "Findings",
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
    "significant",
    "timeseries",
]
