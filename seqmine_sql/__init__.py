"""Sequential pattern mining that runs as SQL, where the data already is."""

from seqmine_sql.errors import InputError, RunError, SeqmineError, TooManyPatterns
from seqmine_sql.generate import generate

__all__ = ["InputError", "RunError", "SeqmineError", "TooManyPatterns", "generate"]
