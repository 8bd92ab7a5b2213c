"""Several answers from one loaded source, each released in its own time."""

from types import TracebackType
from typing import Self

from seqmine_sql.runtime.run import Run


class Branch(Run):
    """A run that reads another's work tables and shares its engine. Closing it drops only its own.

    The first run, the trunk, is closed with the last of its branches. As a context manager, a branch
    is closed on an error; otherwise it passes to the table that holds its answer.
    """

    def __init__(self, parent: Run) -> None:
        super().__init__(parent.engine)
        self._trunk: Run = parent._trunk if isinstance(parent, Branch) else parent
        self._open: set[Branch] = parent._open if isinstance(parent, Branch) else set()
        self._open.add(self)
        self.variables = self._trunk.variables | self.variables
        self.t.meanings |= self._trunk.t.meanings

    def close(self) -> None:
        if self not in self._open:
            return
        self._open.remove(self)
        self._release()
        if not self._open:
            self._trunk.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if error is not None:
            self.close()
