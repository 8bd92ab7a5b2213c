"""Sequential pattern mining that runs as SQL, where the data already is."""

from seqmine_sql.api import compare, match, match_all, mine, profile, rules
from seqmine_sql.errors import InputError, RunError, SeqmineError, TooManyPatterns
from seqmine_sql.generate import generate
from seqmine_sql.macros import install_macros
from seqmine_sql.options import Pass
from seqmine_sql.result import Result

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
