"""What can go wrong, by whose side it is on."""


class SeqmineError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(SeqmineError, ValueError):
    """A wrong call or bad input. The command line exits with 2."""


class RunError(SeqmineError):
    """A valid run that failed. The command line exits with 1."""


class TooManyPatterns(RunError):
    """The run passed `max_patterns`."""


class SkippedRowsWarning(UserWarning):
    """Some source rows lack an id, a time or an item."""
