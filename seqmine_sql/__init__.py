"""Sequential pattern mining that runs as SQL, where the data already is."""

from seqmine_sql.errors import InputError, RunError, SeqmineError, TooManyPatterns

__all__ = ["InputError", "RunError", "SeqmineError", "TooManyPatterns"]
